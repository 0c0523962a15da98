"""Judging a model or a method by answers that it has not learned from."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats

LEAST_DECISIONS = 20
# One-sided, at 5%. A smaller difference is luck.
STANDARD_ERRORS = 1.645
CURVE_POINTS = 40
RESAMPLES = 10_000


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
    # The precision of a long list's very first item says nothing, and would draw a spike.
    shown = np.unique(np.linspace(0, len(hits) - 1, CURVE_POINTS + 1)[1:].astype(int))
    return [(round(float(recall[n]), 3), round(float(precision[n]), 3)) for n in shown], float(precision[hits].mean())


class Scores(NamedTuple):
    precision: float
    recall: float
    f: float


def scores(right: float, proposed: float, wanted: float) -> Scores:
    return Scores(right / (proposed or 1), right / (wanted or 1), 2 * right / ((proposed + wanted) or 1))


def bootstrap_p(first: tuple[Flags, Flags], second: tuple[Flags, Flags], wanted: Flags) -> float:
    """How often the first system's F fails to beat the second's when the items are resampled, with add-one smoothing.

    Each system is (proposed, right), with a flag for each item. `wanted` flags the items that have a right answer.
    """
    # Items differ only in these five flags, so drawing how many there are of each kind is drawing items.
    kinds, counts = np.unique(np.column_stack([*first, *second, wanted]), axis=0, return_counts=True)
    samples = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)
    proposed1, right1, proposed2, right2, total = (samples @ kinds).T
    beaten = right1 * (proposed2 + total) <= right2 * (proposed1 + total)
    return float(beaten.sum() + 1) / (RESAMPLES + 1)


def summarise(answers: pl.DataFrame) -> list[dict[str, Any]]:
    """A report on each method in the rows that `answer_fold` gives, best F first. `p` compares it with the next."""
    reports, flags = [], {}
    for (method,), rows in answers.sort("key").partition_by("method", as_dict=True).items():
        proposed, distance = rows["confidence"].is_not_null().to_numpy(), rows["distance"].to_numpy()
        right = distance > 0
        flags[method] = proposed, right
        curve = precision_recall(rows["confidence"].to_numpy()[proposed], right[proposed])[0]
        reports.append(
            {
                "method": method,
                "words": len(rows),
                "answers": int(proposed.sum()),
                **scores(int(right.sum()), int(proposed.sum()), len(rows))._asdict(),
                "distance": float(distance[right].mean()) if right.any() else None,
                "curve": [(round(recall * float(right.mean()), 4), precision) for recall, precision in curve],
                "p": None,
            }
        )
    reports.sort(key=lambda report: (-report["f"], report["method"]))
    for better, worse in pairwise(reports):
        better["p"] = bootstrap_p(flags[better["method"]], flags[worse["method"]], np.ones(better["words"], dtype=bool))
    return reports
