"""What the benchmarks share: their arguments, and running `genus` as a user would."""

import argparse
import csv
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import django
import psutil
from django.utils.text import slugify

if TYPE_CHECKING:
    import polars as pl

    from lexicon_app.runs.models import Run

#: A candidate, by the names of the export's columns.
type Row = dict[str, str]


def arguments(description: str | None, *, salted: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--wordnet", type=Path, required=True, help="a complete wordnet in WN-LMF")
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--lender", type=Path, action="append", default=[], help="the wordnet that lends its relations")
    parser.add_argument("--language", default="en")
    if salted:
        parser.add_argument("--salt", default="report", help="chooses what is hidden; tune on another, such as dev")
    parser.add_argument("--home", type=Path, help="keep the projects here, and not in a temporary folder")
    return parser


def quality_arguments(description: str | None, *, salted: bool = False) -> argparse.ArgumentParser:
    parser = arguments(description, salted=salted)
    parser.add_argument("--candidates", type=Path, help="score this export, and extract nothing")
    return parser


def candidate_rows(path: Path) -> list[Row]:
    """An export in the candidates format, best first."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return sorted(csv.DictReader(file, delimiter="\t"), key=lambda row: -float(row["score"]))


def queue_of(options: argparse.Namespace, wordnet: Path, corpus: Path) -> list[Row]:
    """The candidates that a new project gets at default settings, or those that the options name."""
    if options.candidates:
        return candidate_rows(options.candidates)
    with tempfile.TemporaryDirectory() as scratch:
        home, slug = options.home or Path(scratch), f"{options.language}-{secrets.token_hex(4)}"
        create_project(home, slug, options, wordnet)
        genus(home, "add_corpus", slug, corpus)
        genus(home, "extract", slug)
        return exported(home, slug)


def create_project(home: Path, slug: str, options: argparse.Namespace, wordnet: Path) -> Cost:
    wordnets = [f"--wordnet={path}" for path in (wordnet, *options.lender)]
    return genus(home, "create_project", slug, "--language", options.language, *wordnets)


def exported(home: Path, slug: str) -> list[Row]:
    """The file stays in the home."""
    genus(home, "export", slug, "--format", "candidates", "-o", home / f"{slug}.tsv")
    return candidate_rows(home / f"{slug}.tsv")


@contextmanager
def home_of(options: argparse.Namespace) -> Iterator[Path]:
    """The folder for the benchmark's projects, with Django set up on it."""
    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch)
        os.environ.update(GENUS_HOME=str(home), DJANGO_SETTINGS_MODULE="lexicon_app.settings")
        django.setup()
        yield home


def has_project(home: Path, slug: str) -> bool:
    from lexicon_app.projects.models import Project

    genus(home, "migrate")
    return Project.objects.filter(slug=slug).exists()


def extracted(home: Path, options: argparse.Namespace, corpus: Path, *flags: str) -> Run:
    """Make a project on the complete wordnet, unless the home has it, and extract."""
    from lexicon_app.runs.models import Run

    slug = slugify(f"{options.language}-{corpus.name.partition('.')[0]}")[:50]
    if not has_project(home, slug):
        create_project(home, slug, options, options.wordnet)
        genus(home, "add_corpus", slug, corpus)
    genus(home, "extract", slug, *flags)
    return Run.objects.latest("id")


def show_table(title: str, table: pl.DataFrame) -> None:
    print(f"\n{title}\n\n| {' | '.join(table.columns)} |\n|{' --- |' * table.width}")
    for row in table.iter_rows():
        print(f"| {' | '.join(f'{cell:.3g}' if isinstance(cell, float) else str(cell) for cell in row)} |", flush=True)


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def genus(home: Path, *words: object) -> Cost:
    """Run a command. Its memory is that of all its processes together."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "lexicon_app", *map(str, words)]
    with psutil.Popen(command, env={**os.environ, "GENUS_HOME": str(home)}, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            time.sleep(0.05)
    if process.returncode:
        sys.exit(f"genus {words[0]} failed.")
    return Cost(time.perf_counter() - start, peak)


def show(figures: dict[str, float]) -> None:
    for name, value in figures.items():
        print(f"{name:48}{value:>10,}" if isinstance(value, int) else f"{name:48}{value:>10.3f}", flush=True)
