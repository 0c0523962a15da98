"""What editors have decided, in the form that ranking and export take."""

import re
from dataclasses import dataclass
from enum import StrEnum

# No WN-LMF id can hold a colon, so a minted id never collides with one of the base wordnet's.
MINTED = "new:"
MINTED_ID = re.compile(f"{MINTED}[0-9a-f]{{12}}")


class Relation(StrEnum):
    HYPERNYM = "hypernym"
    INSTANCE = "instance"
    SYNONYM = "synonym"


class Queue(StrEnum):
    WORDS = "words"
    SYNONYMS = "synonyms"
    LINKS = "links"
    NAMES = "names"


class Reason(StrEnum):
    WRONG = "wrong"
    WRONG_SENSE = "wrong sense"
    TOO_GENERAL = "too general"
    REDUNDANT = "redundant"
    NOT_A_TERM = "not a term"
    OUT_OF_SCOPE = "out of scope"


#: These reject the word itself, whatever it was proposed under.
ABOUT_THE_WORD = [Reason.NOT_A_TERM, Reason.OUT_OF_SCOPE]


@dataclass(frozen=True)
class Addition:
    """An accepted relation. For a synonym, `word_synset` and `target_synset` are the same."""

    word: str
    word_synset: str
    relation: str
    target: str
    target_synset: str
    probability: float | None = None
    editor: str = ""
    date: str = ""
    source: str = ""


@dataclass(frozen=True)
class Rejection:
    """A rejected relation. `target_synset` is empty if the target was a new word, or no sense was named."""

    word: str
    relation: str
    target: str
    target_synset: str
    reason: str


@dataclass(frozen=True)
class Description:
    """What an editor wrote or confirmed for a new synset."""

    definition: str = ""
    example: str = ""
