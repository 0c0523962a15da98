"""One analysed shard, seen through the vocabulary of the whole corpus."""

from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.analysis.phrases import TERM_COLUMNS
from extraction.analysis.shard import Analysis
from extraction.arrays import Flags, Floats, Ints


class Mentions:
    def __init__(self, shard: int, folder: Path, term_of_spelling: Ints, language: Language) -> None:
        self.shard = shard
        self.language = language
        self.analysis = Analysis.load(folder)
        self.phrases = self.analysis.phrases
        self._spellings = self.phrases.select(TERM_COLUMNS).to_numpy(order="c")
        #: A row for each phrase. Column k holds its term of k + 1 tokens, or -1.
        self.terms = np.pad(term_of_spelling, (0, 1), constant_values=-1).astype(np.int32)[self._spellings]

    def __getitem__(self, column: str) -> Ints:
        return self.phrases[column].to_numpy()

    @cached_property
    def _byte_lengths(self) -> Ints:
        return self.analysis.spellings["text"].str.len_bytes().cast(pl.Int32).to_numpy()

    def longest(self, wanted: Flags) -> Ints:
        """Each phrase's longest term among those wanted, or -1."""
        found = np.full(len(self.terms), -1, dtype=np.int32)
        for column, usable in zip(self.terms.T, np.append(wanted, False)[self.terms].T, strict=True):
            found[usable] = column[usable]
        return found

    def side(self, name: str, phrases: Ints) -> pl.DataFrame:
        """Every term of the given phrases, as the columns `row` (a place in `phrases`), `name` and `name`_*."""
        row, column = np.nonzero(self.terms[phrases] >= 0)
        phrase = phrases[row]
        length = self._byte_lengths[self._spellings[phrase, column]]
        start = self["anchor"][phrase] - (length if self.language.head == "last" else 0)
        return pl.DataFrame(
            {
                "row": row,
                name: self.terms[phrase, column],
                f"{name}_whole": column + 1 >= self["whole"][phrase],
                f"{name}_start": start,
                f"{name}_end": start + length,
            }
        )

    def cite(
        self, words: Ints, others: Ints | None = None, **columns: Ints | Floats | Flags | pl.Series
    ) -> pl.DataFrame:
        """A row, with a citation, for each term of phrase words[i] with each term of phrase others[i]."""
        table = self.phrases.select("line", "start", "end")[words].with_columns(
            shard=pl.lit(self.shard, pl.Int32), **columns
        )
        sides = self.side("word", words)
        if others is None:
            sides = sides.with_columns(other_start=pl.lit(0, pl.Int32), other_end=pl.lit(0, pl.Int32))
        else:
            sides = sides.join(self.side("other", others), on="row", maintain_order="left_right")
            sides = sides.filter(pl.col("word") != pl.col("other"))
        return sides.drop("row").hstack(table[sides["row"]])
