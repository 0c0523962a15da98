"""Every refusal has one shape: a code for programs, a message for people, and what is wrong with each field."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from extraction.errors import InputError
from lexicon_app.corpora.services import OtherLanguage
from lexicon_app.review.checks import Contradiction, WhichSense
from lexicon_app.review.history import HasDependents
from lexicon_app.runs.services import NotReady

CODES = {
    400: "invalid",
    401: "not_authenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    413: "too_large",
    415: "unsupported_media_type",
    429: "too_many_requests",
    503: "unavailable",
}
NOT_FOUND = "There is nothing here that you may see. Addresses end in a slash, and /api/docs/ lists them."


class ListReplaced(InputError):
    """The rows that a cursor points into are gone."""


#: The refusals that a program can do something about. Any other is "refused".
CONFLICTS = {
    Contradiction: "contradiction",
    WhichSense: "which_sense",
    OtherLanguage: "other_language",
    ListReplaced: "list_replaced",
    NotReady: "not_ready",
    HasDependents: "has_dependents",
}


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.ChoiceField([*CODES.values(), "refused", *CONFLICTS.values(), "server_error"])
    message = serializers.CharField(help_text="The cause, in words.")
    details = serializers.DictField(
        child=serializers.CharField(), help_text="What is wrong with each field, by a path such as decisions.2.word."
    )


def refusal_of(error: InputError) -> dict[str, Any]:
    return {"code": CONFLICTS.get(type(error), "refused"), "message": str(error), "details": {}}


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return Response(refusal_of(error), 409 if type(error) in CONFLICTS else 422)
    if isinstance(error, RequestDataTooBig | TooManyFilesSent):
        return Response(_error(413, "Send at most 2.5 MB beside any files, and at most 1,000 files."), 413)
    if isinstance(error, Http404):
        error = exceptions.NotFound(NOT_FOUND)
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied("Your role in this project doesn’t allow this.")
    if not isinstance(error, exceptions.APIException) or (response := exception_handler(error, context)) is None:
        return None
    details = dict(_by_field(error.detail))
    response.data = _error(error.status_code, details.pop("", "") or ": ".join(next(iter(details.items()))))
    response.data["details"] = details
    return response


class ErrorShape(MiddlewareMixin):
    """For the errors under /api/ that no endpoint made: an unknown address, an outage or a crash."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        status, kind = response.status_code, response.get("Content-Type", "")
        if request.path_info.startswith("/api/") and status >= 400 and "json" not in kind:
            message = NOT_FOUND if status == 404 else f"{HTTPStatus(status).phrase}."
            if isinstance(response, HttpResponse) and kind.startswith("text/plain"):
                message = response.text
            kept = {name: value for name, value in response.items() if name not in ("Content-Type", "Content-Length")}
            return JsonResponse(_error(status, message), status=status, headers=kept)
        return response


def _error(status: int, message: str) -> dict[str, Any]:
    return {
        "code": CODES.get(status, "server_error" if status >= 500 else "invalid"),
        "message": message,
        "details": {},
    }


def _by_field(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, str):
        yield path, str(detail)
        return
    for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        is_own = name == "non_field_errors" or (isinstance(detail, list) and isinstance(inner, str))
        yield from _by_field(inner, path if is_own else f"{path}.{name}".removeprefix("."))
