from typing import Any

from django.db.models import QuerySet, Sum
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.api.endpoints import Input, Json, ProjectEndpoint, Shape
from lexicon_app.api.paging import PageQuery, Pager, page_of
from lexicon_app.api.views.runs import RunSerializer
from lexicon_app.corpora import services
from lexicon_app.corpora.models import Corpus
from lexicon_app.projects.models import Project
from lexicon_app.runs.services import remove_corpus, start_extraction
from lexicon_app.teams.models import Role


class ReadingSerializer(Shape):
    formats = serializers.DictField(child=serializers.IntegerField(), help_text="The files of each format.")
    columns = serializers.ListField(child=serializers.CharField(), help_text="Of the first table.")
    column = serializers.CharField(help_text="The one that the text was taken from.")
    problems = serializers.ListField(child=serializers.CharField(), help_text="What was left out, and why.")
    problem_count = serializers.IntegerField()


class CorpusSerializer(serializers.ModelSerializer[Corpus]):
    words = serializers.IntegerField(help_text="0 until an extraction has read it.")
    report = ReadingSerializer()

    class Meta:
        model = Corpus
        fields = ["id", "name", "added_at", "is_read", "words", "paragraphs", "repeats", "other_language", "report"]


class Texts(Input):
    files = serializers.ListField(child=serializers.FileField(), required=False, help_text="In any corpus format.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Plain text, as one more file.")
    name = serializers.CharField(required=False, help_text="What evidence will call that text.")
    column = serializers.CharField(default="", allow_blank=True, help_text="The name or number of a text column.")


class NewCorpora(Texts):
    any_language = serializers.BooleanField(default=False, help_text="Add text that looks like another language.")
    extract = serializers.BooleanField(default=True, help_text="Start an extraction like the last one.")


class AddedSerializer(Shape):
    added = CorpusSerializer(many=True)
    repeated = serializers.ListField(child=serializers.CharField(), help_text="Files that the project already had.")
    run = RunSerializer(allow_null=True)


class PreviewSerializer(Shape):
    report = ReadingSerializer()
    paragraphs = serializers.ListField(child=serializers.DictField(child=serializers.CharField()))
    words = serializers.IntegerField(help_text="In the part that was read.")
    complete = serializers.BooleanField(help_text="That part was all of it.")
    annotated = serializers.BooleanField()
    other_language = serializers.CharField()
    error = serializers.CharField(help_text="Why it can’t be added as it is.")


def _corpora(project: Project) -> QuerySet[Corpus]:
    return project.corpora.annotate(words=Sum("shards__words", default=0))


def _files(given: dict[str, Any]) -> list[Any]:
    pasted = [services.pasted(given["text"], given.get("name", ""))] if "text" in given else []
    return [*given.get("files", []), *pasted]


class Corpora(ProjectEndpoint):
    parser_classes = [Json, MultiPartParser]

    @extend_schema("list_corpora", [PageQuery], responses=page_of(CorpusSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List the corpora."""
        pager = Pager(request, self.query(PageQuery))
        return pager.respond(pager.by_id(_corpora(self.project)), CorpusSerializer)

    @extend_schema("add_corpora", request=NewCorpora, responses={200: AddedSerializer, 201: AddedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add corpora.

        All of the files are added, or none. One that the project already has is not added again.
        """
        given = self.body(NewCorpora)
        added, repeated = services.add_corpora(
            project=self.project, files=_files(given), column=given["column"], any_language=given["any_language"]
        )
        rows = list(_corpora(self.project).filter(pk__in=[corpus.pk for corpus in added]).order_by("id"))
        run = start_extraction(project=self.project) if added and given["extract"] else None
        return Response(AddedSerializer({"added": rows, "repeated": repeated, "run": run}).data, 201 if added else 200)


class Previews(ProjectEndpoint):
    parser_classes = [Json, MultiPartParser]

    @extend_schema("preview_corpora", request=Texts, responses=PreviewSerializer(many=True))
    def post(self, request: Request, slug: str) -> Response:
        """See how the start of each file would be read.

        Nothing is kept.
        """
        given = self.body(Texts)
        previews = services.preview_files(project=self.project, files=_files(given), column=given["column"])
        return Response(PreviewSerializer(previews, many=True).data)


class OneCorpus(ProjectEndpoint):
    writer = Role.OWNER

    @extend_schema("get_corpus", responses=CorpusSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Get a corpus."""
        return Response(CorpusSerializer(get_object_or_404(_corpora(self.project), pk=id)).data)

    @extend_schema("remove_corpus", responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove a corpus.

        Every decision is kept, with its sentences. An extraction from the other corpora starts.
        """
        remove_corpus(corpus=get_object_or_404(self.project.corpora, pk=id))
        return Response(status=204)
