"""One analysed shard, seen through the vocabulary of the whole corpus."""

from dataclasses import fields
from pathlib import Path

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.analysis.shard import Analysis
from extraction.analysis.spellings import PLACE, TERM_COLUMNS, is_whole
from extraction.arrays import Flags, Floats, Ints


class Mentions:
    def __init__(self, shard: int, folder: Path, term_of_spelling: Ints, language: Language) -> None:
        self.shard = shard
        self.language = language
        # The spellings' texts and counts are most of an analysis, and the terms have taken them over.
        tables = (
            Analysis.read(folder, each.name, PLACE if each.name == "spellings" else None) for each in fields(Analysis)
        )
        self.analysis = Analysis(*tables)
        self.phrases = self.analysis.phrases
        self._spellings = self.phrases.select(TERM_COLUMNS).to_numpy(order="c")
        self._term_of_spelling = np.pad(term_of_spelling, (0, 1), constant_values=-1).astype(np.int32)
        #: A row for each phrase, with its terms as `TERM_COLUMNS` has them, or -1.
        self.terms = self._term_of_spelling[self._spellings]

    def __getitem__(self, column: str) -> Ints:
        return self.phrases[column].to_numpy()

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
        spelling = self._spellings[phrase, column]
        length = self.analysis.spellings["length"].to_numpy()[spelling]
        start = self["anchor"][phrase] + self.analysis.spellings["offset"].to_numpy()[spelling]
        return pl.DataFrame(
            {
                "row": row,
                name: self.terms[phrase, column],
                f"{name}_whole": is_whole(column, self["whole"][phrase]),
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
            apart = (pl.col("word_end") <= pl.col("other_start")) | (pl.col("other_end") <= pl.col("word_start"))
            sides = sides.filter(pl.col("word") != pl.col("other"), apart)
            # An item of a list is quoted from its lead-in on.
            table = table.with_columns(
                start=np.minimum(self["start"][words], self["start"][others]),
                end=np.maximum(self["end"][words], self["end"][others]),
            )
        return sides.drop("row").hstack(table[sides["row"]])

    def abbreviations(self) -> pl.DataFrame:
        """A row, with a citation, each time that `word`, written as `short`, is defined as short for `other`."""
        found = self.analysis.abbreviations
        terms = {side: self._term_of_spelling[found[side].to_numpy()] for side in ("word", "other")}
        found = found.with_columns(**terms, shard=pl.lit(self.shard, pl.Int32))
        return found.filter(pl.col("word") >= 0, pl.col("other") >= 0, pl.col("word") != pl.col("other"))
