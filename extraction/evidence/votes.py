"""The interface between the methods and the ranker: each method takes a `Context` and returns `Votes`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

import polars as pl

from extraction.analysis.language import Language
from extraction.analysis.terms import key_of
from extraction.arrays import Flags, Matrix, matrix
from extraction.evidence.findings import Findings
from extraction.evidence.gathering import Evidence
from extraction.evidence.options import Options
from extraction.evidence.pair_patterns import PairPatterns
from extraction.memo import Memo
from extraction.progress import Progress
from extraction.vectors.space import Space
from extraction.wordnet.additions import Addition, Rejection
from extraction.wordnet.index import WordnetIndex
from extraction.wordnet.taxonomy import Taxonomy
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
    #: Its weight among one method's votes, when that method is evaluated alone.
    trust: float = 0.0
    #: The columns are synsets, not words.
    for_synsets: bool = False
    #: The vectors by which the words were found, if any. The ranker compares them with each target's.
    space: Space | None = None
    #: False if another vote has added it up already, and it only comes along to be shown on the card.
    counts: bool = True
    #: The method's own sentences: word, other, and either the columns of a `Citation`, or source and pieces.
    sentences: pl.DataFrame | None = None


@dataclass(frozen=True)
class Material:
    """All that a ranking is made from."""

    evidence: Evidence
    index: WordnetIndex
    language: Language
    additions: Sequence[Addition] = ()
    rejections: Sequence[Rejection] = ()
    #: Names from `METHODS`. With none, the default ones.
    methods: Sequence[str] = ()
    options: Options = field(default_factory=Options)
    #: For the lexical and dependency methods, by name.
    pair_patterns: Mapping[str, PairPatterns] = field(default_factory=dict)
    #: For the methods that search.
    findings: Findings = field(default_factory=Findings.none)
    #: A folder for slow work that depends only on this evidence and the base wordnet.
    memo_folder: Path | None = None
    #: A folder for the encoder's vectors of the base wordnet.
    vector_cache: Path | None = None

    def vocabulary(self, asked: Sequence[str] = (), hidden: Collection[str] = ()) -> Vocabulary:
        """The words of the corpus, the wordnet and the findings, and any others `asked`. `hidden` are not known."""
        found = self.findings.pairs
        taxonomy = Taxonomy(self.index, self.additions, hidden)
        return Vocabulary(self.evidence.terms, taxonomy, [*asked, *found["word"], *found["other"]])


@dataclass(frozen=True)
class Context:
    material: Material
    vocabulary: Vocabulary
    #: The words to place: new ones, and known ones that may lack a link.
    wanted: Flags
    #: Those, and any others that will be in the queue and so need a vector.
    listed: Flags
    #: 1 where an editor said that the row's word is not a kind of the column's.
    wrong: Matrix
    memo: Memo
    progress: Progress
    #: A method that has to do without something says so here.
    notices: list[str]

    @property
    def evidence(self) -> Evidence:
        return self.material.evidence

    @property
    def language(self) -> Language:
        return self.material.language

    @cached_property
    def spelled_out(self) -> pl.Series:
        """Each word's key, or its long form's if it is a new abbreviation."""
        keys, defined = self.vocabulary.words["key"], self.evidence.long_forms()
        defined = defined.filter(~self.vocabulary.established[defined["word"].to_numpy()])
        return keys.clone().scatter(defined["word"], keys.gather(defined["other"]))

    def found(self, vote: str) -> pl.DataFrame:
        """A searching method's findings, with their words as numbers."""
        rows = self.material.findings.pairs.filter(vote=vote)
        return rows.with_columns(self.vocabulary.number(key_of(pl.col("word", "other"))))

    def weights(self, pairs: pl.DataFrame) -> Matrix:
        """A matrix from the columns word, other and weight. A word never votes for itself."""
        pairs = pairs.filter(pl.Series(self.wanted[pairs["word"].to_numpy()]), pl.col("word") != pl.col("other"))
        size = len(self.vocabulary)
        return matrix(pairs["word"], pairs["other"], pairs["weight"], (size, size))
