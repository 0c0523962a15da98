"""Storing very many rows, for which the ORM would hold the database several times as long."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connections, models
from django.db.backends.base.base import BaseDatabaseWrapper


def insert_rows(
    model: type[models.Model],
    columns: Iterable[str],
    rows: Sequence[Sequence[Any]],
    database: BaseDatabaseWrapper | None = None,
) -> None:
    """Values are in the database's own forms. PostgreSQL also takes SQLite's, of times, UUIDs, JSON and truth."""
    database = database or connections["default"]
    names = [database.ops.quote_name(column) for column in columns]
    table = f"{database.ops.quote_name(model._meta.db_table)} ({', '.join(names)})"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(names))})", rows)


class Insert:
    """Model instances whose values are made ready before a lock is taken."""

    def __init__(self, model: type[models.Model], instances: Iterable[models.Model]) -> None:
        database = connections["default"]
        self._model, self._fields = model, [field for field in model._meta.fields if not field.primary_key]
        self._rows = [
            [field.get_db_prep_save(field.pre_save(instance, True), database) for field in self._fields]
            for instance in instances
        ]

    def run(self) -> None:
        insert_rows(self._model, (str(field.column) for field in self._fields), self._rows)
