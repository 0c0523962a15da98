"""The face of a card: all that an editor needs to see to decide on one candidate."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.index import Synset
from lexicon_app.review import checks
from lexicon_app.review.models import RELATIONS, Candidate, Note, Shelf
from lexicon_app.review.sentences import Sentence
from lexicon_app.review.tickets import Terms, Ticket
from lexicon_app.review.wordnet import LivingWordnet

ANCESTORS_SHOWN = 4
CHILDREN_SHOWN = 10
RIVALS_SHOWN = 8
EXAMPLES_SHOWN = 4
DOUBTFUL_TERM = 0.5
RELATION_KEYS = {"hypernym": "k", "synonym": "y", "instance": "i"}
RIVAL_LABELS = {"hypernym": "kind of", "synonym": "same as", "instance": "instance of"}


class Choice(NamedTuple):
    """Another target for a card."""

    synset: Synset
    #: Empty to keep the card's.
    relation: str = ""
    label: str = ""
    percent: int | None = None

    @property
    def change(self) -> str:
        relation = {"relation": self.relation} if self.relation else {}
        return urlencode({"target": self.synset.lemma, "target_synset": self.synset.id, **relation})


class Setting(NamedTuple):
    """What tells one sense from another, beside its gloss."""

    ancestors: list[Synset]
    siblings: list[Synset]

    @classmethod
    def of(cls, synset: Synset, wordnet: LivingWordnet) -> Setting:
        ancestors = wordnet.path(synset, 2)
        family = wordnet.first_children(ancestors[-1].id, EXAMPLES_SHOWN + 1) if ancestors else []
        return cls(ancestors, [each for each in family if each.id != synset.id][:EXAMPLES_SHOWN])


class OwnSense(NamedTuple):
    """A sense that the card's word has already, and what linking it to the target would do."""

    synset: Synset
    setting: Setting
    objection: str
    redundant: list[str]


class Place(NamedTuple):
    ancestors: list[Choice]
    children: list[Choice]
    more_children: bool


@dataclass(frozen=True)
class Card:
    candidate: Candidate
    issued: Ticket
    #: `issued`, signed.
    ticket: str
    #: None if the target is a new word, or is still to be chosen.
    target: Synset | None
    target_senses: int
    reasons: list[str]
    sentences: list[Sentence]
    place: Place
    rivals: list[Choice]
    #: The word's senses, if the editor must say which one is meant.
    senses: list[OwnSense]
    likely_sense: str
    #: Why it can't be accepted in any sense.
    objection: str
    notes: list[Note]
    #: The proposals of the word's abbreviations. Accepting the card accepts those that are pending.
    abbreviations: list[Candidate]

    @property
    def key(self) -> str:
        """The word that the editor holds for this card."""
        return self.issued.dealt.key

    @property
    def stated(self) -> bool:
        return any(sentence["kind"] == "states" for sentence in self.sentences)

    @property
    def doubtful_term(self) -> bool:
        return self.candidate.term < DOUBTFUL_TERM

    @property
    def decided(self) -> bool:
        return self.candidate.shelf in (Shelf.ACCEPTED, Shelf.REJECTED)

    @property
    def other_words(self) -> list[str]:
        return [word for word in (self.target.words if self.target else ()) if word != self.candidate.target]

    @property
    def other_relations(self) -> list[tuple[str, str, str]]:
        return [(RELATION_KEYS[name], name, label) for name, label in RELATIONS if name != self.candidate.relation]


def place_of(candidate: Candidate, target: Synset | None, wordnet: LivingWordnet) -> Place:
    if target is None:
        return Place([], [], False)
    # The children that the evidence names come first.
    witnesses = {word for reason in candidate.reasons for word in reason["words"]}
    senses = (sense.synset for word in sorted(witnesses) for sense in wordnet.base.senses(word))
    named = wordnet.synsets([sense for sense in senses if target.id in wordnet.base.parents(sense)])
    children = list(
        (named | {each.id: each for each in wordnet.first_children(target.id, CHILDREN_SHOWN + 1)}).values()
    )
    upward = Relation.HYPERNYM if candidate.relation == Relation.SYNONYM else ""
    return Place(
        [Choice(synset, upward) for synset in wordnet.path(target, ANCESTORS_SHOWN) if synset.words],
        [Choice(synset) for synset in children[:CHILDREN_SHOWN]],
        len(children) > CHILDREN_SHOWN,
    )


def rivals_of(candidate: Candidate, own: list[Candidate], wordnet: LivingWordnet) -> list[Choice]:
    """`own` are the candidates of the same word."""
    rivals = []
    for rival in own:
        is_shown = rival.relation == candidate.relation and rival.has_target_of(candidate)
        if not is_shown and rival.shelf not in (Shelf.ACCEPTED, Shelf.REJECTED):
            synset = wordnet.base.synset(rival.target_synset) or Synset(rival.target_synset, ())
            label = RIVAL_LABELS[rival.relation] if rival.relation != candidate.relation else ""
            rivals.append(Choice(synset._replace(words=(rival.target,)), rival.relation, label, rival.percent))
    return rivals[:RIVALS_SHOWN]


def weigh(candidate: Candidate, target: Synset | None, wordnet: LivingWordnet) -> tuple[list[OwnSense], str, str]:
    """A card's `senses`, `likely_sense` and `objection`."""
    claim = Terms.of(candidate)._replace(target_synset=target.id if target else "").as_candidate()
    if claim.relation == Relation.SYNONYM or (target and target.instance):
        return [], "", _objection(claim, "", wordnet)
    senses = wordnet.senses(claim.word)
    if loose := wordnet.loose_sense(senses):
        return [], "", _objection(claim, loose, wordnet)
    own = []
    for synset in wordnet.synsets(senses).values():
        objection = _objection(claim, synset.id, wordnet)
        redundant = checks.made_redundant(synset.id, target.id, wordnet) if target and not objection else []
        own.append(OwnSense(synset, Setting.of(synset, wordnet), objection, redundant))
    # A missing link comes with a guess. A second parent for an editor's own word is a question.
    if not own or any(sense.startswith(MINTED) for sense in senses):
        return own, "", ""
    return own, (target and wordnet.nearest_sense(senses, target.id)) or checks.NEW_SENSE, ""


def _objection(claim: Candidate, sense: str, wordnet: LivingWordnet) -> str:
    try:
        if claim.relation == Relation.SYNONYM:
            checks.check_synonym(claim, wordnet)
        checks.check_parent(claim, wordnet)
        if sense:
            checks.check_link(claim, sense, wordnet)
    except InputError as error:
        return str(error)
    return ""
