import logging
import time

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from lexicon_app.operations import disk

logger = logging.getLogger(__name__)
SLOW_SECONDS = 2


class RequestLog(MiddlewareMixin):
    """Names the route and not the path, since the links that open accounts have their secret in it."""

    def process_request(self, request: HttpRequest) -> None:
        request.META["genus.started"] = time.monotonic()

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        seconds, match = time.monotonic() - request.META["genus.started"], request.resolver_match
        level = logging.INFO if seconds >= SLOW_SECONDS else logging.DEBUG
        if match and logger.isEnabledFor(level):
            route = match.route.replace("<slug:slug>", match.kwargs.get("slug", ""))
            logger.log(level, "%s /%s answered %s in %.3f s", request.method, route, response.status_code, seconds)
        return response


class Outages(MiddlewareMixin):
    """Answers a full disk or an absent database with its cause, in plain text: a page would need the database.

    The review screen shows that text, keeps the editor's answer and sends it again.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OSError | OperationalError) and disk.is_cause_of(error):
            cause = disk.FULL
        elif isinstance(error, OperationalError | InterfaceError):
            cause = "The database isn’t answering. Try again in a moment."
        else:
            return None
        logger.error("%s (%s)", cause, " ".join(str(error).split()))
        return HttpResponse(cause, status=503, content_type="text/plain; charset=utf-8", headers={"Retry-After": "5"})
