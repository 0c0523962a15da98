"""Sheets that are safe to open in a spreadsheet, and reading them back as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Protocol

from extraction.errors import InputError
from extraction.reading import limits
from extraction.reading.archives import is_zip
from extraction.reading.formats import XLSX, format_of_package, refuse_other_files
from extraction.reading.paragraphs import clean, lines_of
from extraction.reading.rows import SEPARATORS, Row, open_workbook, separated_rows
from extraction.reading.sources import Source, open_source

# A spreadsheet would run a cell that starts like this. An apostrophe in front makes it text.
FORMULA = re.compile(r"'*[=+\-@]")
# Excel's note of the separator, and the fence around a table that was copied from Markdown.
NOT_A_ROW = re.compile(r'"?sep=.?"?|```\w*')
StartsTable = Callable[[list[str]], bool]


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write_sheet(
    file: Writable, header: Sequence[str], rows: Iterable[Sequence[object]], *, separator: str = "\t"
) -> None:
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row] for row in rows
    )


def read_sheet(path: Path, name: str, starts_table: StartsTable, within_rows: int = 100) -> list[Row]:
    """The rows that are not empty, with their numbers, from the first that `starts_table`. Any above it are a title.

    The file is an XLSX workbook, or text with any usual separator. There are no rows if none starts the table.
    """
    with open_source(path, name) as source:
        refuse_other_files(source)
        if is_zip(source):
            return _read_workbook(source, starts_table, within_rows)
        return _read_text(source, starts_table, within_rows)


def _read_text(source: Source, starts_table: StartsTable, within_rows: int) -> list[Row]:
    name = source.label
    if not source.sample.strip():
        raise InputError(f"{name}: the file is empty.")
    with source.text() as file:
        lines = ("" if NOT_A_ROW.fullmatch(line) else line for line in lines_of(file, name))
        top = list(islice(lines, within_rows))
        for start, line in enumerate(top):
            for separator in _likeliest_first(line):
                first = None
                with suppress(InputError):
                    first = next(separated_rows(top[start:], separator, name))
                if first and starts_table(_cells(first[1])):
                    return _kept(separated_rows(chain(top[start:], lines), separator, name, start + 1), name)
    return []


def _likeliest_first(line: str) -> list[str]:
    """A separator that the line lacks would make one cell of it."""
    unquoted = re.sub(r'"[^"]*"', "", line)
    return sorted(SEPARATORS, key=lambda separator: separator not in unquoted)


def _read_workbook(source: Source, starts_table: StartsTable, within_rows: int) -> list[Row]:
    with source.zip() as archive:
        if format_of_package(source, archive) != XLSX:
            raise InputError(f"{source.label}: this is not a spreadsheet. Give an XLSX, CSV or TSV file.")
        tables = {}
        with open_workbook(source, archive) as sheets:
            for title, rows in sheets.items():
                if first := next((row for row in islice(rows, within_rows) if starts_table(_cells(row[1]))), None):
                    tables[title] = _kept(chain([first], rows), source.label)
    filled = [title for title, rows in tables.items() if len(rows) > 1] or list(tables)[:1]
    if len(filled) > 1:
        raise InputError(f"{source.label}: the sheets “{filled[0]}” and “{filled[1]}” both hold a table. Keep one.")
    return tables[filled[0]] if filled else []


def _kept(rows: Iterator[Row], name: str) -> list[Row]:
    kept, size = list[Row](), 0
    for number, row in rows:
        size += sum(map(len, row)) + len(row)
        if size > limits.SHEET_CHARACTERS:
            raise InputError(f"{name}: it has more than {limits.SHEET_CHARACTERS:,} characters. Split it.")
        if len(kept) > limits.SHEET_ROWS:
            raise InputError(f"{name}: it has more than {limits.SHEET_ROWS:,} rows. Split it.")
        if any(row) and any(cells := _cells(row)):
            kept.append((number, cells))
    return kept


def _cells(row: list[str]) -> list[str]:
    return [cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell for cell in map(clean, row)]
