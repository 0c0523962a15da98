"""The small neural network behind the ranker and the term model."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from extraction.arrays import Floats, Ints, slices
from extraction.progress import Progress, quietly

BATCH = 512
CHUNK_ROWS = 50_000
# This many rows and their layers stay in the processor's cache.
CACHED_ROWS = 1000
# Learning rates, an epoch each. Ending slowly makes the result depend less on the order of the rows.
SCHEDULE = (0.004, 0.002, 0.0006, 0.0001)
# From this many rows on, more epochs still teach it something.
LONG_FROM_ROWS = 200_000
LONG_SCHEDULE = (0.004, 0.003, 0.002, 0.001, 0.0004, 0.0001)
LEAST_STEPS_AN_EPOCH = 60


@dataclass(frozen=True)
class Network:
    """scikit-learn trains it, and only its weights are kept, so that a stored model is plain arrays.

    Most features are counts and sums with long tails, so it works on their square roots.
    """

    weights: list[Floats]
    biases: list[Floats]

    @classmethod
    # Threads gain nothing on batches this small, and spin when the cores are shared.
    @threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
    def fit(
        cls,
        features: Floats,
        labels: Ints,
        importance: Floats,
        layers: tuple[int, ...],
        progress: Progress = quietly,
    ) -> Self:
        """The last of `layers` is the number of classes."""
        from sklearn.neural_network import MLPClassifier

        sample = _roots(features[:: 1 + len(features) // CHUNK_ROWS])
        mean, spread = sample.mean(axis=0), sample.std(axis=0) + np.float32(0.02)
        model = MLPClassifier(layers[:-1], alpha=0.01, batch_size=BATCH, random_state=0, shuffle=False)
        random = np.random.default_rng(0)
        repeats = -(-BATCH * LEAST_STEPS_AN_EPOCH // len(labels))
        schedule = LONG_SCHEDULE if len(labels) >= LONG_FROM_ROWS else SCHEDULE
        for epoch, rate in enumerate(schedule):
            model.learning_rate_init = rate
            # scikit-learn reads the rate only when it makes an optimiser.
            vars(model).pop("_optimizer", None)
            order = random.permutation(np.tile(np.arange(len(labels)), repeats))
            for rows in np.array_split(order, 1 + len(order) // CHUNK_ROWS):
                model.partial_fit(
                    (_roots(features[rows]) - mean) / spread,
                    labels[rows],
                    importance[rows].astype(np.float32),
                    classes=np.arange(layers[-1]),
                )
            progress((epoch + 1) / len(schedule))
        weights, biases = list(model.coefs_), list(model.intercepts_)
        # The scaling goes into the first layer.
        weights[0], biases[0] = weights[0] / spread[:, None], biases[0] - (mean / spread) @ weights[0]
        if layers[-1] == 2:
            weights[-1], biases[-1] = np.pad(weights[-1], [(0, 0), (1, 0)]), np.pad(biases[-1], (1, 0))
        return cls(weights, biases)

    def probabilities(self, features: Floats) -> Floats:
        """A column for each class."""
        parts = [self._logits(features[rows]) for rows in slices(len(features), CACHED_ROWS)]
        return np.asarray(softmax(np.hstack(parts), axis=0).T)

    def _logits(self, features: Floats) -> Floats:
        """A row for each class. Tables come column by column, so that is how it works."""
        values = _roots(features).T
        for layer, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            if layer:
                np.maximum(values, 0, out=values)
            values = weights.T @ values
            values += biases[:, None]
        return values


def _roots(features: Floats) -> Floats:
    roots = np.abs(features, dtype=np.float32)
    return np.asarray(np.copysign(np.sqrt(roots, out=roots), features, out=roots))
