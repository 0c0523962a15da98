"""The wordnet's own glosses as a corpus: a new word belongs near the synsets whose glosses use it."""

import polars as pl

from extraction.analysis.terms import key_of
from extraction.arrays import Flags, Matrix, matrix, strongest
from extraction.evidence.votes import Context, Role, Votes
from extraction.wordnet.vocabulary import Vocabulary

MAX_WORDS = 3
MAX_GLOSSES = 40


def gloss_mentions(context: Context) -> list[Votes]:
    weights = strongest(gloss_uses(context.vocabulary, context.wanted), MAX_GLOSSES)
    return [Votes("mention", Role.NEIGHBOUR, weights, for_synsets=True)]


def gloss_uses(vocabulary: Vocabulary, words: Flags) -> Matrix:
    """For each of the words, a weight of up to 1 at each synset whose gloss uses it."""
    synsets = vocabulary.taxonomy.synsets.with_row_index("synset")
    tokens = synsets.select("synset", token=key_of(pl.col("gloss")).str.extract_all(r"[\w'-]+|[^\w\s]")).explode(
        "token"
    )
    tokens = tokens.drop_nulls().with_columns(place=pl.col("synset").cum_count() - pl.col("synset").rank("min"))
    keys = vocabulary.words.select("key").with_row_index("word").filter(words)
    plurals = keys.with_columns(pl.col("key") + "s")
    forms = pl.concat([keys, plurals])
    runs = []
    for length in range(1, MAX_WORDS + 1):
        run = pl.concat_str([pl.col("token").shift(-step) for step in range(length)], separator=" ")
        within = pl.col("synset") == pl.col("synset").shift(1 - length)
        runs.append(tokens.select("synset", "place", key=pl.when(within).then(run)).join(forms, on="key"))
    # A definition names the genus first, and the details later.
    found = pl.concat(runs).group_by("word", "synset").agg(weight=1 / (1 + pl.col("place").min() / 8))
    return matrix(found["word"], found["synset"], found["weight"], vocabulary.shape)
