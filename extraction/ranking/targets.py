"""What a word can be placed under: every synset, and after them every word that could become a new hypernym."""

from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from extraction.analysis.terms import key_of
from extraction.arrays import Flags, Matrix
from extraction.wordnet.vocabulary import Vocabulary

LEAST_BELOW_TOP = 50
TOP_SHARE = 0.9


class Targets:
    """The taxonomy's matrices, widened so that a new word stands as a synset of its own with no relatives."""

    def __init__(self, vocabulary: Vocabulary, new_hypernyms: Flags) -> None:
        taxonomy = vocabulary.taxonomy
        self.vocabulary = vocabulary
        self.synset_count = len(taxonomy)
        #: The word that each target after the synsets stands for.
        self.new_words = np.flatnonzero(new_hypernyms)
        self.size = self.synset_count + len(self.new_words)
        own_targets = sparse.eye_array(len(vocabulary), dtype=np.float32, format="csr")[:, self.new_words]
        self.likely_senses = sparse.hstack([vocabulary.likely_senses, own_targets], format="csr")
        self.senses = self.likely_senses.sign()
        self.parents = self._widen(taxonomy.parents)
        self.grandparents = self._widen(taxonomy.grandparents)
        self.lineage = sparse.block_diag([taxonomy.lineage, sparse.eye_array(len(self.new_words))], "csr", np.float32)
        #: A row for each word, with a value at each of its senses and everything above them.
        self.above_words = self.senses @ self.lineage
        self.descendants = self._extend(taxonomy.descendants, 0)
        self.specificity = self._extend(taxonomy.specificity, 1)
        self.instance = self._extend(taxonomy.synsets["instance"].to_numpy(), False)
        #: Only a synset with a word in the project's language is proposed.
        self.named = self._extend(((taxonomy.synsets["lemma"] != "") & ~taxonomy.synsets["borrowed"]).to_numpy(), True)
        # The top node is true of everything, and so says nothing.
        is_root = np.diff(self.parents.indptr) == 0
        self.named &= ~(is_root & (self.descendants > max(LEAST_BELOW_TOP, TOP_SHARE * self.synset_count)))
        #: Each synset's first word, or -1.
        self.first_words = (
            taxonomy.synsets.select(vocabulary.number(key_of(pl.col("lemma"))).fill_null(-1)).to_series().to_numpy()
        )
        self.members = np.bincount(self.senses.indices, minlength=self.size)
        self.children = np.bincount(self.parents.indices, minlength=self.size)
        self.depth = np.diff(self.lineage.indptr)
        #: The senses that would leave the wordnet with their word, since they have no other.
        self.sole_senses = self.senses.multiply(self.members == 1).tocsr()
        self.sole_senses.eliminate_zeros()
        #: How often the corpus names each synset.
        self.frequency = vocabulary.words["count"].to_numpy() @ self.likely_senses
        # Threads share these, and a look-up would otherwise sort them in place.
        for shared in (
            self.likely_senses,
            self.senses,
            self.parents,
            self.grandparents,
            self.lineage,
            self.above_words,
        ):
            shared.sort_indices()

    def identify(self, target: pl.Series) -> pl.DataFrame:
        """Each target's `target` (a lemma) and `target_synset`, which is empty for a new word."""
        new = self.vocabulary.words[self.new_words].select("lemma", id=pl.lit(""))
        named = pl.concat([self.vocabulary.taxonomy.synsets.select("lemma", "id"), new])
        return named[target].select(target="lemma", target_synset="id")

    def number(self, table: pl.DataFrame) -> pl.Series:
        """The reverse of `identify`. A word may have gained a synset since, or lost one. Null if it is gone."""
        word = table.select(self.vocabulary.number(key_of(pl.col("target")))).to_series()
        first_sense = np.where(
            np.diff(self.senses.indptr) > 0, np.pad(self.senses.indices, (0, 1))[self.senses.indptr[:-1]], -1
        )
        by_word = pl.Series(first_sense, dtype=pl.Int32).replace(-1, None).gather(word)
        return table.select(pl.coalesce(self.vocabulary.taxonomy.number(pl.col("target_synset")), by_word)).to_series()

    def _widen(self, square: Matrix) -> Matrix:
        widened = square.copy()
        widened.resize(self.size, self.size)
        return widened

    def _extend(self, values: npt.NDArray[Any], fill: float) -> npt.NDArray[Any]:
        return np.append(values, np.full(len(self.new_words), fill, dtype=values.dtype))
