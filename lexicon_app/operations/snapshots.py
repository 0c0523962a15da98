"""The whole database as one SQLite file, whichever kind it came from or goes to.

The file keeps its list of migrations, so a later version of Genus can bring it up to date before loading it.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from extraction.errors import InputError
from lexicon_app.inserting import insert_rows
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Hold
from lexicon_app.runs.models import Worker

ALIAS = "snapshot"
BATCH_ROWS = 5000
#: Rows that mean something only to the server that made them. A session's key would also let its reader sign in.
PASSING = [Session, Worker, Hold]


def take(path: Path, at_that_moment: Callable[[], None]) -> None:
    """Save the database as it is at one moment, which holds up no one. It is read on a connection of its own."""
    with closing(connections.create_connection("default")) as source, source.cursor() as cursor:
        if source.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
            cursor.execute("SELECT count(*) FROM sqlite_master").fetchall()
            at_that_moment()
            with source.wrap_database_errors, closing(sqlite3.connect(path, isolation_level=None)) as copy:
                source.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=OFF")
                for model in PASSING:
                    copy.execute(f"DELETE FROM {_table(model)}")
                # Deleted text lingers in a file's free pages.
                copy.execute("VACUUM")
        else:
            with opened(path) as snapshot:
                cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
                cursor.execute("SELECT 1")
                at_that_moment()
                snapshot.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
                _copy(source, snapshot)
                snapshot.commit()


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A connection to a snapshot, migrated to this version's tables. Queries reach it with `.using(ALIAS)`."""
    from django.db.backends.sqlite3.base import DatabaseWrapper

    # It is scratch, so it needs no safety from a power cut.
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"}
    settings = deepcopy(connection.settings_dict) | {"ENGINE": "django.db.backends.sqlite3", "OPTIONS": options}
    connections[ALIAS] = snapshot = DatabaseWrapper(settings | {"NAME": str(path)}, ALIAS)
    try:
        executor = MigrationExecutor(snapshot)
        if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
            raise InputError("This backup is from a later version of Genus. Upgrade, and restore it again.")
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield snapshot
    finally:
        snapshot.close()
        del connections[ALIAS]


def stop_writers() -> None:
    """Until the transaction ends, others may only read. On SQLite, beginning it has done that."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(_table, _models()))} IN EXCLUSIVE MODE")


def load(snapshot: BaseDatabaseWrapper) -> None:
    """Inside a transaction: replace every row of the database with the snapshot's."""
    _copy(snapshot, connections["default"])


def _models() -> list[type[models.Model]]:
    """Projects come first, since whoever changes one locks it before anything else."""
    return sorted(apps.get_models(include_auto_created=True), key=lambda model: model is not Project)


def _table(model: type[models.Model]) -> str:
    return f'"{model._meta.db_table}"'


def _copy(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Plain rows, since model instances would take minutes for a million candidates."""
    with target.cursor() as cursor:
        for model in reversed(_models()):
            cursor.execute(f"DELETE FROM {_table(model)}")
        for model in _models():
            if model in PASSING:
                continue
            columns = [str(field.column) for field in model._meta.concrete_fields]
            query = f"SELECT {', '.join(map(source.ops.quote_name, columns))} FROM {_table(model)} ORDER BY 1"
            foreign = (source.vendor, target.vendor) == ("postgresql", "sqlite")
            for batch in _read(source, query):
                insert_rows(model, columns, _for(target, model, batch) if foreign else batch, target)
            if model._meta.auto_field and (last := max(_last_id(source, model), _last_id(target, model))):
                _set_last_id(target, model, last)


def _read(source: BaseDatabaseWrapper, query: str) -> Iterator[list[Any]]:
    with source.chunked_cursor() as cursor:
        cursor.execute(query)
        while batch := cursor.fetchmany(BATCH_ROWS):
            yield batch


def _for(sqlite: BaseDatabaseWrapper, model: type[models.Model], batch: list[Any]) -> list[list[Any]]:
    rows = [list(row) for row in batch]
    for place, field in enumerate(model._meta.concrete_fields):
        if field.db_type(connection) in ("uuid", "timestamp with time zone"):
            for row in rows:
                row[place] = field.get_db_prep_value(row[place], sqlite)
    return rows


def _last_id(database: BaseDatabaseWrapper, model: type[models.Model]) -> int:
    """The last that was given out, even if its row is gone. Files are named by ids, so none may be used twice."""
    query = {
        "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %s",
        "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))",
    }
    with database.cursor() as cursor:
        cursor.execute(query[database.vendor], [model._meta.db_table])
        return cursor.fetchone()[0] or 0


def _set_last_id(database: BaseDatabaseWrapper, model: type[models.Model], last: int) -> None:
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
