"""Corpus vectors: what stands around each term, weighted by PPMI and reduced by SVD."""

import numpy as np
import polars as pl
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from extraction.arrays import Flags, Matrix, matrix, row_numbers, unit
from extraction.evidence.mentions import Mentions

DIMENSIONS = 96
# Contexts are hashed into this many columns, so that shards need no common list of them.
COLUMNS = 2**16
NEARBY_PHRASES = (-2, -1, 1, 2)
# The dimensions are fitted on this many of the commonest terms.
FITTED_TERMS = 15_000


def count_contexts(mentions: Mentions, counted: Flags) -> Matrix:
    """A row for each term: the words before and after it, and the nouns near it."""
    phrase, column = np.nonzero(np.append(counted, False)[mentions.terms])
    term = mentions.terms[phrase, column]
    forms = mentions.analysis.forms["text"].str.to_lowercase()
    before, after = ((forms.hash(seed) % COLUMNS).to_numpy().astype(np.int32) for seed in (1, 2))
    whole = column + 1 >= mentions["whole"][phrase]
    pairs = [(term[whole], before[mentions["before"][phrase[whole]]]), (term, after[mentions["after"][phrase]])]
    head, line = mentions.terms[:, 0], mentions["line"]
    for offset in NEARBY_PHRASES:
        other = np.clip(phrase + offset, 0, len(head) - 1)
        near = (line[other] == line[phrase]) & (head[other] >= 0)
        pairs.append((term[near], head[other[near]] % COLUMNS + COLUMNS))
    terms, contexts = map(np.concatenate, zip(*pairs, strict=True))
    return matrix(terms, contexts, 1, (len(counted), 2 * COLUMNS))


def corpus_vectors(counts: Matrix) -> pl.DataFrame:
    """The columns `word` and `vector`, for each term that has contexts. A very small corpus has none."""
    words = np.flatnonzero(np.diff(counts.indptr))
    if len(words) < 10 * DIMENSIONS:
        return pl.DataFrame(schema={"word": pl.Int32, "vector": pl.Array(pl.Float32, DIMENSIONS)})
    counts = counts[words]
    commonest = np.argsort(-counts.sum(axis=1), kind="stable")[:FITTED_TERMS]
    weights = normalize(ppmi(counts))
    shared = np.bincount(weights[commonest].indices, minlength=weights.shape[1]) >= 5
    weights = weights[:, np.flatnonzero(shared)]
    _, strengths, axes = randomized_svd(weights[commonest], DIMENSIONS, n_iter=1, random_state=0)
    vectors = weights @ np.ascontiguousarray(axes.T / np.sqrt(strengths + 1e-6), dtype=np.float32)
    return pl.DataFrame({"word": words.astype(np.int32), "vector": unit(vectors)})


def ppmi(counts: Matrix) -> Matrix:
    """Positive pointwise mutual information, with rare contexts damped and each cell weighted by its log count."""
    contexts = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[row_numbers(counts)] * (contexts / contexts.sum())[counts.indices]
    weights = counts.copy()
    weights.data = np.maximum(np.log(counts.data / expected), 0) * np.log1p(counts.data)
    weights.eliminate_zeros()
    return weights
