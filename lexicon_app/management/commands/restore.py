from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import connection

from lexicon_app.management.base import GenusCommand, migrate, progress_bar
from lexicon_app.operations.backups import restore


class Command(GenusCommand):
    help = "Load a backup, into SQLite or PostgreSQL. It may have come from either."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `genus backup` wrote")
        parser.add_argument(
            "--replace", action="store_true", help="replace the present projects and accounts, after backing them up"
        )

    def prepare_database(self) -> None:
        migrate(allowed=settings.EMBEDDED_DATABASE or not connection.introspection.table_names())

    def handle(self, *, file: Path, replace: bool, **options: Any) -> str:
        with progress_bar("Restoring") as progress:
            contents, saved = restore(path=file, replace=replace, progress=progress)
        return f"Restored {contents}." + (f" What was here before is saved in {saved}." if saved else "")
