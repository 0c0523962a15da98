"""The finished list of candidates, and the orders in which an editor can take it."""

import numpy as np
import polars as pl
from scipy.sparse.csgraph import depth_first_order

from extraction.arrays import Ints, matrix, row_numbers
from extraction.ranking.targets import Targets

# By branch, the proposals that are likelier than this are walked through first, and the others after them.
LIKELY = 0.5


def with_orders(proposals: pl.DataFrame, targets: Targets) -> pl.DataFrame:
    """Add `by_lesson` and `by_branch`: each proposal's place in the two other orders of the queue.

    A word waits in one queue only, that of its best proposal.
    """
    chance, undecided = pl.col("probability"), pl.col("outcome").is_null()
    home = pl.col("queue").get((pl.col("score") + undecided).arg_max()).over("word")
    proposals = proposals.with_columns(queue=pl.when(undecided).then(home).otherwise("queue"))
    is_best = pl.col("score") == pl.col("score").max().over("word")
    # A decision teaches most where it could go either way, and many undecided proposals share its target and few
    # decided ones do. A second card for one target teaches less than the first.
    lesson = chance * (1 - chance) * pl.len().over("target").log1p() * is_best
    asked_before = pl.col("outcome").count().over("target") + pl.col("lesson").rank("ordinal", descending=True).over(
        "target"
    )
    proposals = proposals.with_columns(lesson=lesson, walk=_walk(targets)[proposals["target"].to_numpy()])
    tier = (~is_best).cast(pl.Int64) * 2 + (chance < LIKELY)
    return proposals.select(
        "word", "target", "queue", "relation", "probability", "term", "score", "outcome",
        "reasons", "citations", "named_as",
        by_lesson=(pl.col("lesson") / asked_before).rank("ordinal", descending=True),
        by_branch=((tier * (targets.size + 1) + pl.col("walk")) - pl.col("score") / 2).rank("ordinal"),
    )  # fmt: skip


def as_candidates(proposals: pl.DataFrame, targets: Targets) -> pl.DataFrame:
    """Turn numbers into words and synset ids.

    word, key, variants, frequency    the word, and its other spellings
    queue, relation
    target, target_synset             the synset is empty if the target is a new word
    probability                       that it can be accepted as it stands; for a decided one, as if it were undecided
    term                              that the word is a term
    score, by_lesson, by_branch       the three orders
    outcome                           "accepted", a reason for rejection, or null
    reasons, citations                JSON
    """
    vocabulary = targets.vocabulary
    named = targets.identify(proposals["target"])
    spelling = vocabulary.sense_table.select(named_as=pl.col("word").cast(pl.Int32), target="synset", spelled="lemma")
    words = vocabulary.words[proposals["word"]]
    return (
        proposals.join(spelling, on=["named_as", "target"], how="left", maintain_order="left")
        .with_columns(
            word=words["lemma"],
            key=words["key"],
            variants=words["variants"],
            frequency=words["count"],
            target=pl.coalesce("spelled", named["target"]),
            target_synset=named["target_synset"],
        )
        .with_columns(pl.col("probability", "term", "score").cast(pl.Float64).round(6))
        .drop("named_as", "spelled")
        .sort("score", "key", "target", "target_synset", "relation", descending=[True, False, False, False, False])
    )


def _walk(targets: Targets) -> Ints:
    """Each target's place in a depth-first walk of the taxonomy."""
    top = targets.size
    roots = np.flatnonzero(np.diff(targets.parents.indptr) == 0)
    above = np.concatenate([targets.parents.indices, np.full(len(roots), top)])
    below = np.concatenate([row_numbers(targets.parents), roots])
    order = depth_first_order(matrix(above, below, 1, (top + 1, top + 1)), top, return_predecessors=False)
    places = np.full(top + 1, top)
    places[order] = np.arange(len(order))
    return places
