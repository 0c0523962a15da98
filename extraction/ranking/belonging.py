"""How much each target belongs to the corpus's subject. Where canters and gallops abound, a trot is a horse's gait."""

import numpy as np
import polars as pl

from extraction.arrays import Floats, matrix
from extraction.ranking.targets import Targets

# Added to the rate of each word, so that one use of a rare word doesn't count for too much.
LEAST_RATE = 1e-4


def belonging(targets: Targets) -> dict[str, Floats]:
    """A value for each target. None comes from the target's own words, which all their senses share."""
    vocabulary = targets.vocabulary
    counts = vocabulary.words["count"].to_numpy()
    tokens = vocabulary.gloss_tokens.with_columns(word=vocabulary.number(pl.col("token"))).drop_nulls()
    glosses = matrix(tokens["synset"], tokens["word"], 1, (targets.size, len(vocabulary))).sign()
    # Glosses are everyday language. A word that the corpus uses far more often than they do is about its subject.
    in_corpus, in_glosses = (each / max(1, each.sum()) + LEAST_RATE for each in (counts, glosses.sum(axis=0)))
    keyness = np.log(in_corpus / in_glosses).clip(0)
    in_gloss = (glosses - glosses.multiply(targets.senses.T)) @ keyness**2
    in_words = keyness @ targets.likely_senses
    parents, found = targets.parents, {"subject in gloss": in_gloss}
    for name, own in (("gloss", in_gloss), ("words", in_words)):
        below, lengths = own @ parents, np.diff(parents.indptr)
        beside = (parents @ below - lengths * own).clip(0)
        found |= {
            f"subject in parent's {name}": parents @ own,
            f"subject in grandparents' {name}": targets.grandparents @ own,
            f"subject in children's {name}": below / np.sqrt(targets.children + 1),
            f"subject in siblings' {name}": beside / np.sqrt(parents @ targets.children + 1),
        }
    return found
