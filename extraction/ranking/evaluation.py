"""Judging a model by decisions that it has not learned from."""

import numpy as np

from extraction.arrays import Flags, Floats

LEAST_DECISIONS = 20
# One-sided, at 5%. A smaller difference is luck.
STANDARD_ERRORS = 1.645
CURVE_POINTS = 40


def log_losses(chances: Floats, accepted: Flags) -> Floats:
    return -np.log(np.clip(np.where(accepted, chances, 1 - chances), 0.005, 1))


def is_worse(new: Floats, old: Floats, accepted: Flags) -> bool:
    """Whether the new chances predict the same decisions worse than the old did."""
    if len(accepted) < LEAST_DECISIONS:
        return False
    extra = log_losses(new, accepted) - log_losses(old, accepted)
    return bool(extra.mean() > STANDARD_ERRORS * extra.std(ddof=1) / np.sqrt(len(extra)) + 1e-6)


def precision_recall(chances: Floats, accepted: Flags) -> tuple[list[tuple[float, float]], float | None]:
    """Points (recall, precision) down the list, and the average precision. Nothing if there is one kind of answer."""
    if accepted.all() or not accepted.any():
        return [], None
    hits = accepted[np.argsort(-chances, kind="stable")]
    precision, recall = np.cumsum(hits) / np.arange(1, len(hits) + 1), np.cumsum(hits) / hits.sum()
    shown = np.unique(np.linspace(0, len(hits) - 1, CURVE_POINTS).astype(int))
    return [(round(float(recall[n]), 3), round(float(precision[n]), 3)) for n in shown], float(precision[hits].mean())
