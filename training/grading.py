"""How right each target is for a word whose place in a complete wordnet is known."""

import numpy as np
import polars as pl

from extraction.arrays import Flags, Ints, Matrix, cells, matrix
from extraction.ranking.proposals import NEAR_DESCENDANTS
from extraction.ranking.ranker import Grade
from extraction.ranking.targets import Targets
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import TOP_SHARE

UNGRADED = -1


class Grader:
    """`targets` come from a wordnet that lacks some of `complete`. `keys` are its words, as `complete` spells them."""

    def __init__(self, complete: Taxonomy, targets: Targets, keys: pl.Series) -> None:
        self._complete, shape = complete, (len(keys), len(complete))
        senses = keys.to_frame("key").with_row_index("word").join(complete.senses, on="key")
        #: A row for each word, with a 1 at each of its synsets in the complete wordnet.
        self.senses = matrix(senses["word"], senses["synset"], 1, shape)
        synsets = targets.vocabulary.taxonomy.synsets.select(complete.number(pl.col("id"))).to_series().to_numpy()
        new = self.senses[targets.new_words].tocoo()
        rows = np.concatenate([np.arange(len(synsets)), len(synsets) + new.row])
        self._meanings = matrix(rows, np.concatenate([synsets, new.col]), 1, (targets.size, len(complete)))
        self._lacking: Flags = ~np.isin(np.arange(len(complete)), synsets[targets.named[: len(synsets)]])

    def grades(self, word: Ints, target: Ints, same: Matrix, parents: Matrix) -> Ints:
        """`same` and `parents` have a row for each word. A target that the complete wordnet lacks is `UNGRADED`.

        Where a parent is lacking, the nearest synset above it takes its place.
        """
        complete, (words, row) = self._complete, np.unique(word, return_inverse=True)
        same, parents = same[words], parents[words]
        nearest = step = parents + same.multiply(self._lacking).tocsr() @ complete.parents
        while (step := step.multiply(self._lacking).tocsr() @ complete.parents).sum():
            nearest = nearest + step
        parents = parents + same @ complete.parents
        close = (parents @ complete.parents + parents @ complete.parents @ complete.parents).sign()
        cases = {
            Grade.SYNONYM: same,
            Grade.PARENT: nearest.multiply(complete.descendants < TOP_SHARE * len(complete)),
            Grade.NEAR: parents + close.multiply(complete.descendants <= NEAR_DESCENDANTS),
            Grade.BROAD: parents @ complete.lineage,
        }
        hits = [cells(each.tocsr() @ self._meanings.T.tocsr(), row, target) > 0 for each in cases.values()]
        return np.select([np.diff(self._meanings.indptr)[target] == 0, *hits], [UNGRADED, *cases], Grade.FALSE)
