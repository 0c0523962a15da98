from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from extraction.errors import InputError
from extraction.reading.preview import Preview
from extraction.reading.sources import Report
from lexicon_app.corpora.models import Corpus
from lexicon_app.corpora.services import OtherLanguage, add_corpora, preview_files
from lexicon_app.management.base import GenusCommand, progress_bar
from lexicon_app.projects.uploads import opened


class Command(GenusCommand):
    help = "Add texts to a project. If one file can't be read, none is added."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument(
            "paths",
            nargs="+",
            type=Path,
            metavar="FILE",
            help="plain text, Markdown, HTML, PDF, DOCX, ODT, TEI, CSV, TSV, XLSX, JSON Lines, CoNLL-U, vertical text "
            "or a MediaWiki dump, which may be in zip, tar, gz, bz2, xz or zst",
        )
        parser.add_argument(
            "--column", default="", help="the name or number of the column of a table that has the text"
        )
        parser.add_argument("--any-language", action="store_true", help="add text that seems to be in another language")
        parser.add_argument("--preview", action="store_true", help="show how each file starts, and add nothing")

    def handle(self, *, slug: str, paths: list[Path], column: str, any_language: bool, preview: bool, **_: Any) -> None:
        project = self.project(slug)
        if preview:
            with opened(paths) as files:
                for path, found in zip(paths, preview_files(project=project, files=files, column=column), strict=True):
                    self._show_preview(path.name, found)
            return
        with opened(paths) as files, progress_bar("Reading") as advance:
            try:
                added, repeated = add_corpora(
                    project=project, files=files, column=column, any_language=any_language, read_now=advance
                )
            except OtherLanguage as error:
                raise InputError(f"{error} To add it all the same, give --any-language.") from error
        for corpus in added:
            self._show_added(corpus)
        for name in repeated:
            self.stdout.write(f"{name} is already in {slug}.")

    def _show_added(self, corpus: Corpus) -> None:
        report = corpus.report
        words = sum(corpus.shards.values_list("words", flat=True))
        repeats = f" Repeated paragraphs left out: {corpus.repeats:,}." if corpus.repeats else ""
        self.stdout.write(f"Added {corpus.name}: {words:,} words of {report.contents}.{repeats}")
        self._show_problems(report)

    def _show_preview(self, name: str, found: Preview) -> None:
        if found.error:
            raise InputError(found.error)
        self.stdout.write(f"{name}: {found.report.contents}.")
        for paragraph in found.paragraphs:
            self.stdout.write(f"  {paragraph['source']}: {paragraph['text']}")
        if found.other_language:
            self.stderr.write(f"{name}: this looks like {found.other_language}.")
        self._show_problems(found.report)

    def _show_problems(self, report: Report) -> None:
        for problem in report.problems:
            self.stderr.write(problem)
        if report.more_problems:
            self.stderr.write(f"There are {report.more_problems:,} more such problems.")
