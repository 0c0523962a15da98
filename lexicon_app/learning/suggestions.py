"""Parents for any word. A suggestion is an unsaved candidate, kept with the run that made it."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from extraction.errors import InputError
from extraction.reading.columns import name_key
from extraction.reading.paragraphs import clean
from extraction.reading.rows import Row
from extraction.reading.sheets import read_sheet
from extraction.wordnet.index import word_key
from lexicon_app.review.models import Candidate
from lexicon_app.runs.models import Run

MAX_WORDS = 20_000
MAX_WORD_CHARACTERS = 100
# Of several such columns, the first named here is taken.
HEADERS = ["hyponym", "lemma", "lemmas", "headword", "term", "terms", "word", "words"]
TITLE_ROWS = 10


def distinct_words(words: Iterable[str]) -> list[str]:
    found = {word_key(word): word for word in reversed([clean(word) for word in words]) if word}
    if not found:
        raise InputError("Give at least one word.")
    if len(found) > MAX_WORDS:
        raise InputError(f"That is {len(found):,} words. Look up at most {MAX_WORDS:,} at a time.")
    if long := [word for word in found.values() if len(word) > MAX_WORD_CHARACTERS]:
        raise InputError(
            f"“{long[0][:40]}…” is longer than {MAX_WORD_CHARACTERS} characters. Give one word or term a line."
        )
    return list(reversed(found.values()))


def read_word_list(path: Path, name: str) -> list[str]:
    """One word a line, or a table with a column that is headed "word", "term" or "lemma"."""
    rows = read_sheet(path, name, _is_header, within_rows=TITLE_ROWS)
    if rows and rows[0][0] > 1 and sum(map(bool, rows[0][1])) == 1:
        above = [(number, cells) for number, cells in _all_rows(path, name) if number < rows[0][0]]
        # "word" and "term" are words too, and may simply stand in the list.
        if above and not _is_title(above, rows[0][0]):
            rows = []
    return _headed_words(rows, name) if rows else _bare_words(_all_rows(path, name), name)


def _is_header(cells: list[str]) -> bool:
    return any(name_key(cell) in HEADERS for cell in cells)


def _all_rows(path: Path, name: str) -> list[Row]:
    return read_sheet(path, name, any, within_rows=MAX_WORDS)


def _is_title(rows: list[Row], next_row: int) -> bool:
    words = [len(" ".join(cells).split()) for _, cells in rows]
    is_set_apart = next_row > rows[-1][0] + 1
    return min(words) > 2 or (is_set_apart and (len(rows) == 1 or max(words) > 2))


def _headed_words(rows: list[Row], name: str) -> list[str]:
    header = rows[0][1]
    keys = [name_key(cell) for cell in header]
    column = keys.index(next(key for key in HEADERS if key in keys))
    if rows[-1][1][0] in ("Total", "TOTAL") and len(header) > 1:
        rows = rows[:-1]
    return _checked(
        [(number, cells[column]) for number, cells in rows if cells != header and len(cells) > column], name
    )


def _bare_words(rows: list[Row], name: str) -> list[str]:
    words = []
    for number, cells in rows:
        filled = [cell for part in cells for cell in re.split("[,;]", part) if cell.strip()]
        if len(filled) > 1:
            raise InputError(
                f"{name}, row {number}: this has several words or columns. "
                "Give one word a line, or head the column to look up with “word”."
            )
        words += [(number, cell.strip(' "')) for cell in filled]
    return _checked(words, name)


def _checked(words: list[tuple[int, str]], name: str) -> list[str]:
    for number, word in words:
        if len(word) > MAX_WORD_CHARACTERS:
            raise InputError(f"{name}, row {number}: “{word[:40]}…” is longer than {MAX_WORD_CHARACTERS} characters.")
    return [word for _, word in words if word]


def suggestions_of(run: Run) -> list[Candidate]:
    """Best first. A run that hasn't finished has none."""
    rows = json.loads(run.suggestions_path.read_text()) if run.suggestions_path.exists() else []
    for row in rows:
        # Look-ups in the first format have it under this name.
        row["probability"] = row.pop("chance", row["probability"])
    return [Candidate(**row) for row in rows]
