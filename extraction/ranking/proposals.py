"""From graded pairs to proposals: which relation, which queue, and how high."""

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats, cells
from extraction.ranking.labels import Grade
from extraction.ranking.targets import Targets
from extraction.ranking.verdicts import ACCEPTED, Verdicts
from extraction.wordnet.additions import ABOUT_THE_WORD, Queue, Relation

PROPOSALS_PER_WORD = 4
LEAST_PROBABILITY = 0.05
LEAST_SCORE = 0.04
WORDS_WITH_RIVALS = 5000
# A proposal that can be accepted as it stands is worth this much more than one that is a step or two off.
EXACT_BONUS = 0.4
# Doubt about the term lowers the score by less than doubt about the relation: a non-term is rejected at a glance.
TERM_POWER = 0.4
# What a wordnet has left out is less often true than the same evidence would suggest for a new word.
LINK_DISCOUNT = 0.6
LEAST_STATEMENT = 0.4


def propose(
    pairs: pl.DataFrame, chances: Floats, targets: Targets, decided: pl.DataFrame, asked: Flags, may_be_parent: Flags
) -> pl.DataFrame:
    """Each word's best proposals, and those `decided`. A word that was `asked` about gets some, however weak."""
    vocabulary = targets.vocabulary
    word, target = pairs["word"].to_numpy(), pairs["target"].to_numpy()
    is_link = vocabulary.established[word]
    # The wordnet knows better than the capital letter does that "Diplodocus" is a class.
    is_name = vocabulary.is_name[word] & (~is_link | (targets.senses[word] @ targets.instance > 0))
    is_class = ~targets.instance[target]
    kept = pairs.select(
        "word", "target", "descendants", "target frequency", "prior", "^.* (at|child share|like members)$"
    )
    below = kept.with_columns(
        queue=np.select([is_link, is_name], [Queue.LINKS.value, Queue.NAMES.value], Queue.WORDS.value),
        relation=np.where(is_name, Relation.INSTANCE.value, Relation.HYPERNYM.value),
        probability=(chances[:, Grade.NEAR] + chances[:, Grade.PARENT]) * np.where(is_link, LINK_DISCOUNT, 1),
        exact=chances[:, Grade.PARENT],
        allowed=is_class & may_be_parent[target] & (~is_link | _is_missing_link(pairs, targets, is_link, asked[word])),
    )
    beside = kept.with_columns(
        queue=pl.lit(Queue.SYNONYMS.value),
        relation=pl.lit(Relation.SYNONYM.value),
        probability=chances[:, Grade.SYNONYM].astype(np.float64),
        exact=chances[:, Grade.SYNONYM],
        allowed=is_class & ~vocabulary.known[word] & ~is_name,
    )
    proposals = pl.concat([below, beside]).join(
        decided, on=["word", "target", "relation"], how="left", maintain_order="left"
    )
    least = np.where((asked & ~vocabulary.established)[proposals["word"].to_numpy()], 1e-4, LEAST_PROBABILITY)
    proposals = proposals.with_columns(
        pl.col("allowed") & pl.col("outcome").is_null() & (pl.col("probability") >= least)
    )
    place = pl.when("allowed").then(_worth()).rank("ordinal", descending=True).over("word")
    return proposals.filter((place <= PROPOSALS_PER_WORD) | pl.col("outcome").is_not_null()).drop("allowed")


def worth_showing(proposals: pl.DataFrame, merit: pl.Series, verdicts: Verdicts) -> pl.DataFrame:
    """Each word's best proposal, and its rivals if the word is high enough in its queue for an editor to reach it.

    A decided word keeps them all, unless it is settled and too old to be among the lessons.
    """
    word = proposals["word"].to_numpy()
    decided = verdicts.words()[word]
    is_best = pl.col("merit") == pl.col("merit").max().over("word")
    place = pl.when(is_best & ~pl.col("decided")).then("merit").rank("ordinal", descending=True).over("queue")
    proposals = (
        proposals.with_columns(merit=merit, decided=decided)
        .with_columns(place=place)
        .with_columns(pl.col("place").min().over("word"))
    )
    kept = (pl.col("merit") >= LEAST_SCORE) & (is_best | (pl.col("place") <= WORDS_WITH_RIVALS))
    whole = decided & (verdicts.lessons | ~verdicts.words(ACCEPTED, *ABOUT_THE_WORD))[word]
    return proposals.filter(kept | pl.lit(whole) | pl.col("outcome").is_not_null()).drop("merit", "decided", "place")


def score() -> pl.Expr:
    """The queue's order, from 0 to 1."""
    return _worth() * pl.col("term") ** TERM_POWER * pl.col("wanted")


def _worth() -> pl.Expr:
    return (pl.col("probability") + EXACT_BONUS * pl.min_horizontal("exact", "probability")) / (1 + EXACT_BONUS)


def is_stated(pairs: pl.DataFrame) -> Flags:
    """Whether a reliable pattern joins the word to one of the target's words."""
    strongest = pl.max_horizontal("unstudied", "^(hearst|definition|learned|lexical|dependency) any sense$")
    return pairs.select(strongest > LEAST_STATEMENT).to_series().to_numpy()


def _is_missing_link(pairs: pl.DataFrame, targets: Targets, is_link: Flags, asked: Flags) -> Flags:
    """Whether a sentence states a relation that the wordnet neither has, implies nor contradicts, in any sense."""
    rows = np.flatnonzero(is_link & (is_stated(pairs) | asked))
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
