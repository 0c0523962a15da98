"""Editors' decisions in the ranker's numbering."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from extraction.arrays import Flags, Matrix, matrix
from extraction.ranking.targets import Targets
from extraction.wordnet.additions import Addition, Reason, Rejection, Relation
from extraction.wordnet.index import word_key
from extraction.wordnet.vocabulary import Vocabulary

ACCEPTED = "accepted"
# Models learn from a sample of this many decisions with each outcome, so a rare one is never forgotten.
LESSONS_PER_OUTCOME = 5000
# The sample always has this many of the latest. More would bias it, since editors work down the queue.
LATEST_LESSONS = 250


class Verdicts:
    """`table` has a row for each decision on a word of the corpus: word, other, synset, relation, outcome.

    `other` is the target's word and `synset` its synset; either may be null. `outcome` is a `Reason`, or ACCEPTED.
    """

    def __init__(self, additions: Sequence[Addition], rejections: Sequence[Rejection], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        outcomes: list[tuple[Addition | Rejection, str]] = [(addition, ACCEPTED) for addition in additions]
        outcomes += [(rejection, rejection.reason) for rejection in rejections]
        rows = [(word_key(d.word), word_key(d.target), d.target_synset, str(d.relation), str(o)) for d, o in outcomes]
        self._written = pl.DataFrame(
            rows, dict.fromkeys(["word", "other", "synset", "relation", "outcome"], pl.String), orient="row"
        )
        self.table = self._written.with_columns(
            vocabulary.number(pl.col("word")),
            vocabulary.number(pl.col("other")),
            vocabulary.taxonomy.number(pl.col("synset")),
        ).drop_nulls("word")

    def words(self, *outcomes: str) -> Flags:
        """Which words have a decision with one of these outcomes, or with any."""
        chosen = self.table.filter(pl.col("outcome").is_in(outcomes)) if outcomes else self.table
        return np.bincount(chosen["word"], minlength=len(self._vocabulary)) > 0

    def target_words(self) -> Flags:
        """The words that decisions name as targets without a synset."""
        others = self.table.filter(pl.col("synset").is_null())["other"].drop_nulls()
        return np.bincount(others, minlength=len(self._vocabulary)) > 0

    @cached_property
    def lessons(self) -> Flags:
        """The words whose decisions are learned from."""
        older = pl.int_range(pl.len()).reverse() >= LATEST_LESSONS
        place = (older * (1 + pl.col("word").hash() // 2)).rank("ordinal").over("outcome")
        return np.bincount(self.table.filter(place <= LESSONS_PER_OUTCOME)["word"], minlength=len(self._vocabulary)) > 0

    def share_learned(self, *outcomes: str) -> float:
        words = self.table.filter(pl.col("outcome").is_in(outcomes))["word"].to_numpy()
        return float(self.lessons[words].mean()) if len(words) else 1.0

    def portable(self) -> pl.DataFrame:
        """Each decision's `key` and the rest of its `claim`, which don't depend on any numbering."""
        return self._written.select(key="word", claim=pl.concat_str(pl.exclude("word"), separator="\t"))

    @cached_property
    def wrong(self) -> Matrix:
        """Word by word: 1 where an editor said that the first is not a kind of the second, in any sense."""
        pairs = self.table.filter(pl.col("outcome") == Reason.WRONG, pl.col("relation") != Relation.SYNONYM).drop_nulls(
            "other"
        )
        return matrix(pairs["word"], pairs["other"], 1, (len(self._vocabulary),) * 2)

    def pairs(self, targets: Targets) -> pl.DataFrame:
        """The decisions as word, target, relation, outcome. One that names no synset holds for each of the target's."""
        senses = targets.senses.tocoo()
        every_sense = pl.DataFrame({"other": senses.row, "target": senses.col}).cast(pl.Int32)
        named = self.table.drop_nulls("synset").with_columns(target="synset")
        unnamed = self.table.filter(pl.col("synset").is_null()).join(
            every_sense, on="other", maintain_order="left_right"
        )
        return (
            pl.concat([named, unnamed])
            .drop("other", "synset")
            .unique(["word", "target", "relation"], keep="first", maintain_order=True)
        )
