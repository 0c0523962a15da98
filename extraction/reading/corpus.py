"""Any upload as paragraphs."""

from collections.abc import Generator, Iterable, Iterator
from importlib import import_module
from pathlib import Path

from extraction.errors import InputError
from extraction.progress import Progress, quietly
from extraction.reading import archives
from extraction.reading.formats import JSON, TABLE, XLSX, Format, format_of, format_of_package
from extraction.reading.limits import PastLimit
from extraction.reading.paragraphs import Paragraph
from extraction.reading.sources import Report, Source, open_source


def read_corpus(
    path: Path, name: str = "", *, column: str = "", report: Report | None = None, progress: Progress = quietly
) -> Generator[Paragraph]:
    """Yield the paragraphs of a file in any format, which may be compressed or an archive.

    `name` is what its owner calls it, and `column` names or numbers the column of a table that holds the text.
    `report` is filled in on the way. A file without words is refused.

        for paragraph in read_corpus(Path("papers.zip")):
            print(paragraph.document.cite(paragraph.place), paragraph.text)
    """
    with open_source(path, name or path.name, column=column, report=report, progress=progress) as source:
        yield from _read(source)


def _read(source: Source) -> Iterator[Paragraph]:
    if archives.is_tar(source):
        yield from _read_archive(source, archives.tar_members(source))
    elif archives.is_zip(source):
        with source.zip() as archive:
            if package := format_of_package(source, archive):
                yield from _read_format(package, source, archive)
            else:
                yield from _read_archive(source, archives.zip_members(source, archive))
    else:
        yield from _read_format(format_of(source), source)


def _read_format(found: Format, source: Source, *arguments: object) -> Iterator[Paragraph]:
    module, function = found.reader.split(":")
    reader = getattr(import_module(f"extraction.reading.formats.{module}"), function)
    formats, has_words = source.reading.report.formats, False
    for paragraph in reader(source, *arguments):
        if any(map(str.isalpha, paragraph.text)):
            if not has_words:
                formats[found.name], has_words = formats.get(found.name, 0) + 1, True
            yield paragraph
    if not has_words:
        where = "its text column" if found in (TABLE, XLSX, JSON) else "it"
        raise InputError(f"{source.label}: the file is empty, or has no words in {where}.")


def _read_archive(source: Source, members: Iterable[archives.Member]) -> Iterator[Paragraph]:
    """A file that can't be read is reported, and the rest load."""
    total, first_problem = 0, ""
    for open_member in members:
        before = total
        try:
            for paragraph in _read(open_member()):
                total += 1
                yield paragraph
        except PastLimit:
            raise
        except InputError as error:
            first_problem = first_problem or str(error)
            source.reading.report.note(f"{error} The text before that was kept." if total > before else str(error))
    if not total:
        raise InputError(f"{source.label}: the archive has no text that can be read. {first_problem}".strip())
