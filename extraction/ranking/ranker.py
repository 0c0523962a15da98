"""One model over every method's evidence, which grades each (word, target) pair."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats, Ints
from extraction.files import replacing
from extraction.progress import Progress
from extraction.ranking.labels import Grade
from extraction.ranking.network import Network

# With fewer words than this placed rightly, the methods' own estimates (`prior`) do better than a model.
LEAST_PLACED_WORDS = 1000
# Most pairs are false, and most of those obviously so. A weighted sample of them teaches as much.
FALSE_SAMPLE = 0.3
DECISION_WEIGHT = 4.0
LAYERS = (128, 64, len(Grade))


def as_examples(pairs: pl.DataFrame, grades: Ints, decided: Flags) -> pl.DataFrame:
    """The pairs to learn from, with `grade` and `importance`. A grade of -1 is unknown. Editors gave those `decided`."""
    sampled = (grades == Grade.FALSE) & ~decided
    kept = (grades >= 0) & (~sampled | (np.random.default_rng(0).random(len(grades)) < FALSE_SAMPLE))
    importance = np.where(sampled, 1 / FALSE_SAMPLE, 1 + (DECISION_WEIGHT - 1) * decided)
    return pairs.with_columns(grade=grades, importance=importance).filter(kept)


@dataclass(frozen=True)
class Ranker:
    features: list[str]
    #: None if there was too little to learn from.
    network: Network | None

    @classmethod
    def train(cls, examples: pl.DataFrame, progress: Progress) -> Self:
        """Learn from rows that `as_examples` made."""
        features = examples.drop("word", "target", "grade", "importance").columns
        if examples.filter(pl.col("grade") >= Grade.NEAR)["word"].n_unique() < LEAST_PLACED_WORDS:
            return cls(features, None)
        table = examples.select(features).to_numpy(order="c")
        return cls(features, Network.fit(table, examples["grade"].to_numpy(), examples["importance"].to_numpy(), LAYERS, progress))

    def chances(self, pairs: pl.DataFrame, new_target: Flags) -> Floats:
        """A column for each grade. No known word has a new word for a target, so those pairs keep their prior."""
        by_prior = np.zeros((len(pairs), len(Grade)), dtype=np.float32)
        by_prior[:, Grade.PARENT] = pairs["prior"].to_numpy()
        if self.network is None:
            return by_prior
        # A method that has fallen silent since training, for want of its model, found nothing.
        columns = [pl.col(name) if name in pairs else pl.zeros(len(pairs), pl.Float32).alias(name) for name in self.features]
        learned = self.network.probabilities(pairs.select(columns).to_numpy(order="c"))
        # Where there is a large wordnet, a hypernym that it lacks is seldom the best one.
        return np.where(new_target[:, None], by_prior / 2, learned)

    def save(self, path: Path) -> None:
        arrays = [*self.network.weights, *self.network.biases] if self.network else []
        with replacing(path) as scratch:
            np.savez(scratch, np.array(self.features), *arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            features, *arrays = saved.values()
        return cls(features.tolist(), Network(arrays[: len(LAYERS)], arrays[len(LAYERS) :]) if arrays else None)
