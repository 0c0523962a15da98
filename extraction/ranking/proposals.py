"""From graded pairs to proposals: which relation, which queue, and how high."""

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats, cells
from extraction.ranking.labels import Grade
from extraction.ranking.targets import Targets
from extraction.wordnet.additions import Queue, Relation

PROPOSALS_PER_WORD = 4
LEAST_PROBABILITY = 0.05
# A proposal that can be accepted as it stands is worth this much more than one that is a step or two off.
EXACT_BONUS = 0.25
# Doubt about the term lowers the score by less than doubt about the relation: a non-term is rejected at a glance.
TERM_POWER = 0.4
# What a wordnet has left out is less often true than the same evidence would suggest for a new word.
LINK_DISCOUNT = 0.6


def propose(pairs: pl.DataFrame, chances: Floats, established: Flags, targets: Targets, decided: pl.DataFrame) -> pl.DataFrame:
    """Each word's best proposals, and those `decided`. An `established` word is one that the base wordnet has."""
    vocabulary = targets.vocabulary
    word, target = pairs["word"].to_numpy(), pairs["target"].to_numpy()
    is_name, is_link = vocabulary.is_name[word], established[word]
    is_class = ~targets.instance[target]
    kept = pairs.select("word", "target", "descendants", "target frequency", "^.* (at|child share)$")
    below = kept.with_columns(
        queue=np.select([is_link, is_name], [Queue.LINKS.value, Queue.NAMES.value], Queue.WORDS.value),
        relation=np.where(is_name, Relation.INSTANCE.value, Relation.HYPERNYM.value),
        probability=(chances[:, Grade.NEAR] + chances[:, Grade.PARENT]) * np.where(is_link, LINK_DISCOUNT, 1),
        exact=chances[:, Grade.PARENT],
        allowed=is_class & (~is_link | _is_missing_link(pairs, targets, is_link)),
    )
    beside = kept.with_columns(
        queue=pl.lit(Queue.SYNONYMS.value),
        relation=pl.lit(Relation.SYNONYM.value),
        probability=chances[:, Grade.SYNONYM].astype(np.float64),
        exact=chances[:, Grade.SYNONYM],
        allowed=is_class & ~vocabulary.known[word] & ~is_name,
    )
    proposals = pl.concat([below, beside]).join(decided, on=["word", "target", "relation"], how="left", maintain_order="left")
    open_to_choice = pl.col("allowed") & pl.col("outcome").is_null() & (pl.col("probability") >= LEAST_PROBABILITY)
    place = pl.when(open_to_choice).then(_worth()).rank("ordinal", descending=True).over("word")
    return proposals.filter((place <= PROPOSALS_PER_WORD) | pl.col("outcome").is_not_null()).drop("allowed")


def score() -> pl.Expr:
    """The queue's order, from 0 to 1."""
    return _worth() * pl.col("term") ** TERM_POWER * pl.col("wanted")


def _worth() -> pl.Expr:
    return (pl.col("probability") + EXACT_BONUS * pl.min_horizontal("exact", "probability")) / (1 + EXACT_BONUS)


def _is_missing_link(pairs: pl.DataFrame, targets: Targets, is_link: Flags) -> Flags:
    """Whether a sentence states a relation that the wordnet neither has, implies nor contradicts, in any sense."""
    stated = pairs.select(pl.max_horizontal(pl.lit(0), "^(hearst|definition|learned) any sense$") > 0.4).to_series().to_numpy()
    rows = np.flatnonzero(is_link & stated)
    words, row = np.unique(pairs["word"].to_numpy()[rows], return_inverse=True)
    target = pairs["target"].to_numpy()[rows]
    senses = targets.senses[words]
    above = targets.above_words[words]
    namesakes = (targets.senses.T.tocsr()[target] @ targets.senses).sign()
    implied = (namesakes.multiply(above[row]).sum(axis=1) > 0) | (cells(above, row, target) > 0)
    reversed_ = targets.lineage[target].multiply(senses[row]).sum(axis=1) > 0
    missing = np.zeros(len(pairs), dtype=bool)
    missing[rows] = ~implied & ~reversed_ & (target < targets.synset_count)
    return missing
