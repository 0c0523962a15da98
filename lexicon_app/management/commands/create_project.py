from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from tqdm import tqdm

from extraction.errors import InputError
from lexicon_app.management.base import GenusCommand
from lexicon_app.projects.services import create_project, prepare_vectors
from lexicon_app.projects.uploads import opened

FILE_SUFFIXES = {".xml", ".gz", ".xz", ".bz2"}


class Command(GenusCommand):
    help = "Create a project, on a wordnet or on none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the project's name in addresses and commands")
        parser.add_argument("--language", required=True, help="a language code, such as en")
        parser.add_argument(
            "--wordnet",
            action="append",
            default=[],
            metavar="FILE_OR_ID",
            help="a WN-LMF file, or an id from wn's index; repeat it to add the wordnet that lends its relations",
        )

    def handle(self, *, slug: str, language: str, wordnet: list[str], **options: Any) -> None:
        paths = [Path(name) for name in wordnet if Path(name).exists() or Path(name).suffix.lower() in FILE_SUFFIXES]
        with opened(paths) as files:
            ids = [name for name in wordnet if Path(name) not in paths]
            project = create_project(slug=slug, language=language, files=files, wordnet_ids=ids)
        with tqdm(desc="Encoding the wordnet", total=100, disable=None, leave=False) as bar:

            def show(share: float) -> None:
                bar.update(int(100 * share) - bar.n)

            try:
                prepare_vectors(project, show)
            except InputError as error:
                self.stderr.write(f"{error} Genus works without it, but less well.")
        bases = " and ".join(f"{each.lexicon_id}:{each.version}" for each in project.wordnets.all())
        self.stdout.write(f"Created {slug} on {bases or 'no wordnet'}.")
