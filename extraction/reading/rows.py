"""The rows of separated text and of workbooks, numbered as a spreadsheet numbers them."""

import csv
import warnings
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Any

from extraction.errors import InputError
from extraction.reading import limits
from extraction.reading.sources import Source

SEPARATORS = "\t,;|"
# Excel's last row.
MAX_WORKBOOK_ROWS = 2**20
Row = tuple[int, list[str]]

csv.field_size_limit(limits.LINE_CHARACTERS)


def separated_rows(lines: Iterable[str], separator: str, name: str, first: int = 1) -> Iterator[Row]:
    """Programs write tab-separated text with no quoting at all, so there a stray quotation mark is just text."""
    unread, again, taken = iter(lines), deque[str](), list[str]()

    def take() -> str | None:
        return again.popleft() if again else next(unread, None)

    def record(line: str | None) -> Iterator[str]:
        while line is not None:
            taken.append(line)
            yield f"{line}\n"
            line = take()

    for number, line in enumerate(iter(take, None), first):
        if '"' not in line:
            yield number, line.split(separator)
            continue
        taken.clear()
        try:
            cells = next(csv.reader(record(line), delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            cells = line.split(separator) if separator == "\t" else _loosely(line, separator)
            if not cells:
                raise InputError(f"{name}, row {number}: a quotation mark opens a cell and none closes it.") from error
        yield number, cells


def _loosely(line: str, separator: str) -> list[str]:
    """A line with something after a closing quotation mark, most often a space. Nothing if a quotation stays open."""
    cells = next(csv.reader([f"{line}\n"], delimiter=separator, skipinitialspace=True))
    return [] if cells[-1].endswith("\n") else cells


@contextmanager
def open_workbook(source: Source, archive: zipfile.ZipFile) -> Iterator[dict[str, Iterator[Row]]]:
    """The rows of each sheet that isn't hidden. A formula gives the value that was saved with it."""
    import openpyxl

    size = sum(entry.file_size for entry in archive.infolist())
    if size > limits.WORKBOOK_BYTES:
        raise InputError(f"{source.label}: it unpacks to more than {limits.WORKBOOK_BYTES:,} bytes. Save it as CSV.")
    source.reading.count_bytes(size)
    # It warns of every style and extension that it doesn't know.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _workbook_damage_named(source):
        workbook = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True, keep_links=False)  # type: ignore[arg-type]
    with closing(workbook):
        yield {sheet.title: _rows(source, sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"}


def _rows(source: Source, sheet: Any) -> Iterator[Row]:
    # Some programs save a wrong size, which would hide rows.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=True)
    for number in range(1, MAX_WORKBOOK_ROWS + 1):
        with _workbook_damage_named(source):
            row = next(rows, None)
        if number % 1000 == 0:
            source.reading.tell_progress()
        if row is None:
            return
        yield number, [_text(value) for value in row]


def _text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, datetime):
        return value.isoformat(" ")
    return "" if value is None else unescape(str(value))


@contextmanager
def _workbook_damage_named(source: Source) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InputError(f"{source.label}: this workbook is damaged. Open it and save it again.") from error
