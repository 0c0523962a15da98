"""Which words are worth placing, and which new words may serve as hypernyms."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats
from extraction.evidence.gathering import Evidence
from extraction.evidence.votes import Context, Role, Votes
from extraction.wordnet.vocabulary import Vocabulary

LEAST_TERMHOOD = 0.06
LEAST_TERMHOOD_OF_HYPERNYM = 0.25
MOST_NEW_WORDS = 100_000
MOST_NAMES = 12_000
# Known words that the corpus lacks teach the ranker to place a word by its spelling and meaning alone.
UNSEEN_EXAMPLES = 4000


def shortlist(evidence: Evidence, vocabulary: Vocabulary, term: Floats) -> Flags:
    """The corpus's known words, its likeliest new terms, and the names that patterns say most about."""
    seen = vocabulary.words["count"].to_numpy() > 0
    new = seen & ~vocabulary.established & (term >= LEAST_TERMHOOD)
    stated = evidence.matches.filter(pl.col("fixed").is_not_null(), ~pl.col("through"))["word"].to_numpy()
    common = _best(term * (new & ~vocabulary.is_name), MOST_NEW_WORDS)
    names = _best(term * np.bincount(stated, minlength=len(vocabulary)) * (new & vocabulary.is_name), MOST_NAMES)
    unseen = np.flatnonzero(~seen & vocabulary.established)
    chosen = common | names | (seen & vocabulary.known)
    chosen[unseen[:: 1 + len(unseen) // UNSEEN_EXAMPLES]] = True
    return chosen


def new_hypernyms(votes: Sequence[Votes], context: Context, term: Floats) -> Flags:
    vocabulary = context.vocabulary
    found = np.zeros(len(vocabulary), dtype=bool)
    for vote in votes:
        if vote.role is Role.HYPERNYM:
            found[vote.weights.indices] = True
    empty = vocabulary.words["key"].is_in(context.language.empty_nouns).to_numpy()
    return found & ~vocabulary.known & ~vocabulary.is_name & ~empty & (term >= LEAST_TERMHOOD_OF_HYPERNYM)


def _best(merit: Floats, count: int) -> Flags:
    chosen = merit > 0
    chosen[np.argsort(-merit, kind="stable")[count:]] = False
    return chosen
