"""Features that compare a word's vector with its target's: the target's words, its children's words and its gloss."""

import numpy as np
import polars as pl

from extraction.arrays import Floats, Ints, cells, slices, unit
from extraction.ranking.targets import Targets
from extraction.vectors.space import Space

# This many pairs of vectors stay in the processor's cache.
CACHED_PAIRS = 512


class Likeness:
    def __init__(self, name: str, space: Space, targets: Targets) -> None:
        self._name, self._space, self._targets = name, space, targets
        words = np.flatnonzero(space.has & (np.diff(targets.likely_senses.indptr) > 0))
        members = targets.likely_senses[words].T.tocsr() @ space.of(words)
        self._sums = {"members": members, "children": targets.parents.T.tocsr() @ members}
        self._squares = {part: _dots(sums, sums) for part, sums in self._sums.items()}
        self._glosses = {}
        if space.glosses is not None:
            own = np.pad(space.glosses, [(0, targets.size - len(space.glosses)), (0, 0)])
            self._glosses = {"gloss": own, "parent's gloss": unit(targets.parents @ own)}

    def features(self, words: Ints, row: Ints, target: Ints) -> pl.DataFrame:
        """For each pair (words[row], target): the cosines, and how far each falls short of the word's best."""
        vectors = self._space.of(words)
        senses = self._targets.likely_senses[words]
        present = self._space.has[words][row]
        cosines = {part: _paired_dots(vectors, row, glosses, target) for part, glosses in self._glosses.items()}
        for part, shares in (("members", senses), ("children", senses @ self._targets.parents)):
            # A known word's own vector is taken back out of the sum.
            own = cells(shares, row, target) * present
            dot = _paired_dots(vectors, row, self._sums[part], target)
            square = self._squares[part][target] - 2 * own * dot + own**2
            cosines[part] = np.where(square > 2e-3, (dot - own) / np.sqrt(np.maximum(square, 2e-3)), 0)
        table = pl.DataFrame(
            {f"{self._name} like {part}": values.astype(np.float32) for part, values in cosines.items()}
        )
        return table.with_columns((pl.all().max().over(pl.lit(row)) - pl.all()).name.suffix(" shortfall"))


def _dots(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", first, second))


def _paired_dots(first: Floats, first_rows: Ints, second: Floats, second_rows: Ints) -> Floats:
    return np.concatenate(
        [
            _dots(first.take(first_rows[part], axis=0), second.take(second_rows[part], axis=0))
            for part in slices(len(first_rows), CACHED_PAIRS)
        ]
    )
