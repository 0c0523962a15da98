from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.api.endpoints import Input, ProjectEndpoint, Shape
from lexicon_app.api.errors import ListReplaced
from lexicon_app.api.paging import PageQuery, Pager, among, page_of
from lexicon_app.api.views.candidates import SentenceSerializer, as_evidence
from lexicon_app.patterns import services
from lexicon_app.patterns.models import Pattern, editors_choices
from lexicon_app.review.sentences import SentenceReader


class PatternSerializer(serializers.ModelSerializer[Pattern]):
    on = serializers.SerializerMethodField()
    examples = serializers.SerializerMethodField()

    class Meta:
        model = Pattern
        fields = ["text", "method", "on", "count", "known_pairs", "precision", "recall", "examples"]

    def get_on(self, pattern: Pattern) -> bool:
        return pattern.text not in self.context["off"]

    @extend_schema_field(SentenceSerializer(many=True))
    def get_examples(self, pattern: Pattern) -> Any:
        return as_evidence(self.context["reader"].read(pattern.examples))


class PatternQuery(PageQuery):
    method = serializers.CharField(required=False)


class PatternText(Input):
    text = serializers.CharField(max_length=1000, help_text="Such as “HYPERNYM, among them HYPONYM”.")


class Switch(PatternText):
    on = serializers.BooleanField()


class ChoicesSerializer(Shape):
    typed = serializers.ListField(child=serializers.CharField(), help_text="The patterns that editors added.")
    off = serializers.ListField(child=serializers.CharField(), help_text="Those that they switched off.")


class TrialSerializer(Shape):
    text = serializers.CharField()
    matches = serializers.IntegerField()
    words = serializers.IntegerField(help_text="How many were looked through before time ran out.")
    all_words = serializers.IntegerField()
    sentences = SentenceSerializer(many=True)


class Patterns(ProjectEndpoint):
    @extend_schema("list_patterns", [PatternQuery], responses=page_of(PatternSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List the patterns that the last extraction measured, best first.

        The next extraction replaces them, and a cursor then gets 409 list_replaced.
        """
        pager, project = Pager(request, query := self.query(PatternQuery)), self.project
        page = pager.by_id(project.patterns.filter(**among(query, "method")))
        if pager.after and not project.patterns.filter(pk=pager.after).exists():
            raise ListReplaced("The patterns have been measured again since this list began. Start it again.")
        reader = SentenceReader(project)
        reader.prepare(citation for pattern in page.rows for citation in pattern.examples)
        return pager.respond(page, PatternSerializer, reader=reader, off=set(editors_choices(project)["off"]))


class Trial(ProjectEndpoint):
    @extend_schema("try_pattern", [PatternText], responses=TrialSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """See what a pattern would match."""
        return Response(TrialSerializer(services.try_out(project=self.project, **self.query(PatternText))).data)


class Choices(ProjectEndpoint):
    @extend_schema("get_pattern_choices", responses=ChoicesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Get the patterns that editors added or switched off."""
        return Response(editors_choices(self.project))

    @extend_schema("switch_pattern", request=Switch, responses=ChoicesSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Add a pattern, or switch one on or off.

        If that changes anything, an extraction starts.
        """
        services.switch(project=self.project, editor=self.user.get_username(), **self.body(Switch))
        return self.get(request, slug)
