from typing import Any

from django.core.management import CommandParser

from lexicon_app.management.base import GenusCommand
from lexicon_app.runs.services import start_retraining


class Command(GenusCommand):
    help = "Learn from the decisions so far, and reorder what is undecided."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")

    def handle(self, *, slug: str, **options: Any) -> str:
        return self.carry_out(start_retraining(project=self.project(slug), in_background=False))
