"""The wordnet's own glosses as a corpus: a new word belongs near the synsets whose glosses use it."""

import polars as pl

from extraction.arrays import matrix, strongest
from extraction.evidence.votes import Context, Role, Votes

MAX_WORDS = 3
MAX_GLOSSES = 40


def gloss_mentions(context: Context) -> list[Votes]:
    vocabulary = context.vocabulary
    tokens = vocabulary.gloss_tokens.with_columns(place=pl.col("synset").cum_count() - pl.col("synset").rank("min"))
    keys = vocabulary.words.select("key").with_row_index("word").filter(context.wanted)
    plurals = keys.with_columns(pl.col("key") + "s")
    forms = pl.concat([keys, plurals])
    runs = []
    for length in range(1, MAX_WORDS + 1):
        run = pl.concat_str([pl.col("token").shift(-step) for step in range(length)], separator=" ")
        within = pl.col("synset") == pl.col("synset").shift(1 - length)
        runs.append(tokens.select("synset", "place", key=pl.when(within).then(run)).join(forms, on="key"))
    # A definition names the genus first, and the details later.
    found = pl.concat(runs).group_by("word", "synset").agg(weight=1 / (1 + pl.col("place").min() / 8))
    weights = matrix(found["word"], found["synset"], found["weight"], vocabulary.shape)
    return [Votes("mention", Role.NEIGHBOUR, strongest(weights, MAX_GLOSSES), for_synsets=True)]
