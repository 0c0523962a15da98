"""Working out what a file of decisions would store. It takes no lock, so editors go on meanwhile."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, MINTED_ID, Description, Relation
from extraction.wordnet.growth import published_synsets
from extraction.wordnet.index import word_key
from lexicon_app.exports.rows import Row, decision_in
from lexicon_app.projects.models import Project
from lexicon_app.review import checks
from lexicon_app.review.ledger import Ledger
from lexicon_app.review.models import Decision, Ranking, Undo, Verdict
from lexicon_app.review.sql import in_batches


@dataclass
class Report:
    stored: int = 0
    unchanged: int = 0
    #: The new synsets that gained a definition or an example.
    described: int = 0
    #: What was assumed where a row left something open, and what was left as it is.
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        texts = f" Described {self.described:,} new synset{'s' * (self.described != 1)}." if self.described else ""
        repeats = f" {self.unchanged:,} changed nothing, being in the project already." if self.unchanged else ""
        return f"Imported {self.stored:,} decision{'s' * (self.stored != 1)}.{repeats}{texts}"


class Plan:
    def __init__(self, project: Project, rows: Sequence[Row], name: str, editor: str) -> None:
        self.project, self.editor = project, editor
        self._began = timezone.now()
        self._last_decision = project.decisions.aggregate(last=Max("id"))["last"] or 0
        self._last_undo = Undo.objects.aggregate(last=Max("id"))["last"] or 0
        self.ledger = Ledger(project)
        for decision in project.decisions.standing().filter(id__lte=self._last_decision).defer("evidence", "votes"):
            self.ledger.count(decision)
        wordings = project.wordings.values_list("synset", "definition", "example")
        self.stored_descriptions = {synset: Description(*text) for synset, *text in wordings}
        self._published = published_synsets(self.ledger.base)
        self._proposals = _proposals(project, rows)
        self._keys: set[str] = set()
        self.decisions: list[Decision] = []
        self.descriptions: dict[str, Description] = {}
        self.report = Report()
        for row in rows:
            try:
                self._take(row)
            except InputError as error:
                raise InputError(f"{name}, row {row.number}: {error} Nothing was imported.") from error
        self.report.stored, self.report.described = len(self.decisions), len(self.descriptions)

    def still_holds(self) -> bool:
        """Under the project's lock: whether what others have done meanwhile has no bearing on it."""
        project = self.project
        if not Project.objects.filter(pk=project.pk, index_name=project.index_name).exists():
            return False
        reworded = project.wordings.filter(changed_at__gte=self._began).values_list("synset", flat=True)
        if self.descriptions.keys() & set(reworded):
            return False
        meanwhile = project.decisions.filter(Q(id__gt=self._last_decision) | Q(undo__id__gt=self._last_undo))
        for decision in meanwhile.exclude(verdict=Verdict.SKIP):
            minted_target = decision.target_synset.startswith(MINTED)
            if decision.key in self._keys or (minted_target and decision.target_key in self._keys):
                return False
        try:
            for decision in project.decisions.standing().filter(id__gt=self._last_decision):
                self.ledger.decide(copy(decision))
        except InputError:
            return False
        return True

    def _take(self, row: Row) -> None:
        decision = decision_in(row, self.project, self.editor)
        decision.word_synset = self._synset(decision.word_synset, "hyponym_synset")
        decision.target_synset = self._synset(decision.target_synset, "hypernym_synset")
        self._keys |= {word_key(decision.word), word_key(decision.target)}
        if "hyponym_synset" not in row.cells:
            self._follow_the_queue(decision)
        decision.relation = decision.relation or Relation.HYPERNYM
        # In a row that someone typed, a synset that lacks the word is more likely a slip.
        if row.cells.get("decided_at") and self.ledger.admit(decision):
            self._note(row, f"“{decision.word}” was not a word of {decision.word_synset}, and has joined it.")
        try:
            self._decide(decision, row)
            self.decisions.append(decision)
        except checks.AlreadySo:
            self.report.unchanged += 1
            decision.word_synset = decision.word_synset or self._sense_under(decision)
        if decision.verdict == Verdict.ACCEPT:
            self._describe(decision.word_synset, row.description(""), row)
            self._describe(decision.target_synset, row.description("hypernym_"), row)

    def _synset(self, synset: str, column: str) -> str:
        if MINTED_ID.fullmatch(synset):
            return self._published.get(synset, synset)
        if synset and not self.ledger.base.synset(synset):
            raise InputError(f"the {column} {synset} is not a noun synset of this project's wordnet.")
        return synset

    def _follow_the_queue(self, decision: Decision) -> None:
        """Where a short row is silent, it means what the queue proposed for the pair."""
        if not (proposals := self._proposals.get(word_key(decision.word))):
            return
        senses = [decision.target_synset] if decision.target_synset else self.ledger.senses(decision.target)
        relations = [decision.relation] if decision.relation else [Relation.HYPERNYM, Relation.INSTANCE]
        for _, word, relation, target, synset, probability in sorted(proposals):
            if relation in relations and (
                synset in senses if synset else word_key(target) == word_key(decision.target)
            ):
                decision.word, decision.relation = word, relation
                decision.target = decision.target if senses else target
                decision.probability = probability if decision.probability is None else decision.probability
                if decision.verdict == Verdict.ACCEPT:
                    decision.target_synset = synset or decision.target_synset
                return

    def _decide(self, decision: Decision, row: Row) -> None:
        try:
            self.ledger.decide(decision)
        except checks.WhichSense:
            nearest = self.ledger.nearest_sense(self.ledger.senses(decision.word), decision.target_synset)
            decision.word_synset = nearest or checks.NEW_SENSE
            self.ledger.decide(decision)
            meaning = f"its sense {nearest}, the nearest to “{decision.target}”" if nearest else "a new sense"
            self._note(row, f"“{decision.word}” was in the wordnet already, and was taken to mean {meaning}.")

    def _sense_under(self, decision: Decision) -> str:
        links = self.ledger.links_from(self.ledger.senses(decision.word))
        return next((sense for sense, parent in links if parent == decision.target_synset), "")

    def _describe(self, synset: str, given: Description, row: Row) -> None:
        """A file fills in what is blank. It may be older than the project's own text, so it replaces none."""
        if given == Description():
            return
        if not synset.startswith(MINTED) or not self.ledger.synset(synset):
            self._note(
                row, "only a synset that this project added takes a definition or example, so that was left out."
            )
            return
        had = self.descriptions.get(synset) or self.stored_descriptions.get(synset, Description())
        merged = Description(had.definition or given.definition, had.example or given.example)
        if merged != had:
            self.descriptions[synset] = merged
        if given.definition not in ("", merged.definition) or given.example not in ("", merged.example):
            self._note(row, "the synset has another definition or example already, which was kept.")

    def _note(self, row: Row, text: str) -> None:
        self.report.notes.append(f"Row {row.number}: {text}")


def _proposals(project: Project, rows: Sequence[Row]) -> dict[str, list[Any]]:
    """The candidates of the words in short rows, by key."""
    proposals = defaultdict(list)
    if ranking := Ranking.objects.current(project):
        fields = ["key", "id", "word", "relation", "target", "target_synset", "probability"]
        for keys in in_batches(word_key(row.cells["hyponym"]) for row in rows if "hyponym_synset" not in row.cells):
            for key, *proposal in ranking.candidates.filter(key__in=keys).order_by().values_list(*fields):
                proposals[key].append(proposal)
    return proposals
