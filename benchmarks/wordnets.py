"""Reading and exporting a real wordnet, timed against `wn.add` of the same file, and checked against the official DTD.

    python -m benchmarks.wordnets --wordnet oewn-2024.xml.xz --dtd-folder schemas/

Times are CPU seconds, apart from the two about waiting. The encoder is left out.
"""

import argparse
import hashlib
import os
import random
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import django
import wn
from lxml import etree

from benchmarks.harness import show
from extraction.files import open_bytes
from extraction.reading.sheets import write_sheet

if TYPE_CHECKING:
    from lexicon_app.projects.models import Project

RELATIONS = 10_000
DECISIONS = 100_000


class Clock:
    """Shows each time beside its ratio to the first."""

    def __init__(self) -> None:
        self._first = 0.0

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = time.process_time()
        yield
        seconds = time.process_time() - start
        self._first = self._first or seconds
        show({f"{name}, s": seconds, "  as a share of wn.add": seconds / self._first})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, required=True)
    parser.add_argument("--dtd-folder", type=Path, required=True, help="holds WN-LMF-1.0.dtd to WN-LMF-1.4.dtd")
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"GENUS_HOME": folder, "DJANGO_SETTINGS_MODULE": "lexicon_app.settings", "DATABASE_URL": ""}
        django.setup()
        measure(Path(folder), options.wordnet, options.dtd_folder, options.language)


def measure(folder: Path, wordnet: Path, dtds: Path, language: str) -> None:
    from django.core.management import call_command

    from lexicon_app.exports.importing import import_decisions
    from lexicon_app.exports.services import export_now
    from lexicon_app.projects.moving import move_project
    from lexicon_app.projects.services import create_project
    from lexicon_app.projects.uploads import opened

    call_command("migrate", verbosity=0)
    clock, plain = Clock(), folder / "plain.xml"
    with open_bytes(wordnet, wordnet.name) as packed, plain.open("wb") as file:
        shutil.copyfileobj(packed, file)
    wn.config.data_directory = folder / "wn"  # type: ignore[attr-defined]
    with clock.timing("wn.add, unpacked"):
        wn.add(plain, progress_handler=None)
    with clock.timing("Creating a project"), opened([wordnet]) as files:
        project = create_project(slug="bench", language=language, files=files)
    untouched = export_now(project=project, format_name="lmf").path
    require(canonical(untouched) == canonical(plain), "With no decisions, the merged export equals its input")
    import_decisions(project=project, path=random_decisions(folder, project, RELATIONS, 1.0), name="relations")
    for name in ("lmf-extension", "lmf", "skos", "ewe"):
        with clock.timing(f"Exporting {RELATIONS:,} relations as {name}"):
            path = export_now(project=project, format_name=name).path
        if name.startswith("lmf"):
            require(faults(path, dtds) <= faults(plain, dtds), "It breaks no rule of the DTD that its input keeps")
    path = random_decisions(folder, project, DECISIONS, 0.5)
    with longest_wait(project), clock.timing(f"Importing {DECISIONS:,} decisions"):
        import_decisions(project=project, path=path, name="decisions")
    # The worst case: every id changes, so every decision has to follow.
    prefix = f"{project.wordnets.get().lexicon_id}-".encode()
    (renamed := folder / "renamed.xml").write_bytes(plain.read_bytes().replace(prefix, prefix + b"next-"))
    with longest_wait(project), clock.timing("Moving them all to new ids"), opened([renamed]) as files:
        move_project(project=project, files=files)


def random_decisions(folder: Path, project: Project, count: int, share_accepted: float) -> Path:
    """Made-up words under random classes, each with a definition."""
    draw = random.Random(count)
    classes = project.open_index().rows("SELECT id, words FROM synset WHERE NOT instance AND words != '' ORDER BY id")
    rows = (
        (f"word {count} {n}", words.split("\t")[0], "accept" if draw.random() < share_accepted else "reject", synset, n)
        for n, (synset, words) in enumerate(draw.choices(classes, k=count))
    )
    with (path := folder / "decisions.tsv").open("w", encoding="utf-8", newline="") as file:
        write_sheet(file, ["hyponym", "hypernym", "verdict", "hypernym_synset", "definition"], rows)
    return path


@contextmanager
def longest_wait(project: Project) -> Iterator[None]:
    """Take the project's lock over and over, as editors do."""
    from django.db import connection, transaction

    stop, waits = threading.Event(), [0.0]

    def knock() -> None:
        while not stop.wait(0.1):
            start = time.perf_counter()
            with transaction.atomic():
                waits.append(time.perf_counter() - start)
                project.lock()
        connection.close()

    (thread := threading.Thread(target=knock)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    show({"  an editor's longest wait, s by the clock": max(waits)})


def canonical(path: Path) -> str:
    """A digest of the document in canonical XML, with its comments and white space, and without its version."""
    tree = etree.parse(path)
    for lexicon in tree.iter("Lexicon"):
        lexicon.set("version", "")
    return hashlib.sha256(etree.tostring(tree, method="c14n")).hexdigest()


def faults(path: Path, dtds: Path) -> set[str]:
    tree = etree.parse(path)
    dtd = etree.DTD(str(dtds / tree.docinfo.system_url.rpartition("/")[2]))  # type: ignore[union-attr]
    return set() if dtd.validate(tree) else {error.message for error in dtd.error_log}  # type: ignore[attr-defined]


def require(holds: bool, claim: str) -> None:
    print(f"{claim}: {'yes' if holds else 'NO'}", flush=True)
    if not holds:
        sys.exit(1)


if __name__ == "__main__":
    main()
