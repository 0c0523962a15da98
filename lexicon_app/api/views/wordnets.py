from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from extraction.wordnet.index import FlawKind
from lexicon_app.api.endpoints import Input, Json, ProjectEndpoint, Shape
from lexicon_app.api.errors import ListReplaced
from lexicon_app.api.paging import Page, PageQuery, Pager, page_of
from lexicon_app.projects.models import Move, MovedDecision, Outcome, Wordnet
from lexicon_app.projects.moving import move_project
from lexicon_app.teams.models import Role

STRANDED_SHOWN = 100


class WordnetFiles(Input):
    files = serializers.ListField(
        child=serializers.FileField(), required=False, help_text="WN-LMF files or packages, compressed or not."
    )
    wordnet_ids = serializers.ListField(
        child=serializers.CharField(max_length=100),
        max_length=10,
        required=False,
        help_text="From the index of the wn library, such as oewn:2024. The server downloads them.",
    )
    base = serializers.CharField(required=False, help_text="The id of the one to grow, if several could be.")


class WordnetSerializer(serializers.ModelSerializer[Wordnet]):
    role = serializers.ChoiceField(["base", "extension", "lender"])

    class Meta:
        model = Wordnet
        fields = ["lexicon_id", "version", "role", "label", "language", "license", "noun_synsets"]


class WordnetsSerializer(Shape):
    wordnets = WordnetSerializer(many=True)
    flaws = serializers.DictField(child=serializers.IntegerField(), help_text="How many there are of each kind.")


class FlawQuery(PageQuery):
    kind = serializers.ChoiceField([kind.value for kind in FlawKind])


class FlawSerializer(Shape):
    kind = serializers.CharField()
    subject = serializers.CharField()
    detail = serializers.CharField()


class NewMove(WordnetFiles):
    drop_extensions = serializers.BooleanField(default=False)
    preview = serializers.BooleanField(default=True, help_text="Only with false is anything changed.")


class MoveSerializer(serializers.ModelSerializer[Move]):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a preview.")
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="The decisions with each outcome.")
    created_at = serializers.DateTimeField(allow_null=True)

    class Meta:
        model = Move
        fields = ["id", "source", "destination", "editor", "counts", "created_at"]


class MovedDecisionSerializer(serializers.ModelSerializer[MovedDecision]):
    class Meta:
        model = MovedDecision
        fields = ["decision", "outcome", "word", "statement", "verdict", "cause"]


class MoveReportSerializer(Shape):
    move = MoveSerializer()
    stranded = MovedDecisionSerializer(many=True, help_text=f"The first {STRANDED_SHOWN} that can’t follow.")


class MovedQuery(PageQuery):
    outcome = serializers.ChoiceField(Outcome.values, default=Outcome.STRANDED.value)


class Wordnets(ProjectEndpoint):
    @extend_schema("get_wordnets", responses=WordnetsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Get the project’s wordnets."""
        found = {"wordnets": self.project.wordnets.all(), "flaws": self.project.open_index().flaw_counts()}
        return Response(WordnetsSerializer(found).data)


class Flaws(ProjectEndpoint):
    @extend_schema("list_flaws", [FlawQuery], responses=page_of(FlawSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List the flaws that the wordnets came with."""
        pager = Pager(request, query := self.query(FlawQuery))
        release, start = pager.after or (self.project.index_name, 0)
        if release != self.project.index_name:
            raise ListReplaced("The project has moved to another release since this list began. Start it again.")
        rows = self.project.open_index().flaws(query["kind"], pager.limit + 1, start)
        end = [release, start + pager.limit] if len(rows) > pager.limit else None
        return pager.respond(Page(rows[: pager.limit], end), FlawSerializer)


class Moves(ProjectEndpoint):
    writer = Role.OWNER
    parser_classes = [Json, MultiPartParser]

    @extend_schema("list_moves", [PageQuery], responses=page_of(MoveSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List the moves to other releases, newest first."""
        pager = Pager(request, self.query(PageQuery))
        return pager.respond(pager.by_id(self.project.moves.all(), newest_first=True), MoveSerializer)

    @extend_schema("move_project", request=NewMove, responses={200: MoveReportSerializer, 201: MoveReportSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Move to another release of the wordnet, or preview that.

        Decisions follow by ILI or id, and an extraction starts.
        """
        move, stranded = move_project(project=self.project, editor=self.user.get_username(), **self.body(NewMove))
        report = MoveReportSerializer({"move": move, "stranded": stranded[:STRANDED_SHOWN]})
        return Response(report.data, 201 if move.pk else 200)


class MovedDecisions(ProjectEndpoint):
    @extend_schema("list_moved_decisions", [MovedQuery], responses=page_of(MovedDecisionSerializer))
    def get(self, request: Request, slug: str, id: int) -> Response:
        """List the decisions that a move undid."""
        pager = Pager(request, query := self.query(MovedQuery))
        rows = get_object_or_404(self.project.moves, pk=id).decisions.filter(outcome=query["outcome"])
        return pager.respond(pager.by_id(rows), MovedDecisionSerializer)
