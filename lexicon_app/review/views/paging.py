"""Pages of a long list, which is never counted: that would read all of it."""

from dataclasses import dataclass

from django.db.models import Model, QuerySet


@dataclass(frozen=True)
class Slice[Row: Model]:
    rows: list[Row]
    number: int
    has_next: bool


def slice_of[Row: Model](rows: QuerySet[Row], number: int | None, size: int = 50) -> Slice[Row]:
    number = number or 1
    found = list(rows[(number - 1) * size : number * size + 1])
    return Slice(found[:size], number, len(found) > size)
