"""A small trained neural network, as plain arrays. `training` makes them."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import softmax

from extraction.arrays import Floats, slices

# This many rows and their layers stay in the processor's cache.
CACHED_ROWS = 1000


@dataclass(frozen=True)
class Network:
    """Most features are counts and sums with long tails, so it works on their square roots."""

    features: list[str]
    weights: list[Floats]
    biases: list[Floats]

    def probabilities(self, table: pl.DataFrame) -> Floats:
        """A column for each class. A feature that the table lacks is 0: a method that wasn't run found nothing."""
        present = [place for place, name in enumerate(self.features) if name in table]
        values = np.empty((len(present), len(table)), dtype=np.float32)
        for row, place in enumerate(present):
            values[row] = table[self.features[place]].to_numpy()
        first = self.weights[0][present]
        parts = [self._logits(values[:, rows], first) for rows in slices(len(table), CACHED_ROWS)]
        return np.asarray(softmax(np.hstack(parts), axis=0).T)

    def _logits(self, features: Floats, first: Floats) -> Floats:
        """A row for each class. Tables come column by column, so that is how it works."""
        values = roots(features)
        for layer, (weights, biases) in enumerate(zip([first, *self.weights[1:]], self.biases, strict=True)):
            if layer:
                np.maximum(values, 0, out=values)
            values = weights.T @ values
            values += biases[:, None]
        return values


def roots(features: Floats) -> Floats:
    magnitudes = np.abs(features, dtype=np.float32)
    return np.asarray(np.copysign(np.sqrt(magnitudes, out=magnitudes), features, out=magnitudes))
