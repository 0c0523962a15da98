import shutil
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from extraction.errors import InputError
from extraction.files import replacing
from lexicon_app.exports.formats import FORMATS
from lexicon_app.exports.services import export_now, gaps_of
from lexicon_app.management.base import GenusCommand

LINES_SHOWN = 10


class Command(GenusCommand):
    help = "Write a project's accepted relations, decisions or candidates to a file. The project keeps a copy."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--format", required=True, choices=list(FORMATS), dest="format_name")
        parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")

    def handle(self, *, slug: str, format_name: str, output: Path, **options: Any) -> None:
        project = self.project(slug)
        if not output.parent.is_dir():
            raise InputError(f"{output}: there is no folder {output.parent}.")
        if output.is_dir():
            raise InputError(f"{output}: this is a folder. Name a file.")
        # Standard output may be the file itself, so all that is said goes to standard error.
        for gap in gaps_of(project) if not format_name.startswith("candidates") else ():
            self._say(f"{gap.heading}: {gap.number:,}{'+' * gap.is_capped}, such as {', '.join(gap.lemmas[:3])}")
        export = export_now(project=project, format_name=format_name)
        if output.exists() and not output.is_file():
            # A pipe or a device, such as /dev/stdout, is written to and never replaced.
            with export.path.open("rb") as kept, output.open("wb") as stream:
                shutil.copyfileobj(kept, stream)
        else:
            with replacing(output.resolve()) as scratch:
                shutil.copyfile(export.path, scratch)
        details = export.details()
        for label, lines in (("Warning", details["warnings"]), ("Held back", details["held_back"])):
            more = [f"{len(lines) - LINES_SHOWN:,} more, listed on the Export page"] * (len(lines) > LINES_SHOWN)
            for line in lines[:LINES_SHOWN] + more:
                self._say(f"{label}: {line}")
        changes = f"{len(details['added']):,} added and {len(details['removed']):,} removed"
        since = f": {changes} since {export.previous_version}" if export.previous_version else ""
        self._say(f"Wrote version {export.version}{since}.")

    def _say(self, line: str) -> None:
        self.stderr.write(line, style_func=str)
