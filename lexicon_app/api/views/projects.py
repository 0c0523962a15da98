from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Value
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.api.endpoints import Endpoint, Input, Json, ProjectEndpoint, Shape
from lexicon_app.api.paging import PageQuery, Pager, page_of
from lexicon_app.api.views.wordnets import WordnetFiles
from lexicon_app.projects import services
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Ranking
from lexicon_app.teams.access import visible_projects
from lexicon_app.teams.models import Membership, Role

LEXICON = ["lexicon_id", "lexicon_label", "license", "email", "url"]


class ProjectSerializer(serializers.ModelSerializer[Project]):
    language = serializers.CharField(source="language_code")
    role = serializers.SerializerMethodField(help_text="Yours: viewer, editor or owner.")
    email = serializers.CharField()
    url = serializers.CharField()

    class Meta:
        model = Project
        fields = ["slug", "name", "language", "role", *LEXICON, "created_at"]

    def get_role(self, project: Any) -> str:
        return Role(project.role).name.lower()


class NewProject(WordnetFiles):
    slug = serializers.SlugField(max_length=50, help_text="Its name in addresses and commands.")
    name = serializers.CharField(max_length=200, required=False)
    language = serializers.CharField(max_length=16, help_text="An ISO 639 code, such as en.")


class Lexicon(Input):
    lexicon_id = serializers.CharField(required=False, help_text="Every new id in an export starts with it.")
    lexicon_label = serializers.CharField(required=False)
    license = serializers.CharField(required=False, allow_blank=True)
    email = serializers.CharField(required=False, allow_blank=True)
    url = serializers.CharField(required=False, allow_blank=True)


class QueuesSerializer(Shape):
    ranking = serializers.IntegerField(allow_null=True, help_text="It changes whenever the candidates are replaced.")
    decisions_learned = serializers.IntegerField()
    words = serializers.DictField(child=serializers.IntegerField(), help_text="The undecided words on each shelf.")


def _with_roles(endpoint: Endpoint) -> QuerySet[Project]:
    user = endpoint.user
    own = Membership.objects.filter(user=user, project=OuterRef("pk")).values("role")
    return visible_projects(user).annotate(role=Value(Role.OWNER.value) if user.is_superuser else Subquery(own))


class Projects(Endpoint):
    parser_classes = [Json, MultiPartParser]

    @extend_schema("list_projects", [PageQuery], responses=page_of(ProjectSerializer))
    def get(self, request: Request) -> Response:
        """List your projects."""
        pager = Pager(request, self.query(PageQuery))
        return pager.respond(pager.by_id(_with_roles(self)), ProjectSerializer)

    @extend_schema("create_project", request=NewProject, responses={201: ProjectSerializer})
    def post(self, request: Request) -> Response:
        """Create a project.

        You become its owner. With neither files nor ids, it starts from an empty wordnet.
        """
        project = services.create_project(**self.body(NewProject), owner=self.user)
        return Response(ProjectSerializer(_with_roles(self).get(pk=project.pk)).data, 201)


class OneProject(ProjectEndpoint):
    writer = Role.OWNER

    @extend_schema("get_project", responses=ProjectSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Get a project."""
        return Response(ProjectSerializer(_with_roles(self).get(pk=self.project.pk)).data)

    @extend_schema("set_lexicon", request=Lexicon, responses=ProjectSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Set what exports say about the lexicon."""
        services.set_lexicon(project=self.project, **self.body(Lexicon))
        return self.get(request, slug)


class Queues(ProjectEndpoint):
    @extend_schema("get_queues", responses=QueuesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Count the words that wait for a decision."""
        ranking = Ranking.objects.current(self.project) or Ranking(decisions_learned=0)
        words = {shelf.value: count for shelf, count in ranking.queues}
        return Response({"ranking": ranking.pk, "decisions_learned": ranking.decisions_learned, "words": words})
