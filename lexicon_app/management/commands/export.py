from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from extraction.errors import InputError
from extraction.files import replacing
from lexicon_app.exports.formats import FORMATS
from lexicon_app.management.base import GenusCommand


class Command(GenusCommand):
    help = "Write a project's accepted relations, decisions or candidates to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--format", required=True, choices=list(FORMATS), dest="format_name")
        parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")

    def handle(self, *, slug: str, format_name: str, output: Path, **options: Any) -> None:
        project, write = self.project(slug), FORMATS[format_name].write
        if not output.parent.is_dir():
            raise InputError(f"{output}: there is no folder {output.parent}.")
        if output.exists() and not output.is_file():
            # A pipe or a device, such as /dev/stdout, is written to and never replaced.
            write(project, output)
        else:
            with replacing(output.resolve()) as scratch:
                write(project, scratch)
