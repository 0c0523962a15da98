from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from tqdm import tqdm

from lexicon_app.corpora.services import add_corpora
from lexicon_app.management.base import GenusCommand
from lexicon_app.projects.uploads import opened


class Command(GenusCommand):
    help = "Add text files to a project. If one can't be read, none is added."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE", help="plain text, which may be compressed")

    def handle(self, *, slug: str, paths: list[Path], **options: Any) -> None:
        project = self.project(slug)
        with opened(paths) as files, tqdm(desc="Reading", unit=" shards", disable=None, leave=False) as bar:

            def count_shard(share: float) -> None:
                bar.update()

            added, repeated = add_corpora(project=project, files=files, read_now=count_shard)
        for corpus in added:
            self.stdout.write(f"Added {corpus.name}: {sum(shard.words for shard in corpus.shards.all()):,} words.")
        for name in repeated:
            self.stdout.write(f"{name} is already in {slug}.")
