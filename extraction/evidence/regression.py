"""Logistic regression from patterns to "is a kind of", trained on the pairs that the wordnet knows."""

from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from extraction.arrays import Flags, Floats, Ints, Matrix, cells
from extraction.wordnet.vocabulary import Vocabulary

FOLDS = 3
LEAST_EXAMPLES = 15
NEGATIVES_PER_POSITIVE = 50


class Lessons(NamedTuple):
    """For each pair: whether it is related, and whether that is known and may be trained on."""

    related: Flags
    labelled: Flags


class Fitted(NamedTuple):
    probabilities: Floats
    #: Each pattern's weight, averaged over the folds.
    weights: Floats


def lessons(vocabulary: Vocabulary, word: Ints, other: Ints, senses: str, wrong: Matrix | None = None) -> Lessons:
    """`senses` is "all", "first" or "monosemous". `wrong` has a 1 at each pair that an editor rejected."""
    related = cells(vocabulary.hypernyms, word, other) > 0
    # Only of the base wordnet's words is it fair to assume that what the wordnet doesn't say is false.
    labelled = related | (vocabulary.established[word] & vocabulary.established[other])
    if senses == "first":
        labelled &= ~related | (cells(vocabulary.first_sense_hypernyms, word, other) > 0)
    elif senses == "monosemous":
        labelled &= vocabulary.monosemous[word] & vocabulary.monosemous[other]
    rejected = np.zeros_like(related) if wrong is None else cells(wrong, word, other) > 0
    return Lessons(related & ~rejected, labelled | rejected)


def cap_negatives(taught: Lessons) -> Lessons:
    """Drop unrelated pairs at random until there are at most 50 for each related one."""
    negatives = np.random.default_rng(0).permutation(np.flatnonzero(taught.labelled & ~taught.related))
    labelled = taught.labelled.copy()
    labelled[negatives[NEGATIVES_PER_POSITIVE * (taught.related & taught.labelled).sum() :]] = False
    return Lessons(taught.related, labelled)


def out_of_fold(features: Matrix, taught: Lessons, folds: Ints, strength: float) -> Fitted | None:
    """Each pair's probability from a model that saw nothing of its fold. None if there is too little to learn from."""
    related, labelled = cap_negatives(taught)
    probabilities, weights = np.zeros(len(related)), []
    for fold in np.unique(folds):
        train = labelled & (folds != fold)
        if min(related[train].sum(), (~related[train]).sum()) < LEAST_EXAMPLES:
            return None
        model = LogisticRegression(alpha=1 / strength, solver="newton-cg", tol=1e-5)
        model.fit(features[train], related[train])
        probabilities[folds == fold] = model.predict_proba(features[folds == fold])[:, 1]
        weights.append(model.coef_[0])
    return Fitted(probabilities, np.mean(weights, axis=0)) if weights else None
