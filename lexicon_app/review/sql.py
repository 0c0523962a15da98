"""Plain SQL for the few queries that every key press makes. The ORM takes longer to build one than to run it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

#: As a condition on `review_decision d`: it is not undone, and is not just a second opinion.
STANDS = "NOT d.second_opinion AND NOT EXISTS (SELECT 1 FROM review_undo u WHERE u.decision_id = d.id)"
BATCH = 500
#: Written in one transaction. SQLite has one writer, so an editor's decision may have to wait for that.
ROWS_AT_ONCE = 4000


def rows(query: str, *parameters: Any) -> list[Any]:
    """Run one statement. Each %s takes a parameter, and one that is given a list or a set becomes a list of values."""
    marks = [
        f"({', '.join(['%s'] * len(value)) or 'NULL'})" if isinstance(value, list | set) else "%s"
        for value in parameters
    ]
    values = [each for value in parameters for each in (value if isinstance(value, list | set) else [value])]
    with connection.cursor() as cursor:
        cursor.execute(query % tuple(marks), values)
        return cursor.fetchall() if cursor.description else []


def slots(values: Collection[object]) -> str:
    """Placeholders for `Model.objects.raw`."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def in_batches(values: Iterable[str]) -> Iterator[list[str]]:
    """Distinct values, few enough at a time for one query."""
    distinct = sorted(set(values))
    return (distinct[start : start + BATCH] for start in range(0, len(distinct), BATCH))


def union_of(parts: Iterable[QuerySet[Any, Any]]) -> RawSQL:
    """For a subquery. The ORM can't join sliced queries on SQLite, and with OR PostgreSQL reads the whole table."""
    compiled = [part.query.sql_with_params() for part in parts]
    query = " UNION ALL ".join(f"SELECT * FROM ({text}) part{number}" for number, (text, _) in enumerate(compiled))
    return RawSQL(query, [value for _, values in compiled for value in values])
