"""An abbreviation that the text defines is another word for its long form, and a term if the long form is one."""

import numpy as np
import polars as pl

from extraction.arrays import Floats, cells, matrix, row_numbers, strongest
from extraction.evidence.votes import Votes
from extraction.ranking.targets import Targets
from extraction.wordnet.additions import Relation


class Abbreviations:
    def __init__(self, votes: Votes | None, targets: Targets) -> None:
        vocabulary = targets.vocabulary
        found = strongest(votes.weights, 1) if votes else matrix([], [], 1, (len(vocabulary),) * 2)
        short, new = row_numbers(found), ~vocabulary.known[row_numbers(found)]
        self._trust = votes.trust if votes else 0
        #: Each word's long form, or -1.
        self._long_form = np.full(len(vocabulary), -1)
        self._long_form[short[new]] = found.indices[new]
        #: A row for each word, with a value at each sense of its long form.
        self.targets = (matrix(short[new], found.indices[new], 1, found.shape) @ targets.senses).sorted_indices()

    def overrule(self, proposals: pl.DataFrame) -> pl.DataFrame:
        """The long form's senses share the chance that the definition was read rightly, and other targets the rest."""
        word, true = proposals["word"].to_numpy(), pl.col("true")
        named = pl.lit(cells(self.targets, word, proposals["target"].to_numpy()) > 0)
        proposals = proposals.with_columns(same=named & (pl.col("relation") == Relation.SYNONYM))
        share = (true + 1e-9) / ((true + 1e-9) * pl.col("same")).sum().over("word")
        rest = true * (1 - self._trust * pl.col("same").any().over("word"))
        return proposals.with_columns(
            pl.col("allowed") | pl.col("same"), true=pl.when("same").then(self._trust * share).otherwise(rest)
        ).drop("same")

    def with_terms_of_long_forms(self, proposals: pl.DataFrame, at_a_glance: Floats) -> pl.DataFrame:
        word, term = proposals["word"].to_numpy(), at_a_glance.copy()
        term[word] = proposals["term"].to_numpy()
        return proposals.with_columns(term=term[np.where(self._long_form[word] >= 0, self._long_form[word], word)])
