"""Fitting the model's networks to the examples."""

import warnings
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.linalg import block_diag
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from extraction.arrays import Floats
from extraction.ranking.model import Model
from extraction.ranking.network import Network, roots
from extraction.ranking.ranker import Grade, finalists
from extraction.ranking.termhood import term_inputs, with_gist
from training.examples import Examples
from training.grading import UNGRADED
from training.scenes import Kind

NOT_FEATURES = {"word", "target", "answer", "weight", "labelled"}
#: A labelled word is worth this many hidden ones.
LABELLED_WEIGHT = 3
#: The share of hidden words' false pairs that is learned from, each for as many as it stands for.
FALSE_SHARE = 0.35
FOLDS = 4


class Recipe(NamedTuple):
    layers: tuple[int, ...]
    #: The learning rate of each pass over the examples.
    rates: tuple[float, ...]
    penalty: float
    #: Networks that start from different weights err differently, and their mean errs less.
    members: int = 1
    batch: int = 256


USAGE = Recipe((48, 16), (3e-3, 2e-3, 1e-3, 3e-4), 0.01)
GIST = Recipe((), (1e-3, 5e-4, 2e-4, 1e-4), 8)
TERM = Recipe((48, 16), (2e-3,) * 5 + (5e-4,) * 2 + (1e-4,), 0.2, members=4, batch=128)
FIRST = Recipe((64, 32), (2e-3, 1e-3, 1e-3, 5e-4, 2e-4), 0.1, batch=512)
SECOND = Recipe((48, 24), (1e-3, 5e-4, 2e-4, 1e-4), 0.15, members=3)


def fit_model(examples: Sequence[Examples]) -> Model:
    return Model(*fit_terms(examples), *fit_places(examples))


def fit_terms(examples: Sequence[Examples]) -> tuple[Network, Network, Network]:
    usage = fit([each.usage for each in examples], USAGE)
    examples = [each for each in examples if len(each.terms)]

    def gist(but: Collection[str]) -> Network:
        labelled = (each for each in examples if each.scene.kind is Kind.LABELLED and each.scene.field not in but)
        return fit([each.gists.with_columns(each.terms["answer"]) for each in labelled], GIST)

    # The last network must learn how far to trust a gist network on words that it has not seen.
    fields, tables = sorted({each.scene.field for each in examples}), []
    for fold in (fields[start::FOLDS] for start in range(FOLDS)):
        unaware = gist(but=fold)
        for each in (each for each in examples if each.scene.field in fold):
            found = with_gist(each.described, each.gists, unaware)
            tables += [term_inputs(each.terms, usage), term_inputs(each.terms, usage, found)]
    return usage, gist(but=()), fit(tables, TERM)


def fit_places(examples: Sequence[Examples]) -> tuple[Network, Network]:
    examples = [each for each in examples if len(each.pairs)]
    first = fit([_weighed(each.pairs, FALSE_SHARE) for each in examples], FIRST)
    kept = (finalists(each.pairs, first, each.parents, each.grandparents) for each in examples)
    return first, fit([_weighed(pairs, 1) for pairs in kept], SECOND)


def _weighed(pairs: pl.DataFrame, false_share: float) -> pl.DataFrame:
    share = pl.when(pl.col("answer") == Grade.FALSE, ~pl.col("labelled")).then(false_share).otherwise(1)
    drawn = pl.lit(np.random.default_rng(len(pairs)).random(len(pairs))) < share
    weight = pl.col("weight") * pl.when("labelled").then(LABELLED_WEIGHT).otherwise(1) / share
    return pairs.with_columns(weight=weight).filter(drawn, pl.col("answer") != UNGRADED)


def fit(tables: Sequence[pl.DataFrame], recipe: Recipe) -> Network:
    """Each table has `answer`, perhaps `weight`, and features. A feature that one lacks is 0 there."""
    table = pl.concat(tables, how="diagonal_relaxed").fill_null(0)
    features = sorted(set(table.columns) - NOT_FEATURES)
    values = roots(table.select(features).cast(pl.Float32).to_numpy(order="c"))
    mean, spread = values.mean(axis=0, dtype=np.float64), values[::7].std(axis=0, dtype=np.float64) + 0.05
    values -= mean.astype(np.float32)
    values /= spread.astype(np.float32)
    answers = table["answer"].to_numpy()
    counts = table["weight"].cast(pl.Float32).to_numpy() if "weight" in table else None
    members = []
    for seed in range(recipe.members):
        member = MLPClassifier(
            recipe.layers, alpha=recipe.penalty, batch_size=min(recipe.batch, len(values)), max_iter=1, warm_start=True
        )
        for turn, rate in enumerate(recipe.rates):
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                member.set_params(learning_rate_init=rate, random_state=100 * seed + turn).fit(values, answers, counts)
        members.append(member)
    weights, biases = _side_by_side(members)
    weights[0] = weights[0] / spread[:, None]
    biases[0] = biases[0] - mean @ weights[0]
    return Network(
        features, [each.astype(np.float32) for each in weights], [each.astype(np.float32) for each in biases]
    )


def _side_by_side(members: Sequence[MLPClassifier]) -> tuple[list[Floats], list[Floats]]:
    """The layers of one wide network that gives the mean of the members' log odds, with a column for each class."""
    weights = [block_diag(*layer) for layer in zip(*(each.coefs_ for each in members), strict=True)]
    biases = [np.concatenate(layer) for layer in zip(*(each.intercepts_ for each in members), strict=True)]
    # The members share the inputs, and their outputs are averaged.
    weights[0] = np.sum(np.vsplit(weights[0], len(members)), axis=0)
    weights[-1], biases[-1] = (np.stack(np.hsplit(each[-1], len(members))).mean(0) for each in (weights, biases))
    if len(biases[-1]) == 1:
        weights[-1], biases[-1] = np.pad(weights[-1], [(0, 0), (1, 0)]), np.pad(biases[-1], (1, 0))
    return weights, biases
