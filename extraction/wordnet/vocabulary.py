"""The corpus's terms and the wordnet's nouns in one numbering, and what the wordnet says about each."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
import polars as pl

from extraction.analysis.terms import key_of
from extraction.arrays import Flags, Matrix, cells, matrix, shares
from extraction.wordnet.taxonomy import Taxonomy

# A synset above this share of a large wordnet ("entity", "object") says nothing as a hypernym.
TOP_SHARE = 0.2
TOP_DESCENDANTS = 1000


class Vocabulary:
    """Words are numbered by their row in `words`: the corpus's terms, then the wordnet's other nouns and any
    `extra` words, with a count of 0."""

    def __init__(self, terms: pl.DataFrame, taxonomy: Taxonomy, extra: Sequence[str] = ()) -> None:
        self.taxonomy = taxonomy
        asked = pl.DataFrame({"lemma": extra}, {"lemma": pl.String}).select(
            key_of(pl.col("lemma")).alias("key"), "lemma"
        )
        unseen = (
            pl.concat([taxonomy.senses.select("key", "lemma"), asked])
            .unique("key", keep="first", maintain_order=True)
            .join(terms, on="key", how="anti", maintain_order="left")
        )
        self.words = (
            pl.concat([terms, unseen], how="diagonal").fill_null(0).with_columns(pl.col("variants").fill_null(""))
        )
        numbered = self.words.select("key", written="lemma").with_row_index("word")
        #: A row for each sense: word, synset, rank, lemma (as the wordnet spells it), written (as the corpus does).
        self.sense_table = taxonomy.senses.join(numbered, on="key", maintain_order="left")
        self._in_use = (
            self.words.select((pl.col("count") > 0) | pl.col("key").is_in(asked["key"].implode()))
            .to_series()
            .to_numpy()
        )
        self.shape = (len(self.words), len(taxonomy))
        #: A row for each word, with a 1 at each of its synsets.
        self.senses = matrix(self.sense_table["word"], self.sense_table["synset"], 1, self.shape)
        self.known: Flags = np.diff(self.senses.indptr) > 0
        #: The words of the base wordnet, as opposed to those that editors added.
        self.established: Flags = np.bincount(self.sense_table["word"], self.sense_table["base"], len(self.words)) > 0

    def __len__(self) -> int:
        return len(self.words)

    def number(self, key: pl.Expr) -> pl.Expr:
        """Keys as row numbers, and null for an unknown key."""
        return key.replace_strict(self.words["key"], np.arange(len(self)), default=None, return_dtype=pl.Int32)

    def among(self, lemmas: Collection[str]) -> Flags:
        keys = pl.select(key_of(pl.lit(pl.Series(list(lemmas), dtype=pl.String)))).to_series()
        return self.words["key"].is_in(keys.implode()).to_numpy()

    @cached_property
    def sizes(self) -> dict[str, float]:
        """How much text and how much wordnet there is, as logarithms."""
        return {
            "corpus size": np.log1p(self.words["count"].to_numpy().sum()),
            "wordnet size": np.log1p(self.established.sum()),
        }

    @cached_property
    def gloss_tokens(self) -> pl.DataFrame:
        """A row for each `token` of each gloss, with its `synset`."""
        tokens = key_of(pl.col("gloss")).str.extract_all(r"[\w'-]+|[^\w\s]")
        return (
            self.taxonomy.synsets.with_row_index("synset").select("synset", token=tokens).explode("token").drop_nulls()
        )

    @cached_property
    def likely_senses(self) -> Matrix:
        """Each word's senses as probabilities. Earlier senses are likelier, and so is the letter case of the corpus."""
        lower = pl.col("lemma", "written").str.contains(r"^\p{Ll}")
        table = self.sense_table.with_columns(lower)
        fit = pl.when(pl.col("lemma") == pl.col("written")).then(1.0).otherwise(0.05)
        weight = table.select(fit / pl.col("rank").rank().over("word", "lemma") ** 1.2).to_series()
        return shares(matrix(table["word"], table["synset"], weight, self.shape))

    @cached_property
    def hypernyms(self) -> Matrix:
        """For each corpus or extra word, a 1 at every word of an ancestor, the top of the wordnet aside."""
        return self._words_above(self.senses)

    @cached_property
    def first_sense_hypernyms(self) -> Matrix:
        first = self.sense_table.filter(rank=1)
        return self._words_above(matrix(first["word"], first["synset"], 1, self.shape))

    @cached_property
    def monosemous(self) -> Flags:
        return np.diff(self.senses.indptr) == 1

    @cached_property
    def parent_words(self) -> Matrix:
        """A row for each word, with a 1 at every word of a direct parent."""
        return (self.senses @ self.taxonomy.parents @ self.senses.T.tocsr()).sign()

    def are_hypernyms(self, pairs: pl.DataFrame) -> Flags:
        """For each row, whether the wordnet has `other` above `word`."""
        return cells(self.hypernyms, pairs["word"].to_numpy(), pairs["other"].to_numpy()) > 0

    def _words_above(self, senses: Matrix) -> Matrix:
        ancestors = (
            senses.multiply(self._in_use[:, None]).tocsr() @ self.taxonomy.parents @ self.taxonomy.lineage
        ).sign()
        telling = self.taxonomy.descendants <= max(TOP_DESCENDANTS, TOP_SHARE * len(self.taxonomy))
        return (ancestors.multiply(telling).tocsr() @ senses.T.tocsr()).sign()

    @cached_property
    def synonyms(self) -> Matrix:
        return (self.senses @ self.senses.T.tocsr()).sign()

    @cached_property
    def is_name(self) -> Flags:
        """A word that is written with a capital and isn't counted: "Leeds", but not "Muslim" or "DNA"."""
        # "The Gambia and Senegal Rivers" doesn't make "Senegal River" a class.
        title = pl.col("lemma").str.contains(r"^\p{Lu}.* \p{Lu}\p{Ll}+$")
        counted = pl.when(title).then(4 * pl.col("indefinite")).otherwise(
            20 * (pl.col("plural") + pl.col("indefinite"))
        ) > pl.col("count")
        tagged = pl.when(pl.col("lemma").str.contains(r"^[\p{Lu}\p{N}-]+$")).then(0.6).otherwise(0.4)
        capital = pl.col("lemma").str.contains(r"\p{Lu}") & (pl.col("name") >= tagged * pl.col("count"))
        return self.words.select(capital & ~counted).to_series().to_numpy()
