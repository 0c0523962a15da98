from typing import Any

from django.core.management import CommandParser

from extraction.errors import InputError
from lexicon_app.management.base import GenusCommand, progress_bar
from lexicon_app.management.wordnets import add_wordnet_arguments, files_and_ids, flaws_in
from lexicon_app.projects.services import create_project, prepare_vectors


class Command(GenusCommand):
    help = "Create a project, on a wordnet or on none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the project's name in addresses and commands")
        parser.add_argument("--language", required=True, help="a language code, such as en")
        add_wordnet_arguments(parser)

    def handle(self, *, slug: str, language: str, wordnet: list[str], base: str, **options: Any) -> None:
        with files_and_ids(wordnet) as (files, ids):
            project = create_project(slug=slug, language=language, files=files, wordnet_ids=ids, base=base)
        with progress_bar("Encoding the wordnet") as show:
            try:
                prepare_vectors(project, show)
            except InputError as error:
                self.stderr.write(f"{error} Genus works without it, but less well.")
        bases = " and ".join(each.specifier for each in project.wordnets.all())
        self.stdout.write(f"Created {slug} on {bases or 'no wordnet'}. {flaws_in(project)}".strip())
