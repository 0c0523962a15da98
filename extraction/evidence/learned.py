"""Lexical patterns, weighed by logistic regression on the pairs that the wordnet knows."""

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from extraction.arrays import Flags, Floats, Ints, Matrix, cells, distinct_rows, matrix
from extraction.evidence.votes import Context, Role, Votes

FOLDS = 3
LEAST_EXAMPLES = 40
LEAST_PROBABILITY = 0.02
PATTERN = ["text", "other_first", "through"]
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
    wrong = cells(context.wrong, word, other) > 0
    related = (cells(vocabulary.hypernyms, word, other) > 0) & ~wrong
    # Only of the base wordnet's words is it fair to assume that what the wordnet doesn't say is false.
    known = vocabulary.established[word] & vocabulary.established[other]
    lessons = [
        ("learned", Role.HYPERNYM, related, known | related | wrong, 1.0),
        ("alias", Role.SYNONYM, cells(vocabulary.synonyms, word, other) > 0, known, 0.0),
    ]
    votes = []
    for name, role, labels, labelled, trust in lessons:
        if (weight := _out_of_fold(features, labels, labelled, word % FOLDS)) is not None:
            likely = pairs.with_columns(weight=weight).filter(pl.col("weight") >= LEAST_PROBABILITY)
            votes.append(Votes(name, role, context.weights(likely), trust))
            if role is Role.HYPERNYM:
                # A word's hyponyms stand below its parent too.
                votes.append(
                    Votes(
                        "hyponyms", Role.NEIGHBOUR, context.weights(likely.rename({"word": "other", "other": "word"}))
                    )
                )
    return votes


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


def _out_of_fold(features: Matrix, labels: Flags, labelled: Flags, folds: Ints) -> Floats | None:
    """Each pair's probability from a model that never saw its word, so that known words score as new ones do."""
    probabilities = np.zeros(len(labels))
    for fold in range(FOLDS):
        train = labelled & (folds != fold)
        if min(labels[train].sum(), (~labels[train]).sum()) < LEAST_EXAMPLES:
            return None
        model = LogisticRegression(C=0.3, solver="liblinear", tol=1e-2, random_state=0).fit(
            features[train], labels[train]
        )
        probabilities[folds == fold] = model.predict_proba(features[folds == fold])[:, 1]
    return probabilities
