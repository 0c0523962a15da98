"""An editor's deck: which cards come next, given those in their hand and in their colleagues'."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.db.models import F, QuerySet

from extraction.wordnet.additions import Relation
from lexicon_app.review import holds, sql
from lexicon_app.review.branches import pending_on
from lexicon_app.review.cards import Dealer, best_of
from lexicon_app.review.faces import Card
from lexicon_app.review.models import PENDING, UNDECIDED, Branch, Candidate, NewSynset, Shelf
from lexicon_app.review.tickets import Terms

DECK_SIZE = 8
#: How often to try again when colleagues take the same words in the same moment.
ATTEMPTS = 25
LARGE_BRANCH = 3000
HEAD_DEPTHS = (300, 3000)
ATTACH, FLAGGED, SECOND = "attach", "flagged", "second"
ERRANDS = {ATTACH: "To attach", FLAGGED: "Flagged for you", SECOND: "Second opinions"}
MOST_COUNTED = 999
COUNT_ERRANDS = f"""
SELECT
    (SELECT count(*) FROM (
        SELECT 1 FROM review_newsynset WHERE project_id = %s AND attached = %s LIMIT {MOST_COUNTED + 1}) a),
    (SELECT count(*) FROM review_note WHERE flagged_for_id = %s AND raised = %s AND project_id = %s),
    (SELECT count(*) FROM (
        SELECT 1 FROM review_secondlook WHERE project_id = %s AND state = 'waiting' AND first_user != %s
        LIMIT {MOST_COUNTED + 1}) s)
"""
#: For each word that may be dealt, how to make its card.
Offers = dict[str, Callable[[], Card]]


class Scope(NamedTuple):
    """Which cards an editor asks for."""

    queue: str = ""
    q: str = ""
    order: str = "id"
    #: A synset. The cards come from every queue, and have their target at or below it.
    branch: str = ""


class Tab(NamedTuple):
    queue: str
    label: str
    size: str


@dataclass
class Deck:
    dealer: Dealer
    user_id: int
    scope: Scope
    #: A viewer's deck keeps no card from anyone.
    holding: bool = True

    def __post_init__(self) -> None:
        if not self.scope.queue and not self.scope.branch:
            filled = (shelf for shelf, size in (self.dealer.ranking.queues if self.dealer.ranking else []) if size)
            self.scope = self.scope._replace(queue=next(filled, Shelf.WORDS).value)
        project = self.dealer.project.pk
        row = sql.rows(COUNT_ERRANDS, project, False, self.user_id, True, project, project, self.user_id)[0]
        self._errands = dict(zip(ERRANDS, row, strict=True))

    def tabs(self) -> list[Tab]:
        queues = self.dealer.ranking.queues if self.dealer.ranking else []
        return [Tab(shelf.value, shelf.label, f"{size:,}") for shelf, size in queues] + [
            Tab(name, ERRANDS[name], str(size) if size <= MOST_COUNTED else f"{MOST_COUNTED}+")
            for name, size in self._errands.items()
            if size or name == self.scope.queue
        ]

    def top_up(
        self, held: Collection[str], *, passed: Collection[str] = (), done: Collection[str] = ()
    ) -> tuple[list[Card], set[str]]:
        """New cards, and the held words that have gone to a colleague meanwhile.

        `passed` words are not to be dealt now, and `done` ones need no longer be held.
        """
        project = self.dealer.project
        cards: list[Card] = []
        lost: set[str] = set()
        renewing, barred = set(held), {*held, *passed}
        for _ in range(ATTEMPTS):
            barred |= holds.held_by_others(project, self.user_id) if self.holding else set()
            offers = self._offers(DECK_SIZE - len(held) - len(cards), barred)
            got = wanted = {*offers, *renewing}
            if self.holding:
                got = holds.take(project=project, user_id=self.user_id, keys=wanted, letting_go=done)
            self.dealer.prepare(got - renewing)
            cards += [make() for key, make in offers.items() if key in got]
            lost |= renewing - got
            if offers.keys() <= got:
                break
            renewing, done, barred = set(), (), barred | wanted
        return cards, lost

    def _offers(self, count: int, barred: set[str]) -> Offers:
        """Second opinions are mixed into their queue unmarked. Skipped cards come back when it has no others."""
        scope = self.scope
        sources: list[Callable[[int, set[str]], Offers]]
        if scope.branch:
            sources = [self._on_branch]
        elif scope.queue in ERRANDS:
            sources = [{ATTACH: self._loose, FLAGGED: self._flagged, SECOND: self._looks}[scope.queue]]
        else:
            sources = [self._looks] if self._errands[SECOND] and self.holding else []
            sources.append(partial(self._shelved, shelf=scope.queue))
            if scope.queue != Shelf.SKIPPED:
                sources.append(partial(self._shelved, shelf=Shelf.SKIPPED, queue=scope.queue))
        offers: Offers = {}
        for source in sources:
            if len(offers) < count:
                offers |= source(count - len(offers), barred | offers.keys())
        return offers

    def _shelved(self, count: int, barred: set[str], **where: str) -> Offers:
        queue = self.dealer.matching(self.scope.q).filter(**where).exclude(key__in=barred)
        return self._by_id(best_of(queue.order_by(self.scope.order), count))

    def _on_branch(self, count: int, barred: set[str]) -> Offers:
        ranking = self.dealer.ranking
        if not ranking or not (branch := ranking.branches.filter(synset=self.scope.branch).first()):
            return {}
        queue = self.dealer.matching(self.scope.q).exclude(key__in=barred)
        # A large branch has too many candidates to sort, and enough of them near the head of the queues.
        for depth in HEAD_DEPTHS if pending_on(ranking, [branch.synset])[branch.synset] > LARGE_BRANCH else ():
            if len(best := self._near_head(queue, depth, branch, count)) == count:
                return self._by_id(best)
        below = ranking.branches.filter(place__range=(branch.place, branch.last), pending__gt=0).values("synset")
        queue = queue.filter(shelf__in=PENDING, target_synset__in=below)
        # Adding 0 keeps the database from walking a whole queue in order, in search of a small branch.
        return self._by_id(best_of(queue.order_by(F(self.scope.order) + 0), count))

    def _near_head(self, queue: QuerySet[Candidate], depth: int, branch: Branch, count: int) -> dict[str, int]:
        """A branch's best words, among those that come before any queue has given `depth` candidates."""
        ordered = queue.order_by(self.scope.order).values_list(self.scope.order, "key", "pk", "target_synset")
        heads = [list(ordered.filter(shelf=shelf)[:depth]) for shelf in PENDING]
        end = min((head[-1][0] for head in heads if len(head) == depth), default=math.inf)
        rows = sorted(row for head in heads for row in head if row[0] <= end)
        query = "SELECT synset, place FROM review_branch WHERE ranking_id = %s AND synset IN %s"
        batches = sql.in_batches(synset for *_, synset in rows)
        places = dict(found for batch in batches for found in sql.rows(query, branch.ranking_id, batch))
        best: dict[str, int] = {}
        for _, key, pk, synset in rows:
            if len(best) < count and branch.place <= places.get(synset, -1) <= branch.last:
                best.setdefault(key, pk)
        return best

    def _by_id(self, ids: dict[str, int]) -> Offers:
        """A retraining may take a candidate away at any moment, so the rows are read before the words are held."""
        return {each.key: partial(self.dealer.card_of, each) for each in self.dealer.fetch(ids)}

    def _looks(self, count: int, barred: set[str]) -> Offers:
        looks = self.dealer.project.looks.open_to(self.user_id)
        if self.scope.queue != SECOND:
            looks = looks.filter(queue=self.scope.queue)
        return {
            look.key: partial(self.dealer.card_of, Candidate(**look.card), look=look.pk)
            for look in looks.filter(key__contains=self.scope.q.lower()).exclude(key__in=barred).order_by("id")[:count]
        }

    def _flagged(self, count: int, barred: set[str]) -> Offers:
        flags = self.dealer.project.notes.filter(flagged_for=self.user_id, raised=True).exclude(key__in=barred)
        return {note.key: partial(self.dealer.card_for, note, flag=note.pk) for note in flags.order_by("id")[:count]}

    def _loose(self, count: int, barred: set[str]) -> Offers:
        loose = self.dealer.project.new_synsets.filter(attached__in=[False], key__contains=self.scope.q.lower())
        return {new.key: partial(self._attach, new) for new in loose.exclude(key__in=barred).order_by("id")[:count]}

    def _attach(self, new: NewSynset) -> Card:
        for candidate in self.dealer.of_word(new.key):
            if candidate.shelf in UNDECIDED and candidate.relation == Relation.HYPERNYM:
                return self.dealer.card_of(candidate)
        return self.dealer.card_for(Terms(new.lemma, Relation.HYPERNYM, "", "").as_candidate())
