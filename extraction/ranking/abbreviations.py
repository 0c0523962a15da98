"""An abbreviation that the text defines is another word for its long form, and a term if the long form is one."""

import numpy as np
import polars as pl

from extraction.arrays import Floats, cells, matrix
from extraction.evidence.gathering import Evidence
from extraction.evidence.votes import Votes
from extraction.ranking.targets import Targets
from extraction.wordnet.additions import Reason, Relation


class Abbreviations:
    def __init__(self, votes: Votes | None, evidence: Evidence, targets: Targets, decided: pl.DataFrame) -> None:
        """`votes` are None if the method that reads definitions was not run."""
        vocabulary, self._trust = targets.vocabulary, votes.trust if votes else 0
        defined = evidence.long_forms()
        short, long = defined.filter(~vocabulary.established[defined["word"].to_numpy()] & bool(votes)).to_numpy().T
        #: Each word's long form, or -1.
        self._long_form = np.full(len(vocabulary), -1)
        self._long_form[short] = long
        #: A row for each word, with a value at each sense of its long form.
        self.targets = (matrix(short, long, 1, (len(vocabulary),) * 2) @ targets.senses).sorted_indices()
        self._known = vocabulary.known
        denied = decided.filter(outcome=Reason.WRONG, relation=Relation.SYNONYM)
        misread = cells(self.targets, denied["word"].to_numpy(), denied["target"].to_numpy()) > 0
        self._misread = np.bincount(denied["word"].filter(misread), minlength=len(vocabulary)) > 0

    def overrule(self, proposals: pl.DataFrame) -> pl.DataFrame:
        """The long form's senses share the chance that the definition was read rightly, and other targets the rest."""
        word, true = proposals["word"].to_numpy(), pl.col("true")
        named = pl.lit(cells(self.targets, word, proposals["target"].to_numpy()) > 0)
        proposals = proposals.with_columns(same=named & (pl.col("relation") == Relation.SYNONYM))
        share = (true + 1e-9) / ((true + 1e-9) * pl.col("same")).sum().over("word")
        rest = true * (1 - self._trust * (pl.col("same").any().over("word") & pl.lit(~self._misread[word])))
        return proposals.with_columns(
            pl.col("allowed") | (pl.col("same") & pl.lit(~self._known[word])),
            true=pl.when("same").then(self._trust * share).otherwise(rest),
        ).drop("same")

    def with_terms_of_long_forms(self, proposals: pl.DataFrame, at_a_glance: Floats) -> pl.DataFrame:
        word, term = proposals["word"].to_numpy(), at_a_glance.copy()
        term[word] = proposals["term"].to_numpy()
        return proposals.with_columns(term=term[np.where(self._long_form[word] >= 0, self._long_form[word], word)])
