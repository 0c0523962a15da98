"""Lexical patterns, weighed by logistic regression on the pairs that the wordnet knows."""

import numpy as np
import polars as pl

from extraction.arrays import Floats, Ints, Matrix, cells, distinct_rows, matrix, sums
from extraction.evidence.matching import PATTERN
from extraction.evidence.regression import FOLDS, Lessons, lessons, out_of_fold
from extraction.evidence.votes import Context, Role, Votes

STRENGTH = 0.3
UNSEEN_FAILURES = 3
LEAST_PROBABILITY = 0.02
# Each of these combinations of a match's columns gives it one feature.
VIEWS = [
    [*PATTERN, "word_whole"],
    [*PATTERN, "word_plural", "other_plural"],
    [*PATTERN, "opens", "word_before_of", "other_before_of"],
    ["fixed", "word_whole", "other_whole", "listed", "through"],
    ["fixed", "word_name", "other_name"],
]


def learned_patterns(context: Context) -> list[Votes]:
    vocabulary = context.vocabulary
    matches = context.evidence.matches
    if matches.is_empty():
        return []
    firsts, pair = distinct_rows([matches["word"].to_numpy(), matches["other"].to_numpy()])
    pairs = matches.select("word", "other")[firsts]
    word, other = pairs["word"].to_numpy(), pairs["other"].to_numpy()
    features = _features(context, pair, word, other)
    known = vocabulary.established[word] & vocabulary.established[other]
    subjects = [
        (
            "learned",
            Role.HYPERNYM,
            lessons(vocabulary, word, other, context.material.options.senses, context.wrong),
            1.0,
        ),
        ("alias", Role.SYNONYM, Lessons(cells(vocabulary.synonyms, word, other) > 0, known), 0.0),
    ]
    votes = []
    for name, role, taught, trust in subjects:
        # Folds go by word, so that known words score as new ones do.
        if fitted := out_of_fold(features, taught, word % FOLDS, STRENGTH):
            weight = fitted.probabilities
        elif role is Role.HYPERNYM:
            weight = _by_precision(matches, pair, taught)
        else:
            continue
        likely = pairs.with_columns(weight=weight).filter(pl.col("weight") >= LEAST_PROBABILITY)
        if len(likely):
            votes.append(Votes(name, role, context.weights(likely), trust))
            if role is Role.HYPERNYM:
                # A word's hyponyms stand below its parent too.
                reverse = likely.rename({"word": "other", "other": "word"})
                votes.append(Votes("hyponyms", Role.NEIGHBOUR, context.weights(reverse)))
    return votes


def _by_precision(matches: pl.DataFrame, pair: Ints, taught: Lessons) -> Floats:
    """With too few examples for a regression: the cautious precision of each pair's best learned pattern."""
    uses = matches.with_columns(pair=pair, right=taught.related[pair], known=taught.labelled[pair])
    uses = uses.filter(pl.col("fixed").is_null(), "word_whole").unique([*PATTERN, "pair"])
    precision = pl.col("right").sum().over(PATTERN) / (pl.col("known").sum().over(PATTERN) + UNSEEN_FAILURES)
    best = uses.with_columns(precision=precision).group_by("pair").agg(pl.col("precision").max())
    return sums(best["pair"], best["precision"], len(taught.related))


def _features(context: Context, pair: Ints, word: Ints, other: Ints) -> Matrix:
    """A row for each pair: how often it had each pattern, and how frequent its two words are."""
    is_name = context.vocabulary.is_name
    matches = context.evidence.matches.with_columns(
        pl.col("text").rank("dense"),
        pl.col("fixed").fill_null(-1),
        listed=pl.col("distance") > 0,
        word_name=is_name[word[pair]],
        other_name=is_name[other[pair]],
    )
    frequency = np.log2(context.vocabulary.words["count"].to_numpy() + 1).astype(int)
    groups = [(pair, distinct_rows([matches[column].to_numpy() for column in view])[1]) for view in VIEWS]
    groups += [(np.arange(len(word)), frequency[side]) for side in (word, other)]
    offsets = np.cumsum([0, *(kinds.max() + 1 for _, kinds in groups)])
    rows = np.concatenate([rows for rows, _ in groups])
    columns = np.concatenate([kinds + offset for (_, kinds), offset in zip(groups, offsets, strict=False)])
    return matrix(rows, columns, 1, (len(word), offsets[-1])).log1p()
