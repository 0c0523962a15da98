from typing import Any

from django.core.management import CommandParser

from lexicon_app.management.base import GenusCommand
from lexicon_app.management.options import add_flags, options_from
from lexicon_app.runs.services import start_extraction


class Command(GenusCommand):
    help = "Extract and rank candidates from all of a project's corpora."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        add_flags(parser)

    def handle(self, *, slug: str, method: list[str], **flags: Any) -> str:
        project, options = self.project(slug), options_from(flags)
        return self.carry_out(start_extraction(project=project, methods=method, options=options, in_background=False))
