"""The OpenAPI schema, which drf-spectacular makes from the endpoints."""

from functools import cache
from inspect import getdoc
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse

from lexicon_app.api.errors import ErrorSerializer


class Operation(AutoSchema):
    """A method's docstring gives the summary, in its first line, and the description."""

    def get_summary(self) -> str:
        return self._docstring().partition("\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        role_for = getattr(self.view, "role_for", None)
        role = f"Least role: {role_for(self.method).label.lower()}." if role_for else ""
        return " ".join([*self._docstring().partition("\n")[2].split(), role]).strip()

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if operation := super().get_operation(*args, **kwargs):
            refusal = OpenApiResponse(ErrorSerializer, "A refusal or a failure.")
            operation["responses"]["default"] = self._get_response_for_code(refusal, "default")  # type: ignore[no-untyped-call]
        return operation

    def _docstring(self) -> str:
        return getdoc(getattr(self.view, self.method.lower())) or ""


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "lexicon_app.api.endpoints.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A personal token, from the API tokens page."}


@cache
def document() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
