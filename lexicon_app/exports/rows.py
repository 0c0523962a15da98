"""The rows of a file of decisions, as unsaved decisions."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from dateutil import parser

from extraction.errors import InputError
from extraction.reading.sheets import read_sheet
from extraction.wordnet.additions import Description, Reason, Relation
from lexicon_app.exports.formats import DECISION_HEADER
from lexicon_app.projects.models import Project
from lexicon_app.review.describing import MAX_LENGTH
from lexicon_app.review.models import Decision, Verdict

REQUIRED = {"hyponym", "hypernym", "verdict"}
VERDICTS = {"accept": Verdict.ACCEPT, "accepted": Verdict.ACCEPT, "reject": Verdict.REJECT, "rejected": Verdict.REJECT}
MAX_LEMMA_CHARACTERS = 200


class Row(NamedTuple):
    number: int
    cells: dict[str, str]

    def description(self, prefix: str) -> Description:
        return Description(self.cells.get(f"{prefix}definition", ""), self.cells.get(f"{prefix}example", ""))


def read_rows(path: Path, name: str) -> list[Row]:
    rows = read_sheet(path, name, lambda cells: _is_header(cells) or _is_decision(cells))
    if not rows:
        raise InputError(f"{name}: no row names the columns hyponym, hypernym and verdict. Add that header.")
    # Without a header, further columns are as likely to be someone's notes as ours.
    columns = list(map(_word, rows.pop(0)[1])) if _is_header(rows[0][1]) else DECISION_HEADER[:4]
    if repeated := [column for column in DECISION_HEADER if columns.count(column) > 1]:
        raise InputError(f"{name}: the header names the column {repeated[0]} twice. Remove one.")
    # A short row has the same columns as the others, so that it means the same.
    blank = dict.fromkeys(columns, "")
    found = (Row(number, blank | dict(zip(columns, cells, strict=False))) for number, cells in rows)
    # Files that were joined repeat their header.
    return [row for row in found if not all(row.cells[column].lower() == column for column in REQUIRED)]


def decision_in(row: Row, project: Project, editor: str) -> Decision:
    """Its relation is empty if the row states none. `editor` is for a file with no such column."""
    cells = row.cells
    for column in DECISION_HEADER:
        is_lemma = column in ("hyponym", "hypernym")
        if is_lemma and not cells[column]:
            raise InputError(f"the {column} is missing.")
        if len(cells.get(column, "")) > (most := MAX_LEMMA_CHARACTERS if is_lemma else MAX_LENGTH):
            raise InputError(f"the {column} is longer than {most:,} characters.")
    decision = Decision(
        project_id=project.pk,
        word=cells["hyponym"],
        target=cells["hypernym"],
        verdict=VERDICTS[_one_of(cells, "verdict", VERDICTS, None)],
        relation=_one_of(cells, "relation", list(Relation), ""),
        reason=_one_of(cells, "reason", list(Reason), ""),
        word_synset=cells.get("hyponym_synset", ""),
        target_synset=cells.get("hypernym_synset", ""),
        editor=cells.get("editor", editor),
        source=cells.get("source", ""),
        proposed_as=cells.get("proposed_as", ""),
        votes=[vote.strip() for vote in cells.get("votes", "").split(",") if vote.strip()],
    )
    if text := cells.get("probability"):
        decision.probability = _probability(text)
    if text := cells.get("decided_at"):
        decision.decided_at = _moment(text)
    return decision


def _word(cell: str) -> str:
    return re.sub(r"[ _-]+", "_", cell.lower())


def _is_header(cells: list[str]) -> bool:
    return set(map(_word, cells)) >= REQUIRED


def _is_decision(cells: list[str]) -> bool:
    return len(cells) >= len(REQUIRED) and cells[2].lower() in VERDICTS


def _one_of(cells: dict[str, str], column: str, options: Collection[str], default: str | None) -> str:
    value = cells.get(column, "").lower().replace("_", " ").replace("-", " ")
    if value in options or (not value and default is not None):
        return value
    raise InputError(f"the {column} is “{cells.get(column, '')}”, but must be one of: {', '.join(options)}.")


def _probability(text: str) -> float:
    if match := re.fullmatch(r"(\d*[.,]?\d+(?:[eE]-\d+)?) ?(%?)", text):
        value = float(match[1].replace(",", ".")) / (100 if match[2] else 1)
        if value <= 1:
            return value
    raise InputError(f"the probability is “{text}”, but must be a number from 0 to 1.")


def _moment(text: str) -> datetime:
    """In ISO 8601, or in any other form that can be read in only one way."""
    with suppress(ValueError, OverflowError):
        return _in_utc(datetime.fromisoformat(text))
    with suppress(ValueError, OverflowError):
        # A date that is ambiguous, or lacks a part, comes out in two ways.
        month_first = parser.parse(text, default=datetime(2000, 1, 1))
        if month_first == parser.parse(text, default=datetime(2001, 3, 3), dayfirst=not text[:4].isdecimal()):
            return _in_utc(month_first)
    raise InputError(f"decided_at is “{text}”, which is not a date, or could be two. Write it like 2026-03-31 14:05.")


def _in_utc(moment: datetime) -> datetime:
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(UTC)
