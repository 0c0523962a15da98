"""What accepted relations add to a wordnet, in no format yet: words, synsets and links."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extraction.wordnet.additions import MINTED, Addition, Description, Relation
from extraction.wordnet.index import WordnetIndex, word_key


@dataclass(frozen=True)
class Header:
    """What an export says about itself."""

    id: str
    version: str
    label: str
    language: str
    license: str
    email: str
    url: str = ""


class NewSense(NamedTuple):
    lemma: str
    synset: str
    cause: Addition


class Growth:
    def __init__(
        self, index: WordnetIndex, additions: Sequence[Addition], descriptions: Mapping[str, Description]
    ) -> None:
        self.index = index
        self.descriptions = descriptions
        self.senses: list[NewSense] = []
        #: The lemmas that each synset gains.
        self.lemmas: dict[str, list[str]] = {}
        #: By (child, parent).
        self.links: dict[tuple[str, str], Addition] = {}
        for addition in additions:
            if addition.target_synset.startswith(MINTED):
                self._join(addition.target, addition.target_synset, addition)
            self._join(addition.word, addition.word_synset, addition)
            if addition.relation != Relation.SYNONYM:
                self.links.setdefault((addition.word_synset, addition.target_synset), addition)

    @property
    def minted(self) -> list[str]:
        return [synset for synset in self.lemmas if synset.startswith(MINTED)]

    def description(self, synset: str) -> Description:
        return self.descriptions.get(synset, Description())

    def name(self, synset: str) -> str:
        """A lemma to call a synset by."""
        if known := self.index.synset(synset):
            return known.lemma
        return self.lemmas.get(synset, [synset])[0]

    def _join(self, lemma: str, synset: str, cause: Addition) -> None:
        """Make the lemma a member of the synset, unless it is one."""
        if word_key(lemma) in map(word_key, self.lemmas.get(synset, ())):
            return
        if synset.startswith(MINTED) or all(sense.synset != synset for sense in self.index.senses(lemma)):
            self.lemmas.setdefault(synset, []).append(lemma)
            self.senses.append(NewSense(lemma, synset, cause))


def serial(synset: str) -> str:
    """Twelve hexadecimal digits that stand for a synset in every export."""
    if synset.startswith(MINTED):
        return synset.removeprefix(MINTED)
    return hashlib.sha256(synset.encode()).hexdigest()[:12]


def published_synsets(index: WordnetIndex) -> dict[str, str]:
    """The id of each minted synset that has come back in the wordnet, through an export of ours."""
    rows = index.rows("SELECT id FROM synset WHERE id GLOB ?", f"*-s.{'[0-9a-f]' * 12}-n")
    return {MINTED + synset[-14:-2]: synset for (synset,) in rows}
