"""Words that are listed together ("A, B and C") tend to share a hypernym."""

import numpy as np
import polars as pl

from extraction.arrays import strongest
from extraction.evidence.votes import Context, Role, Votes

MAX_SIBLINGS = 40


def sibling_pairs(context: Context) -> pl.DataFrame:
    """Each word with each known word that it is listed with."""
    pairs = context.evidence.siblings.select("word", "other", "weight")
    pairs = pl.concat([pairs, pairs.select(word="other", other="word", weight="weight")])
    return pairs.filter(context.vocabulary.known[pairs["other"].to_numpy()])


def conjunctions(context: Context) -> list[Votes]:
    weights = context.weights(sibling_pairs(context)).log1p()
    # A very frequent word is listed with everything, and so says less.
    counts = context.vocabulary.words["count"].to_numpy()
    weights.data *= (3 / np.log(counts[weights.indices] + 20)).astype(np.float32)
    return [Votes("siblings", Role.NEIGHBOUR, strongest(weights, MAX_SIBLINGS), trust=0.6)]
