from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from extraction.wordnet.additions import Description
from lexicon_app.api.endpoints import Input, Lemma, ProjectEndpoint, Shape
from lexicon_app.api.paging import Page, PageQuery, Pager, page_of
from lexicon_app.review.describing import MAX_LENGTH, describe
from lexicon_app.review.models import NewSynset
from lexicon_app.review.wordnet import LivingWordnet


class SenseQuery(Input):
    word = Lemma()


class SynsetSerializer(Shape):
    id = serializers.CharField()
    words = serializers.ListField(child=serializers.CharField())
    definition = serializers.CharField()
    instance = serializers.BooleanField()
    parents = serializers.ListField(child=serializers.CharField())


class AddedSynsetSerializer(SynsetSerializer):
    example = serializers.CharField()


class AddedQuery(PageQuery):
    lacking = serializers.ChoiceField(
        ["text", "parent"], required=False, help_text="Only those without a definition and an example, or a parent."
    )


class Wording(Input):
    definition = serializers.CharField(max_length=MAX_LENGTH, required=False, allow_blank=True)
    example = serializers.CharField(max_length=MAX_LENGTH, required=False, allow_blank=True)


class SynsetEndpoint(ProjectEndpoint):
    @property
    def wordnet(self) -> LivingWordnet:
        return LivingWordnet(self.project, seen_by=self.user.pk)

    def shown(self, ids: Sequence[str]) -> list[dict[str, Any]]:
        """Those of the synsets that the user may see."""
        wordnet = self.wordnet
        examples = dict(self.project.wordings.filter(synset__in=ids).values_list("synset", "example"))
        rows: dict[str, dict[str, Any]] = {
            name: synset._asdict() | {"definition": synset.gloss, "example": examples.get(name, ""), "parents": []}
            for name, synset in wordnet.synsets(ids).items()
        }
        for child, parent in wordnet.links_from(rows):
            rows[child]["parents"].append(parent)
        return list(rows.values())


class Senses(SynsetEndpoint):
    @extend_schema("list_senses", [SenseQuery], responses=SynsetSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List a word’s synsets, commonest first.

        Those that editors gave it come last.
        """
        senses = self.wordnet.senses(self.query(SenseQuery)["word"])
        return Response(SynsetSerializer(self.shown(senses), many=True).data)


class AddedSynsets(SynsetEndpoint):
    @extend_schema("list_new_synsets", [AddedQuery], responses=page_of(AddedSynsetSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List the synsets that decisions have added."""
        pager = Pager(request, query := self.query(AddedQuery))
        lacking = {"text": {"described__in": [False]}, "parent": {"attached__in": [False]}}
        rows, end = pager.by_id(self.project.new_synsets.filter(**lacking.get(query.get("lacking", ""), {})))
        return pager.respond(Page(self.shown([row.synset for row in rows]), end), AddedSynsetSerializer)


class AddedSynset(SynsetEndpoint):
    @extend_schema("describe_synset", request=Wording, responses=AddedSynsetSerializer)
    def patch(self, request: Request, slug: str, synset: str) -> Response:
        """Set a new synset’s definition or example."""
        if not synset.isprintable() or not (found := self.shown([synset])):
            raise Http404
        get_object_or_404(NewSynset, project=self.project, synset=synset)
        stored = Description(found[0]["definition"], found[0]["example"])
        wanted = replace(stored, **self.body(Wording))
        describe(project=self.project, synset=synset, description=wanted, editor=self.user.username, replacing=stored)
        return Response(AddedSynsetSerializer(self.shown([synset])[0]).data)
