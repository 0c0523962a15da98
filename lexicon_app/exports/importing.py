"""Reading the decisions format. A file is applied whole or not at all."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from django.db import transaction

from extraction.errors import InputError
from extraction.reading.sheets import read_sheet
from extraction.wordnet.additions import MINTED, Reason, Relation
from extraction.wordnet.index import word_key
from lexicon_app.exports.formats import DECISION_COLUMNS
from lexicon_app.projects.models import Project
from lexicon_app.review import services
from lexicon_app.review.models import Candidate, Decision, Standing, Verdict
from lexicon_app.review.wordnet import LivingWordnet

REQUIRED = ["hyponym", "hypernym", "verdict"]
VERDICTS = {"accept": Verdict.ACCEPT, "accepted": Verdict.ACCEPT, "reject": Verdict.REJECT, "rejected": Verdict.REJECT}
MAX_LEMMA_CHARACTERS = 200


@dataclass
class Report:
    stored: int = 0
    unchanged: int = 0
    #: What was assumed where a row left the word's sense open.
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        repeats = f" {self.unchanged:,} changed nothing, being in the project already." if self.unchanged else ""
        return f"Imported {self.stored:,} decision{'s' * (self.stored != 1)}.{repeats}"


def import_decisions(*, project: Project, path: Path, name: str, editor: str = "") -> Report:
    """`editor` is credited with the rows that name no editor of their own."""
    rows = read_sheet(path, name, lambda cells: _is_header(cells) or _is_decision(cells))
    if not rows:
        raise InputError(f"{name}: no row names the columns hyponym, hypernym and verdict. Add that header.")
    columns = list(map(_word, rows.pop(0)[1])) if _is_header(rows[0][1]) else list(DECISION_COLUMNS)
    if repeated := [column for column in DECISION_COLUMNS if columns.count(column) > 1]:
        raise InputError(f"{name}: the header names the column {repeated[0]} twice. Remove one.")
    report, wordnet = Report(), LivingWordnet(project)
    with transaction.atomic():
        for number, cells in rows:
            if _is_header(cells):
                continue
            try:
                decision = _read_row(project, dict(zip(columns, cells, strict=False)), wordnet, editor)
                if note := _store(decision, wordnet):
                    report.notes.append(f"Row {number}: {note}")
                report.stored += 1
            except services.AlreadySo:
                report.unchanged += 1
            except InputError as error:
                raise InputError(f"{name}, row {number}: {error} Nothing was imported.") from error
    return report


def _word(cell: str) -> str:
    return re.sub(r"[ _-]+", "_", cell.lower())


def _is_header(cells: list[str]) -> bool:
    return set(REQUIRED) <= set(map(_word, cells))


def _is_decision(cells: list[str]) -> bool:
    return len(cells) >= len(REQUIRED) and cells[2].lower() in VERDICTS


def _one_of(row: dict[str, str], column: str, options: Collection[str], default: str | None) -> str:
    value = _word(row.get(column, "")).replace("_", " ")
    if value in options or (not value and default is not None):
        return value or default or ""
    raise InputError(f"the {column} is “{row.get(column, '')}”, but must be one of: {', '.join(options)}.")


def _read_row(project: Project, row: dict[str, str], wordnet: LivingWordnet, editor: str) -> Decision:
    for column in ("hyponym", "hypernym"):
        if not 0 < len(row.get(column, "")) <= MAX_LEMMA_CHARACTERS:
            raise InputError(f"the {column} is missing, or longer than {MAX_LEMMA_CHARACTERS} characters.")
    for column in ("hyponym_synset", "hypernym_synset"):
        synset = row.get(column, "")
        if synset and not re.fullmatch(f"{MINTED}[0-9a-f]{{12}}", synset) and not wordnet.base.synset(synset):
            raise InputError(f"the {column} {synset} is not a noun synset of this project's wordnet.")
    decision = Decision(
        project=project,
        word=row["hyponym"],
        target=row["hypernym"],
        verdict=VERDICTS[_one_of(row, "verdict", VERDICTS, None)],
        relation=_one_of(row, "relation", list(Relation), ""),
        reason=_one_of(row, "reason", list(Reason), ""),
        word_synset=row.get("hyponym_synset", ""),
        target_synset=row.get("hypernym_synset", ""),
        editor=row.get("editor", editor),
        source=row.get("source", ""),
    )
    _read_numbers(decision, row)
    _fill_in(decision, wordnet, from_queue="hyponym_synset" not in row)
    return decision


def _read_numbers(decision: Decision, row: dict[str, str]) -> None:
    if text := row.get("probability"):
        if not re.fullmatch(r"0?[.,]\d+|0|1([.,]0*)?|\d(\.\d+)?[eE]-\d+", text):
            raise InputError(f"the probability is “{text}”, but must be a number from 0 to 1.")
        decision.probability = float(text.replace(",", "."))
    if text := row.get("decided_at"):
        try:
            moment = datetime.fromisoformat(text)
        except ValueError as error:
            raise InputError(f"decided_at is “{text}”, but must be written like 2026-03-31 14:05:00.") from error
        decision.decided_at = moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _fill_in(decision: Decision, wordnet: LivingWordnet, *, from_queue: bool) -> None:
    """Where a short row is silent, it means what the queue proposed for the pair, or else the target's first sense."""
    senses = [decision.target_synset] if decision.target_synset else wordnet.senses(decision.target)
    proposed = Candidate.objects.filter(
        ranking__project=decision.project, ranking__standing=Standing.CURRENT, key=word_key(decision.word)
    )
    relations = [decision.relation] if decision.relation else [Relation.HYPERNYM, Relation.INSTANCE]
    for candidate in sorted(proposed.order_by() if from_queue else [], key=lambda candidate: candidate.pk):
        same = (
            candidate.target_synset in senses
            if candidate.target_synset
            else word_key(candidate.target) == word_key(decision.target)
        )
        if same and candidate.relation in relations:
            decision.word, decision.target, decision.relation = (
                candidate.word,
                decision.target if senses else candidate.target,
                candidate.relation,
            )
            decision.probability = decision.probability or candidate.probability
            senses = [candidate.target_synset] if candidate.target_synset else senses
            break
    decision.relation = decision.relation or Relation.HYPERNYM
    if decision.verdict == Verdict.ACCEPT and senses:
        decision.target_synset = senses[0]


def _store(decision: Decision, wordnet: LivingWordnet) -> str:
    """Store a decision, and say what had to be assumed about the word's sense."""
    try:
        services.decide(decision, wordnet)
    except services.WhichSense:
        nearest = wordnet.nearest_sense(wordnet.senses(decision.word), decision.target_synset)
        decision.word_synset = nearest or services.NEW_SENSE
        services.decide(decision, wordnet)
        meaning = f"its sense {nearest}, the nearest to “{decision.target}”" if nearest else "a new sense"
        return f"“{decision.word}” was in the wordnet already, and was taken to mean {meaning}."
    return ""
