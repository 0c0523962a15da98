"""Storing very many rows under a project's lock."""

from collections.abc import Iterable

from django.db import connection, connections, models


class Insert:
    """Plain SQL with its values made ready beforehand, since the ORM would hold the lock several times as long."""

    def __init__(self, model: type[models.Model], instances: Iterable[models.Model]) -> None:
        database = connections["default"]
        fields = [field for field in model._meta.fields if not field.primary_key]
        columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
        self._statement = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
        self._rows = [
            [field.get_db_prep_save(field.pre_save(instance, True), database) for field in fields]
            for instance in instances
        ]

    def run(self) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(self._statement, self._rows)
