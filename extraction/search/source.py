"""The interface of a search source."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Snippet(NamedTuple):
    text: str
    #: A URL, or a place in a corpus.
    source: str


class Source(Protocol):
    def search(self, phrases: Sequence[str], limit: int) -> list[Snippet]:
        """Up to `limit` snippets from texts that hold every one of the phrases."""
        ...


def quoted(phrases: Sequence[str]) -> str:
    """The query that all three sources read as "each of these phrases". No operator in a phrase survives it."""
    plain = ("".join(" " if c in '"\\*?~:!<>' else c for c in phrase).split() for phrase in phrases)
    return " ".join(f'"{" ".join(words)}"' for words in plain if any(map(str.isalnum, "".join(words))))
