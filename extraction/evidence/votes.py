"""The interface between the methods and the ranker: each method takes a `Context` and returns `Votes`."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import polars as pl

from extraction.analysis.language import Language
from extraction.arrays import Flags, Matrix, matrix
from extraction.evidence.gathering import Evidence
from extraction.memo import Memo
from extraction.progress import Progress
from extraction.vectors.space import Space
from extraction.wordnet.vocabulary import Vocabulary


class Role(Enum):
    """What the words that a method finds are, to the word that is being placed."""

    HYPERNYM = auto()
    SYNONYM = auto()
    NEIGHBOUR = auto()


@dataclass(frozen=True)
class Votes:
    """`weights` has a row for each word that is being placed, and a column for each word that the method found."""

    name: str
    role: Role
    weights: Matrix
    #: How far one full vote can be trusted where there are too few known words to learn it.
    trust: float = 0.0
    #: The columns are synsets, not words.
    for_synsets: bool = False
    #: The vectors by which the words were found, if any. The ranker compares them with each target's.
    space: Space | None = None


@dataclass(frozen=True)
class Context:
    evidence: Evidence
    vocabulary: Vocabulary
    language: Language
    #: The words to place: new ones, and known ones that the ranker learns from.
    wanted: Flags
    #: 1 where an editor said that the row's word is not a kind of the column's.
    wrong: Matrix
    memo: Memo
    #: Where the encoder's vectors for a wordnet are kept.
    vector_cache: Path | None
    progress: Progress
    #: A method that has to do without something says so here.
    notices: list[str]

    def weights(self, pairs: pl.DataFrame) -> Matrix:
        """A matrix from the columns word, other and weight. A word never votes for itself."""
        pairs = pairs.filter(pl.Series(self.wanted[pairs["word"].to_numpy()]), pl.col("word") != pl.col("other"))
        size = len(self.vocabulary)
        return matrix(pairs["word"], pairs["other"], pairs["weight"], (size, size))
