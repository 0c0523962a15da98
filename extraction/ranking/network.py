"""The small neural network behind the ranker and the term model."""

from typing import Self

import numpy as np
from sklearn.neural_network import MLPClassifier

from extraction.arrays import Floats, Ints
from extraction.progress import Progress, quietly

BATCH = 512
# Learning rates, an epoch each. Ending slowly makes the result depend less on the order of the rows.
SCHEDULE = (0.004, 0.002, 0.0005)
LEAST_STEPS_AN_EPOCH = 100


class Network:
    """Features must not be negative. Most are counts and sums with long tails, so it works on their square roots."""

    def __init__(self, classes: int, layers: tuple[int, ...]) -> None:
        self._classes = np.arange(classes)
        self._model = MLPClassifier(layers, alpha=0.01, random_state=0, shuffle=False)

    def fit(self, features: Floats, labels: Ints, weights: Floats, progress: Progress = quietly) -> Self:
        roots = np.sqrt(np.maximum(features, 0), dtype=np.float32)
        self._mean, self._spread = roots.mean(axis=0), roots.std(axis=0) + np.float32(0.02)
        roots = (roots - self._mean) / self._spread
        random = np.random.default_rng(0)
        repeats = -(-BATCH * LEAST_STEPS_AN_EPOCH // len(labels))
        self._model.batch_size = BATCH
        for epoch, rate in enumerate(SCHEDULE):
            self._model.learning_rate_init = rate
            # scikit-learn reads the rate only when it makes an optimiser.
            vars(self._model).pop("_optimizer", None)
            rows = random.permutation(np.tile(np.arange(len(labels)), repeats))
            self._model.partial_fit(roots[rows], labels[rows], weights[rows].astype(np.float32), classes=self._classes)
            progress((epoch + 1) / len(SCHEDULE))
        return self

    def probabilities(self, features: Floats) -> Floats:
        """A column for each class."""
        if not len(features):
            return np.zeros((0, len(self._classes)), dtype=np.float32)
        roots = np.sqrt(np.maximum(features, 0), dtype=np.float32)
        return np.asarray(self._model.predict_proba((roots - self._mean) / self._spread))
