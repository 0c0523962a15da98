"""A ticket is what a card showed, signed. With it a card can be changed or decided after its candidate is gone."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from django.core import signing

from extraction.errors import InputError
from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review.models import PENDING, Candidate, Claim


class Terms(NamedTuple):
    """A claim's fields."""

    word: str
    relation: str
    target: str
    target_synset: str
    probability: float | None = None

    @classmethod
    def of(cls, claim: Claim) -> Self:
        return cls(*(getattr(claim, name) for name in cls._fields))

    @property
    def key(self) -> str:
        return word_key(self.word)

    def as_candidate(self) -> Candidate:
        return Candidate(key=self.key, **self._asdict())


@dataclass(frozen=True)
class Ticket:
    shown: Terms
    #: What the card said when it was dealt, before the editor changed anything.
    dealt: Terms
    citations: list[list[Any]]
    votes: list[str]
    #: The id of the second look, or of the flag, that the card was dealt for.
    look: int | None = None
    flag: int | None = None
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    #: The signed tickets of the abbreviations that the card named. Accepting it accepts them.
    abbreviations: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, candidate: Candidate) -> Self:
        terms = Terms.of(candidate)
        return cls(terms, terms, candidate.citations, sorted({reason["vote"] for reason in candidate.reasons}))

    def bringing(self, abbreviations: Iterable[Candidate], project: Project) -> Self:
        pending = (each for each in abbreviations if each.shelf in PENDING)
        return replace(self, abbreviations=[self.of(each).signed(project) for each in pending])

    def signed(self, project: Project) -> str:
        return signing.dumps(list(vars(self).values()), salt=f"card {project.pk}")

    @classmethod
    def read(cls, signed: str, project: Project) -> Self:
        try:
            shown, dealt, *rest = signing.loads(signed, salt=f"card {project.pk}")
        except signing.BadSignature as error:
            raise InputError("This card is out of date. Reload the page.") from error
        return cls(Terms(*shown), Terms(*dealt), *rest)
