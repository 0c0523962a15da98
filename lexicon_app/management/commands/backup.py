from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from lexicon_app.management.base import GenusCommand, progress_bar
from lexicon_app.operations.backups import back_up


class Command(GenusCommand):
    help = "Save every project and account in one file. The server can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to write, or an earlier backup to replace")

    def handle(self, *, file: Path, **options: Any) -> str:
        with progress_bar("Backing up") as progress:
            contents = back_up(path=file, progress=progress)
        return f"Saved {contents} in {file} ({file.stat().st_size / 1e6:,.1f} MB)."
