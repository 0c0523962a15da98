"""Bending the ranking towards the editors' decisions.

A few dozen decisions are lost among a wordnet's thousands of examples. So each question that a decision answers gets
a small logistic regression of its own, which starts from the ranker's answer and learns only the correction.
"""

import numpy as np
import polars as pl
from scipy import optimize, sparse
from scipy.special import expit, logit

from extraction.arrays import Flags, Floats, Matrix, matrix
from extraction.ranking.targets import Targets
from extraction.ranking.verdicts import ACCEPTED
from extraction.wordnet.additions import Reason

PENALTY = 1.5
# The chance that a right proposal is well placed, and that it is wanted, before any editor has said otherwise.
USUALLY = 0.97


def apply_feedback(proposals: pl.DataFrame, term_features: pl.DataFrame, targets: Targets) -> pl.DataFrame:
    """Correct `probability` and `term`, and add `wanted`. `outcome` is null for an undecided proposal."""
    outcome = proposals["outcome"]
    if outcome.is_null().all():
        return proposals.with_columns(wanted=1.0)
    word, target = proposals["word"].to_numpy(), proposals["target"].to_numpy()

    def were(*outcomes: str) -> Flags:
        return outcome.is_in(outcomes).fill_null(False).to_numpy()

    accepted = were(ACCEPTED)
    kind = _one_hot(proposals["queue"] + proposals["relation"])
    branch = targets.lineage[target].multiply(0.3 + 0.5 * targets.specificity).tocsr()
    evidence = sparse.csr_array(proposals.select(pl.col("^.* (at|child share)$").clip(0, 1)).to_numpy())
    level = sparse.csr_array(proposals.select(pl.col("descendants") / 4, pl.col("target frequency") / 6).to_numpy())
    keys = targets.vocabulary.words["key"].gather(word)
    parts = [_one_hot(keys.str.extract(pattern)) for pattern in (r"^([^ ]+) ", r" ([^ ]+)$")]
    scaled = term_features.select((pl.all() - pl.all().mean()) / (pl.all().std().fill_null(0) + 0.1) / 4)
    shape = sparse.csr_array(scaled[word].to_numpy())
    usually = np.full(len(proposals), USUALLY)

    true = correct(proposals["probability"].to_numpy(), [kind, evidence, branch], accepted, were(Reason.WRONG))
    misplaced = were(Reason.WRONG_SENSE, Reason.TOO_GENERAL, Reason.REDUNDANT)
    placed = correct(usually, [kind, level, 2 * _one_hot(proposals["target"])], accepted, misplaced) / USUALLY
    term = correct(proposals["term"].to_numpy(), [kind, shape, *parts], accepted, were(Reason.NOT_A_TERM))
    wanted = correct(usually, [kind, 2 * branch, *parts], accepted, were(Reason.OUT_OF_SCOPE)) / USUALLY
    return proposals.with_columns(probability=true * np.minimum(placed, 1), term=term, wanted=np.minimum(wanted, 1))


def correct(chances: Floats, features: list[Matrix], yes: Flags, no: Flags) -> Floats:
    """Regularised logistic regression whose offset is the log odds of `chances`."""
    start = logit(np.clip(chances.astype(np.float64), 0.002, 0.998))
    rows = np.flatnonzero(yes | no)
    if not len(rows):
        return chances
    examples = sparse.hstack([block[rows] for block in features], format="csr")
    used = np.unique(examples.indices)
    examples, answers = examples[:, used], yes[rows]

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = start[rows] + examples @ weights
        value = np.logaddexp(0, np.where(answers, -odds, odds)).sum() + PENALTY / 2 * weights @ weights
        return value, examples.T @ (expit(odds) - answers) + PENALTY * weights

    widths = [block.shape[1] for block in features]
    weights = np.zeros(sum(widths))
    weights[used] = optimize.minimize(loss, np.zeros(len(used)), jac=True, method="L-BFGS-B").x
    parts = np.split(weights, np.cumsum(widths)[:-1])
    return np.asarray(expit(start + sum(block @ part for block, part in zip(features, parts, strict=True))))


def _one_hot(values: pl.Series) -> Matrix:
    """A row for each value, which is empty for a null."""
    codes = values.rank("dense").fill_null(0).to_numpy()
    rows = np.flatnonzero(codes)
    return matrix(rows, codes[rows], 1, (len(values), codes.max(initial=0) + 1))
