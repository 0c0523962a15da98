"""The lexical and the dependency method: logistic regression over binary pattern features."""

import numpy as np
import polars as pl

from extraction.evidence.regression import FOLDS, lessons, out_of_fold
from extraction.evidence.votes import Context, Role, Votes

STRENGTH = 1.0
LEAST_PROBABILITY = 0.05
SENTENCES_PER_PAIR = 3


def lexical(context: Context) -> list[Votes]:
    return _votes("lexical", context)


def dependency(context: Context) -> list[Votes]:
    return _votes("dependency", context)


def _votes(name: str, context: Context) -> list[Votes]:
    table, options = context.material.pair_patterns[name], context.material.options
    word, other, features = table.features()
    features = features.multiply(~table.feature_texts.is_in(list(options.off)).to_numpy()).tocsr()
    taught = lessons(context.vocabulary, word, other, options.senses, context.wrong)
    if (fitted := out_of_fold(features, taught, word % FOLDS, STRENGTH)) is None:
        context.notices.append(
            f"The {name} method found too few known pairs to learn from. Add text, or lower the support thresholds."
        )
        return []
    pairs = pl.DataFrame({"word": word, "other": other, "weight": fitted.probabilities})
    pairs = pairs.filter(pl.col("weight") >= LEAST_PROBABILITY, context.wanted[word])
    uses = table.ordered.join(pairs, on=["word", "other"], how="semi", maintain_order="left")
    uses = uses.with_columns(merit=np.take(fitted.weights, uses["feature"].to_numpy())).filter(pl.col("merit") > 0)
    uses = uses.sort("merit", descending=True, maintain_order=True).unique(
        ["word", "other", "place"], keep="first", maintain_order=True
    )
    best = uses.filter(pl.int_range(pl.len()).over("word", "other") < SENTENCES_PER_PAIR)
    return [Votes(name, Role.HYPERNYM, context.weights(pairs), trust=1.0, sentences=table.cited(best))]
