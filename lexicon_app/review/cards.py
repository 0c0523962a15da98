"""Making cards from the candidates of a project's current ranking."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import F, Q, QuerySet

from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import sql
from lexicon_app.review.abbreviations import abbreviating
from lexicon_app.review.faces import Card, place_of, rivals_of, weigh
from lexicon_app.review.models import PENDING, Candidate, Claim, Decision, Note, Ranking
from lexicon_app.review.reasons import in_words
from lexicon_app.review.sentences import SentenceReader, with_marks_swapped
from lexicon_app.review.tickets import Terms, Ticket
from lexicon_app.review.wordnet import LivingWordnet

#: A word has only a few candidates, so this many rows for each card hold enough words.
ROWS_PER_WORD = 5
SEARCHED_ROWS = 20_000


class Dealer:
    def __init__(self, project: Project, seen_by: int | None = None) -> None:
        """With `seen_by`, a user's id, cards give away no decision that waits for a second opinion."""
        self.project = project
        self.wordnet = LivingWordnet(project, seen_by)
        self.reader = SentenceReader(project)
        self._seen_by = seen_by
        self.refresh()

    def refresh(self) -> None:
        """Forget what was read, after a decision or a retraining."""
        self._ranking: list[Ranking | None] = []
        self._own: dict[str, list[Candidate]] = {}
        self._notes: dict[str, list[Note]] = defaultdict(list)

    @property
    def ranking(self) -> Ranking | None:
        if not self._ranking:
            self._ranking = [Ranking.objects.current(self.project)]
        return self._ranking[0]

    @property
    def candidates(self) -> QuerySet[Candidate]:
        return Candidate.objects.filter(ranking_id=self.ranking.pk) if self.ranking else Candidate.objects.none()

    def matching(self, search: str) -> QuerySet[Candidate]:
        """Candidates whose word starts with the text, or whose target is that word. Among the best, any that hold it.

        Only the last kind has to be searched for row by row.
        """
        if not search or not self.ranking:
            return self.candidates
        key, rows = word_key(search), self.candidates.order_by()
        heads = (self.candidates.filter(shelf=shelf).values_list("id", flat=True).first() for shelf in PENDING)
        first = min(filter(None, heads), default=0)
        best = Candidate.objects.filter(pk__range=(first, first + SEARCHED_ROWS)).order_by()
        found = (
            rows.filter(key__range=(key, f"{key}\U0010ffff"), key__startswith=key)
            .values("id")
            .union(
                rows.filter(target_synset__in=self.wordnet.senses(search)).values("id"),
                best.filter(Q(key__contains=key) | Q(target__icontains=search)).values("id"),
                all=True,
            )
        )
        # Adding 0 makes the database start from the ids that were found, and not from the ranking's index.
        return Candidate.objects.alias(own=F("ranking_id") + 0).filter(pk__in=found, own=self.ranking.pk)

    def top(
        self, shelf: str, count: int, *, order: str = "id", search: str = "", held: Collection[str] = ()
    ) -> list[Card]:
        """The best candidate of each of the best words on a shelf, apart from the words in `held`. It holds none."""
        self.refresh()
        queue = self.matching(search).filter(shelf=shelf).exclude(key__in=held).order_by(order)
        return [self.card_of(candidate) for candidate in self.fetch(best_of(queue, count))]

    def fetch(self, ids: dict[str, int]) -> list[Candidate]:
        """Candidates by word and id, with all that their cards need read in a few queries."""
        self.prepare(ids)
        found = [candidate for key, pk in ids.items() for candidate in self._own[key] if candidate.pk == pk]
        self.reader.prepare(citation for candidate in found for citation in candidate.citations)
        return found

    def prepare(self, keys: Collection[str]) -> None:
        if not (keys := [key for key in keys if key not in self._own]):
            return
        self._own |= {key: [] for key in keys}
        where = f"= %s AND key IN ({sql.slots(keys)})"
        if self.ranking:
            query = f"SELECT * FROM review_candidate WHERE ranking_id {where}"
            for candidate in sorted(Candidate.objects.raw(query, [self.ranking.pk, *keys]), key=lambda c: c.pk):
                self._own[candidate.key].append(candidate)
        notes = Note.objects.raw(f"SELECT * FROM review_note WHERE project_id {where}", [self.project.pk, *keys])
        for note in sorted(notes, key=lambda note: note.pk):
            self._notes[note.key].append(note)
        if self._seen_by is not None:
            query = "SELECT key FROM review_secondlook WHERE project_id = %s AND key IN %s AND state = 'waiting'"
            for (key,) in sql.rows(f"{query} AND first_user != %s", self.project.pk, keys, self._seen_by):
                self._notes[key] = []
                for candidate in self._own[key]:
                    candidate.shelf = candidate.queue

    def of_word(self, key: str) -> list[Candidate]:
        self.prepare([key])
        return self._own[key]

    def abbreviations_of(self, candidate: Candidate, source: str = "") -> list[Candidate]:
        """The proposals of its word's abbreviations. `source` is that word's key, if an editor changed it."""
        self.prepare(candidate.abbreviations)
        proposed = (each for key in candidate.abbreviations for each in self._own[key])
        return abbreviating(source or candidate.key, proposed)

    def card_of(self, candidate: Candidate, *, look: int | None = None) -> Card:
        return self._card(candidate, replace(Ticket.of(candidate), look=look))

    def card_for(self, claim: Claim, *, flag: int | None = None) -> Card:
        """The card for any claim. One that the ranker didn't propose has the word's sentences and no score."""
        terms = Terms.of(claim)._replace(probability=None)
        candidate = self._candidate_for(terms, terms.key, [])
        return self._card(candidate, replace(Ticket.of(candidate), flag=flag))

    def changed(self, ticket: Ticket, *, reverse: bool = False, **changes: Any) -> Card:
        """A card with another word, relation or target. It keeps its sentences if there are no better ones."""
        before, citations = ticket.shown, ticket.citations
        terms = before._replace(probability=None, **changes)
        if reverse:
            terms = terms._replace(word=before.target, target=before.word, target_synset="")
            citations = [with_marks_swapped(each) for each in citations if each[0] == "states"]
        elif word_key(terms.target) != word_key(before.target):
            citations = _as_uses(citations)
        # A corrected lemma keeps the proposals of the word that was dealt.
        source = terms.key if reverse or word_key(terms.target) == ticket.dealt.key else ticket.dealt.key
        candidate = self._candidate_for(terms, source, citations)
        fresh = Ticket.of(candidate)
        return self._card(candidate, replace(fresh, dealt=ticket.dealt, look=ticket.look, flag=ticket.flag), source)

    def decision_from(self, ticket: str | Ticket) -> Decision:
        """The unsaved decision that answers a card, with the sentences that the card showed."""
        ticket = Ticket.read(ticket, self.project) if isinstance(ticket, str) else ticket
        decision = Decision(
            project=self.project, token=uuid.UUID(ticket.token), votes=ticket.votes, **ticket.shown._asdict()
        )
        target = self.wordnet.resolve(decision.target, decision.target_synset)
        decision.target_synset = target.id if target else ""
        decision.evidence = self.reader.read(ticket.citations)
        decision.source = decision.evidence[0]["source"] if decision.evidence else ""
        if ticket.shown.key != ticket.dealt.key and ticket.dealt.probability is not None:
            decision.proposed_as = ticket.dealt.word
        return decision

    def _candidate_for(self, terms: Terms, source: str, citations: list[list[Any]]) -> Candidate:
        """A claim, with what the ranker said about it under the word `source`."""
        made, own = terms.as_candidate(), self.of_word(source)
        same_target = [candidate for candidate in own if candidate.has_target_of(made)]
        same = [candidate for candidate in same_target if candidate.relation == made.relation]
        made.citations = citations
        if own:
            like = (same or same_target or own)[0]
            made.frequency, made.term, made.variants = like.frequency, like.term, like.variants
            made.abbreviations = like.abbreviations
            if same_target:
                made.reasons = like.reasons
            if same:
                made.probability, made.shelf, made.citations = like.probability, like.shelf, like.citations
            made.citations = made.citations or _as_uses(like.citations)
        return made

    def _card(self, candidate: Candidate, ticket: Ticket, source: str = "") -> Card:
        wordnet = self.wordnet
        target = wordnet.resolve(candidate.target, candidate.target_synset) if candidate.target else None
        senses, likely_sense, objection = weigh(candidate, target, wordnet)
        abbreviations = self.abbreviations_of(candidate, source)
        ticket = ticket.bringing(abbreviations, self.project)
        return Card(
            candidate,
            ticket,
            ticket.signed(self.project),
            target,
            len({sense.synset for sense in wordnet.base.senses(candidate.target)} | {target.id}) if target else 0,
            in_words(candidate.reasons),
            self.reader.read(candidate.citations, located=True),
            place_of(candidate, target, wordnet),
            rivals_of(candidate, self.of_word(source or candidate.key), wordnet),
            senses,
            likely_sense,
            objection,
            self._notes[ticket.dealt.key],
            abbreviations,
        )


def best_of(queue: QuerySet[Candidate], count: int) -> dict[str, int]:
    """The first few words of an ordered queue, each with the id of its first candidate."""
    best: dict[str, int] = {}
    for key, pk in queue.values_list("key", "id")[: ROWS_PER_WORD * count]:
        if len(best) < count:
            best.setdefault(key, pk)
    return best


def _as_uses(citations: Sequence[Sequence[Any]]) -> list[list[Any]]:
    return [["uses", *numbers] for _, *numbers in citations]
