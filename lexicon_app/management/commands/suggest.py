from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from lexicon_app.exports.formats import CANDIDATE_FIELDS, write_candidate_rows
from lexicon_app.learning.suggestions import distinct_words, read_word_list, suggestions_of
from lexicon_app.management.base import GenusCommand
from lexicon_app.runs.services import start_suggesting


class Command(GenusCommand):
    help = "Propose parents for any words, in the candidates format on standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("words", nargs="*", metavar="WORD")
        parser.add_argument("--words", type=Path, dest="path", metavar="FILE", help="a file with one word a line")

    def handle(self, *, slug: str, words: list[str], path: Path | None, **options: Any) -> None:
        project = self.project(slug)
        listed = read_word_list(path, str(path)) if path else []
        run = start_suggesting(project=project, words=distinct_words([*words, *listed]), in_background=False)
        self.carry_out(run)
        rows = ([getattr(candidate, field) for field in CANDIDATE_FIELDS] for candidate in suggestions_of(run))
        write_candidate_rows(project, rows, self.stdout)
