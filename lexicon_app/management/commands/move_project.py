from typing import Any

from django.core.management import CommandParser

from lexicon_app.management.base import GenusCommand
from lexicon_app.management.wordnets import add_wordnet_arguments, files_and_ids, flaws_in
from lexicon_app.projects.moving import move_project
from lexicon_app.runs.services import start_extraction


class Command(GenusCommand):
    help = "Move a project to another release of its wordnet. Decisions follow their synsets by ILI or id."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        add_wordnet_arguments(parser)
        parser.add_argument("--drop-extensions", action="store_true", help="leave out the project's present extensions")
        parser.add_argument("--preview", action="store_true", help="say what would happen, and change nothing")

    def handle(
        self, *, slug: str, wordnet: list[str], base: str, drop_extensions: bool, preview: bool, **options: Any
    ) -> None:
        project = self.project(slug)
        with files_and_ids(wordnet) as (files, ids):
            move, stranded = move_project(
                project=project,
                files=files,
                wordnet_ids=ids,
                base=base,
                drop_extensions=drop_extensions,
                preview=preview,
                extract=False,
            )
        self.stdout.write(f"{'Would move' if preview else 'Moved'} {slug} from {move.source} to {move.destination}.")
        for outcome, count in move.outcomes:
            self.stdout.write(f"Decisions that {outcome.label.lower()}: {count:,}")
        for decision in stranded:
            self.stdout.write(f"  {decision.statement} ({decision.verdict}ed): {decision.cause}")
        if not preview:
            if flaws := flaws_in(project):
                self.stdout.write(flaws)
            if project.corpora.exists():
                self.stdout.write(self.carry_out(start_extraction(project=project, in_background=False)))
