"""What the commands that take wordnets have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.core.files import File
from django.core.management import CommandParser

from lexicon_app.projects.models import Project
from lexicon_app.projects.uploads import opened

FILE_SUFFIXES = {".xml", ".gz", ".xz", ".bz2", ".zst", ".tar", ".tgz", ".zip"}


def add_wordnet_arguments(parser: CommandParser) -> None:
    parser.add_argument(
        "--wordnet",
        action="append",
        default=[],
        metavar="FILE_OR_ID",
        help="a WN-LMF file, an OMW package, or an id from wn's index; repeat it to add extensions or a lender",
    )
    parser.add_argument("--base", default="", metavar="ID", help="the one to grow, if several are in the language")


@contextmanager
def files_and_ids(names: Sequence[str]) -> Iterator[tuple[list[File[bytes]], list[str]]]:
    """A folder, such as an unpacked OMW package, stands for the XML files in it."""
    paths = [Path(name) for name in names if Path(name).exists() or Path(name).suffix.lower() in FILE_SUFFIXES]
    documents = [each for path in paths for each in sorted(path.rglob("[!.]*.xml")) or [path]]
    with opened(documents) as files:
        yield files, [name for name in names if Path(name) not in paths]


def flaws_in(project: Project) -> str:
    counts = ", ".join(f"{kind} {count:,}" for kind, count in project.open_index().flaw_counts().items())
    return counts and f"Flaws in the wordnet, listed on the project's Wordnet page: {counts}."
