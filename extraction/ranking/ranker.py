"""The model that grades each (word, target) pair from every method's evidence.

It looks twice. A first pass grades each pair alone, and keeps a word's best targets. The second also sees what the
first made of the target's relatives: if a child of this synset looks like a synonym, this synset is the parent.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats, Ints, cells, matrix, row_maxima, row_numbers, slices
from extraction.files import replacing
from extraction.progress import Progress
from extraction.ranking.labels import Grade
from extraction.ranking.network import Network
from extraction.ranking.targets import Targets

# With fewer words than this placed rightly, the methods' own estimates (`prior`) do better than a model.
LEAST_PLACED_WORDS = 1000
# Most pairs are false, and many obviously so. A weighted sample of them teaches as much.
FALSE_SAMPLE = 0.4
DECISION_WEIGHT = 4.0
LAYERS = (128, 64, len(Grade))
FINALISTS = 10
# Where there is a large wordnet, a hypernym that it lacks is seldom the best one.
NEW_TARGET_DISCOUNT = 0.35
UNSTUDIED_DISCOUNT = 0.5
# The best of a word's many pairs looks better than it is, so the odds against each are raised by this factor.
CAUTION = 1.4


def as_examples(pairs: pl.DataFrame, grades: Ints, decided: Flags) -> pl.DataFrame:
    """The pairs to learn from, with `grade` and `importance`. Grade -1 is unknown. Editors gave those `decided`."""
    sampled = (grades == Grade.FALSE) & ~decided
    kept = (grades >= 0) & (~sampled | (np.random.default_rng(0).random(len(grades)) < FALSE_SAMPLE))
    importance = np.where(sampled, 1 / FALSE_SAMPLE, 1 + (DECISION_WEIGHT - 1) * decided)
    return pairs.with_columns(grade=grades, importance=importance).filter(kept)


@dataclass(frozen=True)
class Pass:
    features: list[str]
    network: Network

    @classmethod
    def train(cls, examples: pl.DataFrame, progress: Progress) -> Self | None:
        """Learn from rows that `as_examples` made, if there are enough."""
        if examples.filter(pl.col("grade") >= Grade.NEAR)["word"].n_unique() < LEAST_PLACED_WORDS:
            return None
        table = examples.drop("word", "target", "grade", "importance", "unstudied")
        grades, importance = examples["grade"].to_numpy(), examples["importance"].to_numpy()
        # This is when a run needs the most memory, and converting the table whole would copy it twice.
        rows = np.empty(table.shape, dtype=np.float32)
        for part in slices(len(table), 20_000):
            rows[part] = table[part].to_numpy()
        network = Network.fit(rows, grades, importance, LAYERS, progress)
        return cls(table.columns, network)

    def chances(self, pairs: pl.DataFrame) -> Floats:
        # A method that has fallen silent since training, for want of its model, found nothing.
        found, silence = pairs.to_dict(), np.zeros(len(pairs), dtype=np.float32)
        columns = [found[name].to_numpy() if name in found else silence for name in self.features]
        return self.network.probabilities(np.stack(columns).T)


@dataclass(frozen=True)
class Ranker:
    """Both passes are None if there was too little to learn from."""

    first: Pass | None = None
    second: Pass | None = None

    def finalists(self, pairs: pl.DataFrame, targets: Targets, wanted: Flags) -> pl.DataFrame:
        """Each word's likeliest pairs and those `wanted` anyway, with the first pass's findings as more features."""
        if self.first is None:
            return pairs
        target = pairs["target"].to_numpy()
        words, row = np.unique(pairs["word"].to_numpy(), return_inverse=True)
        new_target = target >= targets.synset_count
        chances = self.first.chances(pairs) * ~new_target[:, None]
        parents = targets.parents[target]
        pair = row_numbers(parents)
        found = {f"first {grade.name}": chances[:, grade] for grade in Grade}
        for grade in (Grade.NEAR, Grade.PARENT, Grade.SYNONYM):
            by_word = matrix(row, target, chances[:, grade], (len(words), targets.size))
            relatives = {
                "children": cells(by_word @ targets.parents, row, target),
                "grandchildren": cells(by_word @ targets.grandparents, row, target),
                "parents": np.bincount(pair, cells(by_word, row[pair], parents.indices), len(row)),
                "all": by_word.sum(axis=1)[row],
                "best": row_maxima(by_word)[row],
            }
            found |= {f"first {grade.name} of {name}": values for name, values in relatives.items()}
        pairs = pairs.with_columns(**{name: values.astype(np.float32) for name, values in found.items()})
        likely = pairs.select("word", chance=chances[:, Grade.NEAR :].sum(axis=1))
        place = likely.select(pl.col("chance").rank("ordinal", descending=True).over("word")).to_series().to_numpy()
        return pairs.filter((place <= FINALISTS) | new_target | wanted | (pairs["unstudied"].to_numpy() > 0))

    def chances(self, finalists: pl.DataFrame, targets: Targets) -> Floats:
        """A column for each grade. No known word has a new word for a target, so those pairs keep their prior."""
        by_prior = _by_prior(finalists, targets)
        if self.second is None:
            return by_prior
        new_target = finalists["target"].to_numpy() >= targets.synset_count
        chances = self.second.chances(finalists)
        chances[:, : Grade.NEAR] *= CAUTION
        chances /= chances.sum(axis=1, keepdims=True)
        chances = np.where(new_target[:, None], NEW_TARGET_DISCOUNT * by_prior, chances)
        # Evidence that the model could not learn about removes its share of the doubt that is left.
        doubt = 1 - chances[:, Grade.NEAR :].sum(axis=1)
        chances[:, Grade.NEAR] += UNSTUDIED_DISCOUNT * doubt * finalists["unstudied"].to_numpy()
        return chances

    def save(self, path: Path) -> None:
        passes = [each for each in (self.first, self.second) if each]
        with replacing(path) as scratch:
            np.savez(
                scratch,
                *(
                    array
                    for each in passes
                    for array in (np.array(each.features), *each.network.weights, *each.network.biases)
                ),
            )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            arrays, depth = list(saved.values()), len(LAYERS)
        parts = [arrays[start : start + 1 + 2 * depth] for start in range(0, len(arrays), 1 + 2 * depth)]
        return cls(*(Pass(features.tolist(), Network(rest[:depth], rest[depth:])) for features, *rest in parts))


def _by_prior(pairs: pl.DataFrame, targets: Targets) -> Floats:
    """A target is only near, and not the parent, as far as the evidence also points at something below it."""
    prior, target = pairs["prior"].to_numpy(), pairs["target"].to_numpy()
    words, row = np.unique(pairs["word"].to_numpy(), return_inverse=True)
    at_or_below = matrix(row, target, prior**2, (len(words), targets.size)) @ targets.lineage
    too_broad = np.clip(cells(at_or_below, row, target) - prior**2, 0, 1)
    chances = np.zeros((len(pairs), len(Grade)), dtype=np.float32)
    chances[:, Grade.NEAR], chances[:, Grade.PARENT] = prior * too_broad, prior * (1 - too_broad)
    return chances
