"""Parents for any word. A suggestion is an unsaved candidate, kept with the run that made it."""

import json
from collections.abc import Iterable
from pathlib import Path

from extraction.errors import InputError
from extraction.files import open_text
from extraction.reading.paragraphs import clean
from extraction.reading.sheets import read_sheet
from extraction.wordnet.index import word_key
from lexicon_app.review.models import Candidate
from lexicon_app.runs.models import Run

MAX_WORDS = 20_000
MAX_WORD_CHARACTERS = 100
HEADERS = {"word", "words", "term", "terms", "lemma", "lemmas", "hyponym"}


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
    if rows := read_sheet(path, name, lambda cells: any(cell.lower() in HEADERS for cell in cells), within_rows=5):
        column = next(place for place, cell in enumerate(rows[0][1]) if cell.lower() in HEADERS)
        return [cells[column] for _, cells in rows[1:] if len(cells) > column]
    with open_text(path, name) as file:
        lines = [line.strip(' \t\n,;"') for line in file]
    if any("\t" in line or ";" in line for line in lines):
        raise InputError(f"{name}: this has several columns. Head the one to look up with “word”.")
    return lines


def suggestions_of(run: Run) -> list[Candidate]:
    """Best first. A run that hasn't finished has none."""
    return (
        [Candidate(**row) for row in json.loads(run.suggestions_path.read_text())]
        if run.suggestions_path.exists()
        else []
    )
