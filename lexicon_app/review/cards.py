"""Cards: all that an editor needs to see to decide on one candidate."""

import uuid
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlencode

from django.core import signing
from django.db.models import Q
from django.urls import reverse

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.index import Synset, word_key
from lexicon_app.projects.models import Project
from lexicon_app.review.models import RELATIONS, UNDECIDED, Candidate, Claim, Decision, Ranking, Shelf
from lexicon_app.review.reasons import in_words
from lexicon_app.review.sentences import Sentence, SentenceReader
from lexicon_app.review.services import NEW_SENSE
from lexicon_app.review.wordnet import LivingWordnet

ANCESTORS_SHOWN = 4
CHILDREN_SHOWN = 10
DOUBTFUL_TERM = 0.5
RELATION_KEYS = {"hypernym": "k", "synonym": "y", "instance": "i"}
RIVAL_LABELS = {"hypernym": "kind of", "synonym": "same as", "instance": "instance of"}
TICKET_FIELDS = ["word", "relation", "target", "target_synset", "probability"]


@dataclass(frozen=True)
class Choice:
    """Another card for the same word."""

    url: str
    synset: Synset
    label: str = ""
    percent: int | None = None


@dataclass(frozen=True)
class Card:
    candidate: Candidate
    #: What the editor was shown, signed, so that it can be decided even if retraining has replaced the candidate.
    ticket: str
    #: None if the target is a new word.
    target: Synset | None
    reasons: list[str]
    sentences: list[Sentence]
    ancestors: list[Choice]
    children: list[Choice]
    more_children: int
    rivals: list[Choice]
    other_relations: list[tuple[str, str, str]]
    #: The senses that the word has, each with its parent, if the editor must say which one is meant.
    senses: list[tuple[Synset, Synset | None]]
    likely_sense: str

    @property
    def stated(self) -> bool:
        return any(sentence["kind"] == "states" for sentence in self.sentences)

    @property
    def doubtful_term(self) -> bool:
        return self.candidate.term < DOUBTFUL_TERM

    @property
    def other_words(self) -> list[str]:
        return [word for word in (self.target.words if self.target else ()) if word != self.candidate.target]


class Dealer:
    """Deals the cards of a project's current ranking."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.wordnet = LivingWordnet(project)
        self._reader = SentenceReader(project)
        self._url = reverse("card", args=[project.slug])
        self._candidates = Candidate.objects.none()
        self.refresh()

    def refresh(self) -> None:
        self.ranking = Ranking.objects.current(self.project)
        if self.ranking:
            self._candidates = self.ranking.candidates.all()

    def top(
        self, shelf: str, count: int, *, order: str = "id", search: str = "", held: Collection[str] = ()
    ) -> list[Card]:
        """The best candidate of each of the best words on a shelf, apart from the words that the editor holds."""
        queue = self._candidates.filter(shelf=shelf).exclude(key__in=held).filter(matching(search)).order_by(order)
        best: dict[str, Candidate] = {}
        # A word has only a few candidates, so this many rows hold enough words.
        for candidate in queue[: 5 * count]:
            best.setdefault(candidate.key, candidate)
        return [self.card_of(candidate) for candidate in list(best.values())[:count]]

    def card_of(self, candidate: Candidate) -> Card:
        return self._card(candidate, self._of_word(candidate.key))

    def card_for(self, claim: Claim) -> Card:
        """The card for any claim. One that the ranker didn't propose has the word's sentences and no score."""
        own = self._of_word(word_key(claim.word))
        same_target = [c for c in own if c.has_target_of(claim)]
        for candidate in same_target:
            if candidate.relation == claim.relation:
                return self._card(candidate, own)
        made = Candidate(
            word=claim.word,
            key=word_key(claim.word),
            relation=claim.relation,
            target=claim.target,
            target_synset=claim.target_synset,
        )
        if own:
            like = (same_target or own)[0]
            made.frequency, made.term, made.reasons = like.frequency, like.term, like.reasons if same_target else []
            made.citations = [["uses", *citation[1:]] for citation in like.citations]
        return self._card(made, own)

    def choice(self, claim: Claim, synset: Synset, label: str = "", percent: int | None = None) -> Choice:
        query = {"word": claim.word, "relation": claim.relation, "target": synset.lemma, "target_synset": synset.id}
        return Choice(f"{self._url}?{urlencode(query)}", synset, label, percent)

    def decision_from(self, ticket: str) -> Decision:
        """The unsaved decision that answers a card, with the sentences that the card showed."""
        try:
            token, citations, *values = signing.loads(ticket, salt=self._salt)
        except signing.BadSignature as error:
            raise InputError("This card is out of date. Reload the page.") from error
        decision = Decision(project=self.project, token=token, **dict(zip(TICKET_FIELDS, values, strict=True)))
        target = self.wordnet.resolve(decision.target, decision.target_synset)
        decision.target_synset = target.id if target else ""
        decision.evidence = self._reader.read(citations)
        decision.source = decision.evidence[0]["source"] if decision.evidence else ""
        return decision

    @property
    def _salt(self) -> str:
        return f"card {self.project.pk}"

    def _of_word(self, key: str) -> list[Candidate]:
        return sorted(self._candidates.filter(key=key).order_by(), key=lambda candidate: candidate.pk)

    def _card(self, candidate: Candidate, own: list[Candidate]) -> Card:
        wordnet = self.wordnet
        target = wordnet.resolve(candidate.target, candidate.target_synset)
        reasons = in_words(candidate.reasons)
        # The children that the evidence names come first.
        witnesses = {word for reason in candidate.reasons for word in reason["words"]}
        children = sorted(
            wordnet.children(target.id) if target else [], key=lambda child: witnesses.isdisjoint(child.words)
        )
        below = Candidate(
            word=candidate.word,
            relation=Relation.HYPERNYM if candidate.relation == Relation.SYNONYM else candidate.relation,
        )
        rivals = [
            self.choice(
                rival,
                self._shown_as(rival),
                RIVAL_LABELS[rival.relation] * (rival.relation != candidate.relation),
                rival.percent,
            )
            for rival in own
            if rival.pk != candidate.pk and rival.shelf in (*UNDECIDED, Shelf.CLOSED)
        ]
        named = (target or Synset("", ()))._replace(words=(candidate.target,))
        other_relations = [
            (RELATION_KEYS[relation], label, self.choice(Candidate(word=candidate.word, relation=relation), named).url)
            for relation, label in RELATIONS
            if relation != candidate.relation
        ]
        ticket = [uuid.uuid4().hex, candidate.citations, *(getattr(candidate, field) for field in TICKET_FIELDS)]
        senses, likely_sense = self._senses(candidate, target)
        return Card(
            candidate,
            signing.dumps(ticket, salt=self._salt),
            target,
            reasons,
            self._reader.read(candidate.citations),
            ancestors=[
                self.choice(below, synset)
                for synset in (wordnet.path(target, ANCESTORS_SHOWN) if target else [])
                if synset.words
            ],
            children=[self.choice(candidate, synset) for synset in children[:CHILDREN_SHOWN]],
            more_children=max(0, len(children) - CHILDREN_SHOWN),
            rivals=rivals[:8],
            other_relations=other_relations,
            senses=senses,
            likely_sense=likely_sense,
        )

    def _shown_as(self, candidate: Candidate) -> Synset:
        synset = self.wordnet.base.synset(candidate.target_synset) or Synset(candidate.target_synset, ())
        return synset._replace(words=(candidate.target,))

    def _senses(self, candidate: Candidate, target: Synset | None) -> tuple[list[tuple[Synset, Synset | None]], str]:
        wordnet = self.wordnet
        senses = [] if candidate.relation == Relation.SYNONYM else wordnet.senses(candidate.word)
        if not senses or wordnet.loose_sense(senses):
            return [], ""
        described = [
            (synset, next(iter(wordnet.path(synset, 1)), None)) for synset in filter(None, map(wordnet.synset, senses))
        ]
        # A missing link comes with a guess. A second parent for an editor's own word is a question.
        if any(sense.startswith(MINTED) for sense in senses):
            return described, ""
        return described, (target and wordnet.nearest_sense(senses, target.id)) or NEW_SENSE


def matching(search: str) -> Q:
    """Candidates or decisions whose word or target holds the text."""
    return Q(key__contains=word_key(search)) | Q(target__icontains=search) if search else Q()
