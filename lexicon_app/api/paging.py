"""Pages of a list. A cursor says where the last page ended, so nothing is counted and no row is skipped or repeated."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.core import signing
from django.db.models import QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from lexicon_app.api.endpoints import Input

MAX_ROWS = 500


class PageQuery(Input):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_ROWS, default=100, help_text="Rows on a page.")
    cursor = serializers.CharField(required=False, help_text="As in the last page’s next.")


class Page(NamedTuple):
    rows: Sequence[Any]
    #: Where the next page starts, or None at the end.
    end: Any


class Pager:
    def __init__(self, request: Request, query: dict[str, Any]) -> None:
        self._request, self.limit = request, int(query["limit"])
        # A cursor means something else in another list, or in another order.
        self._salt = f"cursor {request.path} {query.get('order')}"
        try:
            self.after: Any = signing.loads(query["cursor"], salt=self._salt) if "cursor" in query else None
        except signing.BadSignature as error:
            raise exceptions.ValidationError({"cursor": "This is not a cursor of this list."}) from error

    def by_id(self, rows: QuerySet[Any], *, newest_first: bool = False) -> Page:
        if self.after is not None:
            rows = rows.filter(pk__lt=self.after) if newest_first else rows.filter(pk__gt=self.after)
        found = list(rows.order_by("-pk" if newest_first else "pk")[: self.limit + 1])
        return Page(found[: self.limit], found[self.limit - 1].pk if len(found) > self.limit else None)

    def by_place(self, rows: Sequence[Any]) -> Page:
        """For a list that never changes."""
        end = (self.after or 0) + self.limit
        return Page(rows[self.after or 0 : end], end if end < len(rows) else None)

    def respond(self, page: Page, shape: type[serializers.Serializer[Any]], **context: Any) -> Response:
        following = None
        if page.end is not None:
            # With no host in it, the address is right behind any proxy.
            cursor = signing.dumps(page.end, salt=self._salt)
            following = replace_query_param(self._request.get_full_path(), "cursor", cursor)
        return Response({"results": shape(page.rows, many=True, context=context).data, "next": following})


@cache
def page_of(shape: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """The shape of a page, for the schema."""
    following = serializers.CharField(allow_null=True, help_text="The path of the next page, or null at the end.")
    name = shape.__name__.removesuffix("Serializer")
    return inline_serializer(f"{name}Page", {"results": shape(many=True), "next": following})


def among(query: dict[str, Any], *names: str) -> dict[str, Any]:
    """Those of the named filters that were given."""
    return {name: query[name] for name in names if name in query}
