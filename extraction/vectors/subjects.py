"""What the text around a word is about: the mean vector of the known words that are used near it."""

import numpy as np
import polars as pl
from scipy.ndimage import correlate1d, uniform_filter1d

from extraction.arrays import Floats, Ints, slices, unit
from extraction.evidence.passages import as_matrix
from extraction.progress import in_parallel
from extraction.vectors.space import Space
from extraction.wordnet.vocabulary import Vocabulary

# A passage is a sentence and, less so, its neighbours. Paragraphs play no part, since a PDF's are only guesses.
PASSAGE_WEIGHTS = (0.4, 1, 0.4)
# About two pages.
SECTION_SENTENCES = 43
SENTENCES_AT_ONCE = 40_000
CENTRE_STRIDE = 5


def centre_of(vocabulary: Vocabulary, space: Space) -> Floats:
    """What the wordnet's words all have in common."""
    sample = np.flatnonzero(vocabulary.established & space.has)[::CENTRE_STRIDE]
    return space.of(sample).sum(axis=0) / max(1, len(sample))


def subject_words(vocabulary: Vocabulary, space: Space) -> tuple[Ints, Floats]:
    """The corpus's known words, and what each says of the subject. One with many senses says little."""
    known = np.flatnonzero(vocabulary.established & space.has & (vocabulary.words["count"].to_numpy() > 0))
    senses = np.diff(vocabulary.senses.indptr)[known, None].astype(np.float32)
    return known, (space.of(known) - centre_of(vocabulary, space)) / np.sqrt(senses)


def subjects(passages: pl.DataFrame, vocabulary: Vocabulary, space: Space, words: Ints) -> Floats:
    """A row for each word: a unit vector for its passages, and beside it one for the sections around those."""
    known, vectors = subject_words(vocabulary, space)
    found = np.zeros((len(words), 2 * vectors.shape[1]), dtype=np.float32)

    def of_part(part: slice) -> tuple[Ints, Floats]:
        uses = as_matrix(passages[part], len(vocabulary))
        near = unit(correlate1d(uses[:, known] @ vectors, PASSAGE_WEIGHTS, axis=0, mode="constant"))
        around = unit(uniform_filter1d(near, SECTION_SENTENCES, axis=0, mode="constant"))
        by_word = uses[:, words].T.tocsr()
        rows = np.flatnonzero(np.diff(by_word.indptr))
        return rows, (by_word[rows] @ np.hstack([near, around])).astype(np.float16)

    for rows, sums in in_parallel(of_part, slices(len(passages), SENTENCES_AT_ONCE)):
        found[rows] += sums
    return np.hstack([unit(half) for half in np.hsplit(found, 2)], dtype=np.float16)
