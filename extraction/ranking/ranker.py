"""One model over every method's evidence, which grades each (word, target) pair."""

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats, Ints
from extraction.progress import Progress
from extraction.ranking.labels import Grade
from extraction.ranking.network import Network

# With fewer words than this placed rightly, the methods' own estimates (`prior`) do better than a model.
LEAST_PLACED_WORDS = 1000
# Most pairs are false, and most of those obviously so. A weighted sample of them teaches as much.
FALSE_SAMPLE = 0.35
DECISION_WEIGHT = 4.0
PAIR = ["word", "target"]


class Ranker:
    def __init__(self, pairs: pl.DataFrame, grades: Ints, decided: Flags, progress: Progress) -> None:
        """Learn from the pairs whose grade is not -1. `decided` marks the grades that an editor gave."""
        self._network = None
        if pairs.filter(grades >= Grade.NEAR)["word"].n_unique() >= LEAST_PLACED_WORDS:
            sampled = (grades == Grade.FALSE) & ~decided
            kept = (grades >= 0) & (~sampled | (np.random.default_rng(0).random(len(grades)) < FALSE_SAMPLE))
            weights = np.where(sampled, 1 / FALSE_SAMPLE, 1 + (DECISION_WEIGHT - 1) * decided)
            features = pairs.filter(kept).drop(PAIR).to_numpy(order="c")
            self._network = Network(len(Grade), (128, 64)).fit(features, grades[kept], weights[kept], progress)

    def chances(self, pairs: pl.DataFrame, new_target: Flags) -> Floats:
        """A column for each grade. No known word has a new word for a target, so those pairs keep their prior."""
        by_prior = np.zeros((len(pairs), len(Grade)), dtype=np.float32)
        by_prior[:, Grade.PARENT] = pairs["prior"].to_numpy()
        if self._network is None:
            return by_prior
        learned = self._network.probabilities(pairs.drop(PAIR).to_numpy(order="c"))
        # Where there is a large wordnet, a hypernym that it lacks is seldom the best one.
        return np.where(new_target[:, None], by_prior / 2, learned)
