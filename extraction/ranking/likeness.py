"""Features that compare a vector with a target's: the target's words, its children's words and its gloss."""

from collections.abc import Mapping

import numpy as np

from extraction.arrays import Floats, Ints, cells, dots, slices, unit
from extraction.ranking.targets import Targets
from extraction.vectors.space import Space

# This many pairs of vectors stay in the processor's cache.
CACHED_PAIRS = 512


class Likeness:
    def __init__(self, name: str, space: Space, targets: Targets) -> None:
        self.name, self.space, self._targets = name, space, targets
        words = np.flatnonzero(space.has & (np.diff(targets.likely_senses.indptr) > 0))
        members = targets.likely_senses[words].T.tocsr() @ space.of(words)
        self._sums = {"members": members, "children": targets.parents.T.tocsr() @ members}
        self._squares = {part: dots(sums, sums) for part, sums in self._sums.items()}
        self._glosses = {}
        if space.glosses is not None:
            own = np.pad(space.glosses, [(0, targets.size - len(space.glosses)), (0, 0)])
            self._glosses = {"gloss": own, "parent's gloss": unit(targets.parents @ own)}
            self._glosses["children's glosses"] = unit(targets.parents.T.tocsr() @ own)
            # A gloss is short, and often takes for granted the subject that its relatives' glosses and words name.
            below = self._glosses["children's glosses"] + unit(self._sums["children"])
            self._glosses["family"] = unit(2 * own + below + unit(targets.parents @ (own + below)) * 2)

    def features(self, words: Ints, row: Ints, target: Ints, subjects: Mapping[str, Floats]) -> dict[str, Floats]:
        """For each pair (words[row], target): the cosines with the word's vector, and with each of its `subjects`."""
        vectors = np.stack([self.space.of(words), *subjects.values()], axis=1)
        senses = self._targets.likely_senses[words]
        present = self.space.has[words][row]
        cosines = {part: _paired_dots(vectors, row, glosses, target) for part, glosses in self._glosses.items()}
        for part, shares in (("members", senses), ("children", senses @ self._targets.parents)):
            found, square = _paired_dots(vectors, row, self._sums[part], target), self._squares[part][target]
            # A known word's own vector is taken back out of the sum.
            own = cells(shares, row, target) * present
            square = square - 2 * own * found[:, 0] + own**2
            found -= own[:, None] * np.einsum("ikj,ij->ik", vectors, vectors[:, 0])[row]
            cosines[part] = found * np.where(square > 2e-3, np.maximum(square, 2e-3) ** -0.5, 0)[:, None]
        return {
            f"{name} like {part}": values[:, column]
            for part, values in cosines.items()
            for column, name in enumerate([self.name, *subjects])
        }


def _paired_dots(first: Floats, first_rows: Ints, second: Floats, second_rows: Ints) -> Floats:
    """Each row of `first` holds several vectors, and each gets a column."""
    return np.concatenate(
        [
            np.matvec(first.take(first_rows[part], axis=0), second.take(second_rows[part], axis=0))
            for part in slices(len(first_rows), CACHED_PAIRS)
        ]
    )
