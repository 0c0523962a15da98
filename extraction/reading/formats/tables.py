"""CSV, TSV and XLSX: the text of one column."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from extraction.errors import InputError
from extraction.reading.columns import SAMPLE_ROWS, cell_paragraphs, choose_column, names_text, title_column
from extraction.reading.paragraphs import Document, Paragraph, lines_of
from extraction.reading.rows import SEPARATORS, Row, open_workbook, separated_rows
from extraction.reading.sources import Source

TITLE_ROWS = 30
LABEL = re.compile(r"(?=.*[^\W\d])(?!.*[;|])(?:\S{1,40} ){0,3}\S{0,40}(?<![.!?])")


def read_separated(source: Source) -> Iterator[Paragraph]:
    separator = _separator(source)
    with source.text() as file:
        rows = _filled(separated_rows(lines_of(file, source.label), separator, source.label))
        yield from _read_table(source, list(islice(rows, SAMPLE_ROWS)), rows, Document(source.label, "row"), separator)


def read_workbook(source: Source, archive: zipfile.ZipFile) -> Iterator[Paragraph]:
    """Every sheet that has the text column by name, or else every sheet."""
    document = Document(source.label, "row")
    with open_workbook(source, archive) as sheets:
        tops = {title: top for title, rows in sheets.items() if (top := list(islice(_filled(rows), SAMPLE_ROWS)))}
        named = [title for title, top in tops.items() if any(names_text(source, row) for _, row in top[:TITLE_ROWS])]
        for title, top in tops.items():
            if named and title not in named:
                source.reading.report.note(f"{source.label}: the sheet “{title}” has no such text column.")
            else:
                own = document.titled(title) if len(tops) > 1 else document
                yield from _read_table(source, top, _filled(sheets[title]), own, "")


def _read_table(
    source: Source, top: list[Row], rest: Iterator[Row], document: Document, separator: str
) -> Iterator[Paragraph]:
    if not top:
        return
    header = _header(source, top)
    top, names = (top, []) if header is None else (top[header + 1 :], top[header][1])
    width = max([len(names), *(len(row) for _, row in top)])
    chosen = choose_column(source, names + [""] * (width - len(names)), [row for _, row in top])
    title = title_column(names, chosen)
    for number, row in chain(top, rest):
        if chosen >= len(row) or row == names:
            continue
        text = row[chosen]
        if separator and chosen < len(names) and any(map(str.strip, row[len(names) :])):
            if chosen < len(names) - 1:
                source.reading.report.note(
                    f"{document.cite(number)}: it has more cells than the header. Put its text in quotation marks."
                )
                continue
            # The separator stood in the text, unquoted.
            text = separator.join(row[chosen:]).rstrip(separator)
        own = document.titled(row[title]) if title is not None and title < len(row) else document
        yield from cell_paragraphs(number, text, own)


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(str.strip, row[1])))


def _header(source: Source, top: Sequence[Row]) -> int | None:
    """Which row names the columns, if any does. Rows above it are a title."""
    filled = [[cell.strip() for cell in row if cell.strip()] for _, row in top]
    labelled = [n for n, cells in enumerate(filled[:TITLE_ROWS]) if all(map(LABEL.fullmatch, cells))]
    usual = _usual([len(cells) for cells in filled])
    for number, cells in enumerate(filled[:TITLE_ROWS]):
        if names_text(source, cells) and (number in labelled or (source.reading.column and len(cells) >= usual)):
            return number
    # A row of data may be as short as a header, so only a title may stand above one with no telling name.
    first = next((n for n, cells in enumerate(filled) if len(cells) >= usual), 0)
    return first if first in labelled and usual > 1 else None


def _usual(counts: Sequence[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)


def _separator(source: Source) -> str:
    """The one that gives a header or, failing that, rows of one width. A single column reads well with tabs."""
    lines = source.sample.split("\n")
    merits = {}
    for separator in SEPARATORS:
        top: list[Row] = []
        with suppress(InputError):
            top.extend(islice(_filled(separated_rows(lines, separator, source.label)), SAMPLE_ROWS))
        header = _header(source, top) if top else None
        widths = [len(row) for _, row in top[header or 0 :]]
        evenness = widths.count(_usual(widths)) / len(widths) if widths else 0
        # In prose, a space follows every comma.
        is_prose = separator != "\t" and all(cell.startswith(" ") for _, row in top for cell in row[1:])
        if header is not None and (evenness >= (0.9 if is_prose else 0.6) or names_text(source, top[header][1])):
            merits[separator] = (2 + (widths[0] > 1), evenness)
        elif _usual(widths) > 1 and evenness >= 0.6 and not is_prose:
            merits[separator] = (1, evenness)
    return max(merits, key=merits.__getitem__, default="\t")
