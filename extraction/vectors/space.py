"""A vector for each word that has one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.arrays import Flags, Floats, Ints
from extraction.vectors.encoder import Encoder


@dataclass(frozen=True)
class Space:
    #: The size of the vocabulary, the words of it that are in the space, and their unit vectors.
    size: int
    words: Ints
    vectors: Floats
    #: A vector for the gloss of each synset of the base wordnet, if the space can read glosses.
    glosses: Floats | None = None
    #: The encoder that made the vectors, if one did, and the axes that its own were projected on.
    encoder: Encoder | None = None
    axes: Floats | None = None

    @cached_property
    def _rows(self) -> Ints:
        rows = np.full(self.size, -1, dtype=np.int32)
        present = self.vectors.any(axis=1)
        rows[self.words[present]] = np.flatnonzero(present)
        return rows

    @property
    def has(self) -> Flags:
        return self._rows >= 0

    def of(self, words: Ints) -> Floats:
        """Zeros for a word that has no vector."""
        rows = self._rows[words]
        vectors = self.vectors.take(rows, axis=0).astype(np.float32, copy=False)
        vectors[rows < 0] = 0
        return vectors
