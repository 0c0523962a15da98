"""What every endpoint does first: find the user, count the request, check the role and read the input."""

from collections.abc import Mapping, Sequence
from typing import IO, Any

from django.conf import settings
from django.contrib.auth.models import User
from rest_framework import exceptions, serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle
from rest_framework.views import APIView

from extraction.reading.paragraphs import clean
from lexicon_app.api.tokens import user_with
from lexicon_app.projects.models import Project
from lexicon_app.teams.access import project_for, user_of
from lexicon_app.teams.models import Role


class BearerToken(BaseAuthentication):
    """A browser's cookie opens nothing here, so no other site can make a request in an editor's name."""

    def authenticate(self, request: Request) -> tuple[User, None]:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise exceptions.NotAuthenticated("Make a token at /tokens/, and send it as “Authorization: Bearer TOKEN”.")
        if (user := user_with(secret.strip())) is None:
            raise exceptions.AuthenticationFailed("This token is unknown, or has been revoked.")
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class RequestRate(UserRateThrottle):
    """Counted in each server process's memory, since a count in the database would make every read a write."""

    def get_rate(self) -> str:
        return f"{settings.API_REQUESTS_PER_MINUTE}/minute"


class Json(JSONParser):
    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(stream, *args, **kwargs)
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error


class Shape(serializers.Serializer[Any]):
    pass


class Input(Shape):
    def to_internal_value(self, data: Any) -> Any:
        """A misspelt name is refused: ignoring it would quietly drop a filter or an option."""
        if isinstance(data, Mapping) and (unknown := sorted(set(data) - set(self.fields))):
            known = ", ".join(self.fields) or "none"
            raise exceptions.ValidationError({unknown[0][:100]: f"There is no such field. The fields are: {known}."})
        return super().to_internal_value(data)


class Lemma(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, **options)

    def to_internal_value(self, data: Any) -> str:
        if not (lemma := clean(super().to_internal_value(data))):
            self.fail("blank")
        return lemma


class Endpoint(APIView):
    authentication_classes = [BearerToken]
    permission_classes = [IsAuthenticated]
    throttle_classes = [RequestRate]
    parser_classes: Sequence[type[BaseParser]] = [Json]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Answer whatever the client says that it accepts: it may name the type of an export's file."""
        return super().perform_content_negotiation(request, force=True)

    @property
    def user(self) -> User:
        return user_of(self.request)

    def body(self, shape: type[Input]) -> dict[str, Any]:
        return _checked(shape(data=self.request.data))

    def query(self, shape: type[Input]) -> dict[str, Any]:
        return _checked(shape(data=self.request.query_params))


class ProjectEndpoint(Endpoint):
    #: Who may do more than read.
    writer = Role.EDITOR
    project: Project

    @classmethod
    def role_for(cls, method: str | None) -> Role:
        return Role.VIEWER if method in SAFE_METHODS else cls.writer

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.project = project_for(request, kwargs["slug"], self.role_for(request.method))


def _checked(given: Input) -> dict[str, Any]:
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)
