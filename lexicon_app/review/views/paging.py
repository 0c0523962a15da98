"""Pages of a long list, which is never counted: that would read all of it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Slice(Generic[Row]):
    rows: list[Row]
    number: int
    has_next: bool


def slice_of(rows: QuerySet[Row], number: int | None, size: int = 50) -> Slice[Row]:
    number = number or 1
    found = list(rows[(number - 1) * size : number * size + 1])
    return Slice(found[:size], number, len(found) > size)
