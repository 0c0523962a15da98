from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from lexicon_app.exports.importing import import_decisions
from lexicon_app.management.base import GenusCommand


class Command(GenusCommand):
    help = "Import a file with the columns hyponym, hypernym and verdict (accept or reject), or an export of decisions."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("path", type=Path, metavar="FILE")

    def handle(self, *, slug: str, path: Path, **options: Any) -> str:
        report = import_decisions(project=self.project(slug), path=path, name=str(path))
        return "\n".join([*report.notes, str(report)])
