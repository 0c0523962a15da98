"""Which words are worth placing, and which new words may serve as hypernyms."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats, cells, row_numbers
from extraction.evidence.votes import Context, Material, Role, Votes
from extraction.wordnet.vocabulary import Vocabulary

LEAST_TERMHOOD = 0.02
LEAST_TERMHOOD_OF_HYPERNYM = 0.2
MOST_NEW_WORDS = 100_000
MOST_NAMES = 12_000
#: A weaker vote than this does not count as the text's statement.
LEAST_STATEMENT = 0.4


def shortlist(material: Material, vocabulary: Vocabulary, term: Floats) -> Flags:
    """The likeliest new terms, the names that the text says most about, and known words that may lack a link."""
    evidence, counts = material.evidence, vocabulary.words["count"].to_numpy()

    def uses(table: pl.DataFrame) -> Floats:
        return np.bincount(table["word"].to_numpy(), minlength=len(vocabulary)).astype(np.float64)

    stated = uses(evidence.matches.filter(pl.col("fixed").is_not_null(), ~pl.col("through")))
    new = (counts > 0) & ~vocabulary.established & (term >= LEAST_TERMHOOD)
    common = _best(term * (new & ~vocabulary.is_name), MOST_NEW_WORDS)
    names = _best(term * (stated + (counts > 1) / 2) * (new & vocabulary.is_name), MOST_NAMES)
    known = (counts > 0) & vocabulary.known & ((uses(evidence.matches) > 0) | bool(material.pair_patterns))
    chosen = common | names | known | vocabulary.among(material.findings.pairs["word"].to_list())
    short, long = evidence.long_forms().to_numpy().T
    chosen[short[term[long] >= LEAST_TERMHOOD]] = True
    return chosen


def stated_anew(votes: Sequence[Votes], vocabulary: Vocabulary) -> Flags:
    """The words that the text puts under a known word which the wordnet doesn't have above them."""
    found = np.zeros(len(vocabulary), dtype=bool)
    for vote in votes:
        if vote.role is Role.HYPERNYM and vote.name not in ("head", "suffix"):
            word, other = row_numbers(vote.weights), vote.weights.indices
            stated = (vote.weights.data > LEAST_STATEMENT) & vocabulary.known[other]
            found[word[stated & (cells(vocabulary.hypernyms, word, other) == 0)]] = True
    return found


def new_hypernyms(votes: Sequence[Votes], context: Context, term: Floats) -> Flags:
    """The long forms of abbreviations are among them, since those are targets too."""
    vocabulary = context.vocabulary
    found, long_forms = np.zeros((2, len(vocabulary)), dtype=bool)
    for vote in votes:
        found[vote.weights.indices if vote.role is Role.HYPERNYM else []] = True
        long_forms[vote.weights.indices if vote.name == "abbreviation" else []] = True
    empty = vocabulary.among(context.language.empty_nouns)
    likely = found & ~vocabulary.is_name & ~empty & (term >= LEAST_TERMHOOD_OF_HYPERNYM)
    return np.asarray((likely | long_forms) & ~vocabulary.known)


def _best(merit: Floats, count: int) -> Flags:
    chosen = merit > 0
    chosen[np.argsort(-merit, kind="stable")[count:]] = False
    return chosen
