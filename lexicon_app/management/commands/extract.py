from typing import Any

from django.core.management import CommandParser

from extraction.evidence.methods import METHODS
from lexicon_app.management.base import GenusCommand
from lexicon_app.runs.services import start_extraction


class Command(GenusCommand):
    help = "Extract and rank candidates from all of a project's corpora."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument(
            "--method", action="append", default=[], metavar="NAME", help=f"use only these: {', '.join(METHODS)}"
        )

    def handle(self, *, slug: str, method: list[str], **options: Any) -> str:
        return self.carry_out(start_extraction(project=self.project(slug), methods=method, in_background=False))
