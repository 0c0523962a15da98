"""Which column of a table holds the text."""

import re
from collections.abc import Iterator, Sequence

from extraction.errors import InputError
from extraction.reading.paragraphs import Document, Paragraph, clean
from extraction.reading.sources import Source
from extraction.reading.wrapping import unwrap

SAMPLE_ROWS = 200
TEXT_NAMES = {"text", "tekst", "texto", "texte", "fulltext", "content", "body", "sentence", "paragraph"}
TITLE_NAMES = {"title", "titel", "título", "titre"}
PROSE_WORDS = 3
# Unless it has a telling name, a column must hold this share of the table's prose to be chosen unasked.
CLEAR_SHARE = 0.75


def name_key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", clean(name).lower())


def names_text(source: Source, names: Sequence[str]) -> bool:
    """Whether one of these is the column that the user asked for or, if they didn't, has a telling name."""
    asked = name_key(source.reading.column)
    wanted = {asked} if asked and not asked.isdigit() else TEXT_NAMES
    return any(name_key(name) in wanted for name in names)


def choose_column(source: Source, names: Sequence[str], sample: Sequence[Sequence[str]]) -> int:
    report, asked = source.reading.report, source.reading.column.strip()
    shown = [clean(name)[:100] or str(place) for place, name in enumerate(names, 1)]
    keys = list(map(name_key, shown))
    cells = [[row[place] for row in sample if place < len(row) and row[place].strip()] for place in range(len(names))]
    if not asked:
        chosen = _likeliest(keys, cells)
    elif name_key(asked) in keys:
        chosen = keys.index(name_key(asked))
    else:
        chosen = int(asked) - 1 if asked in map(str, range(1, len(names) + 1)) else None
    choices = [name for name, filled in zip(shown, cells, strict=True) if filled]
    if not report.column:
        report.columns, report.column = choices, "" if chosen is None else shown[chosen]
    if chosen is None:
        cause = f"it has no column “{asked}”" if asked else "it isn't clear which column holds the text"
        raise InputError(f"{source.label}: {cause}. Choose one of: {', '.join(choices[:30])}.")
    return chosen


def _likeliest(keys: Sequence[str], cells: Sequence[Sequence[str]]) -> int | None:
    words = [sum(any(map(str.isalpha, word)) for cell in column for word in cell.split()) for column in cells]
    prose = {place: count for place, count in enumerate(words) if count and count >= PROSE_WORDS * len(cells[place])}
    worded = [place for place, count in enumerate(words) if count]
    # A column called "sentence" may well hold the sentence's number.
    named = [
        place
        for place in worded
        if keys[place] in TEXT_NAMES and (place in prose or keys[place] == "text" or not prose)
    ]
    if len(named) == 1 or len(worded) <= 1:
        return (named or worded or [0])[0]
    return next((place for place, count in prose.items() if count >= CLEAR_SHARE * sum(prose.values())), None)


def title_column(names: Sequence[str], chosen: int) -> int | None:
    return next((place for place, name in enumerate(names) if place != chosen and name_key(name) in TITLE_NAMES), None)


def cell_paragraphs(place: int, cell: str, document: Document) -> Iterator[Paragraph]:
    lines = cell.splitlines()
    texts = lines if len(lines) < 2 else (text for _, text in unwrap([lines]))
    return (Paragraph(place, clean(text), document) for text in texts)
