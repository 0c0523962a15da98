"""Tab-separated files that are safe to open in a spreadsheet, and reading them back as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Protocol

from extraction.errors import InputError
from extraction.files import open_text
from extraction.reading.paragraphs import clean

# A spreadsheet would run a cell that starts like this. An apostrophe in front makes it text.
FORMULA = re.compile(r"'*[=+\-@]")
SEPARATORS = "\t,;|"
MAX_CHARACTERS = 200_000_000


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write_sheet(file: Writable, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(header)
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row] for row in rows
    )


def read_sheet(
    path: Path, name: str, starts_table: Callable[[list[str]], bool], within_rows: int = 100
) -> list[tuple[int, list[str]]]:
    """The rows that are not empty, with their numbers, from the first that `starts_table`. Any above it are a title."""
    with open_text(path, name) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{name}: the file has more than {MAX_CHARACTERS:,} characters. Split it.")
    if not text.strip():
        raise InputError(f"{name}: the file is empty.")
    lines = [f"{line}\n" for line in text.split("\n")]
    for start in range(min(len(lines), within_rows)):
        for separator in SEPARATORS:
            reader = csv.reader(islice(lines, start, None), delimiter=separator, skipinitialspace=True)
            try:
                if starts_table(first := _cells(next(reader, []))):
                    rows = [(start + 1, first), *((start + reader.line_num, _cells(row)) for row in reader)]
                    return [(number, cells) for number, cells in rows if any(cells)]
            except csv.Error as error:
                raise InputError(
                    f"{name}, row {start + reader.line_num}: {error}. Is a quotation mark missing?"
                ) from error
    return []


def _cells(row: list[str]) -> list[str]:
    return [cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell for cell in map(clean, row)]
