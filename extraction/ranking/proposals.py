"""From graded pairs to proposals: which relation, which queue, and how high.

A proposal's chance of being accepted is the product of four: that its word is a `term`, that the relation is then
`true` and at most a step or two off, that it is then `placed` exactly, and that the editors then `wanted` it.
"""

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats, cells
from extraction.ranking.ranker import Grade
from extraction.ranking.shortlist import LEAST_STATEMENT
from extraction.ranking.targets import Targets
from extraction.ranking.verdicts import ACCEPTED, Verdicts
from extraction.wordnet.additions import ABOUT_THE_WORD, Queue, Relation

PROPOSALS_PER_WORD = 5
# A proposal that is worth less than this share of its word's best is no rival to it.
LEAST_SHARE_OF_BEST = 0.02
LEAST_SCORE = 0.03
LEAST_TERMHOOD_IF_SEEN_ONCE = 0.1
WORDS_WITH_RIVALS = 3000
# The order of the queue. None of these changes a percentage.
# Beside an exact proposal, what one that is a step or two off is worth, and what if the text states it.
NEAR_WORTH, STATED_WORTH = 0.6, 0.85
# The parent of a word's synonym is near too, but is no card to lead with: it would make a second synset for a concept.
MOST_NEAR_CREDIT = 10
# A parent that is a new word has to be attached in its turn, so one that the text doesn't state is worth less.
GUESSED_PARENT_WORTH = 0.5
# Under a synset with more descendants than this, an editor has most of the way still to go.
NEAR_DESCENDANTS, BROAD_WORTH = 500, 0.15
# A term under the wrong parent can be moved, so doubt about the place counts for less than doubt about the term.
PLACE_POWER = 0.7
# A wordnet needs a frequent word more than a rare one.
FEW_USES, FREQUENCY_POWER = 5, 0.3
#: The features that decisions can correct the worth of.
EVIDENCE = "^.* (at|child share|like members)$"


def propose(pairs: pl.DataFrame, chances: Floats, targets: Targets, asked: Flags, may_be_parent: Flags) -> pl.DataFrame:
    """Two rows for each pair, to put the word below the target and in it. Not all are `allowed`."""
    vocabulary = targets.vocabulary
    word, target = pairs["word"].to_numpy(), pairs["target"].to_numpy()
    is_link = vocabulary.established[word]
    # The wordnet knows better than the capital letter does that "Diplodocus" is a class.
    is_name = vocabulary.is_name[word] & (~is_link | (targets.senses[word] @ targets.instance > 0))
    is_class = ~targets.instance[target]
    kept = pairs.select(
        "word",
        "target",
        "term",
        "central",
        "frequency",
        "target is new",
        "descendants",
        "target frequency",
        EVIDENCE,
        stated=is_stated(pairs),
    )
    chances = chances.astype(np.float64)
    true = chances[:, Grade.NEAR] + chances[:, Grade.PARENT]
    below = kept.with_columns(
        queue=np.select([is_link, is_name], [Queue.LINKS.value, Queue.NAMES.value], Queue.WORDS.value),
        relation=np.where(is_name, Relation.INSTANCE.value, Relation.HYPERNYM.value),
        true=true,
        placed=chances[:, Grade.PARENT] / (true + 1e-12),
        allowed=is_class & may_be_parent[target] & (~is_link | is_missing_link(pairs, targets, asked)),
    )
    beside = kept.with_columns(
        queue=pl.lit(Queue.SYNONYMS.value),
        relation=pl.lit(Relation.SYNONYM.value),
        true=chances[:, Grade.SYNONYM],
        placed=1.0,
        allowed=is_class & ~vocabulary.known[word] & ~is_name,
    )
    worth = _worth() * pl.col("allowed")
    return pl.concat([below, beside]).with_columns(allowed=worth > LEAST_SHARE_OF_BEST * worth.max().over("word"))


def best_proposals(proposals: pl.DataFrame, decided: pl.DataFrame) -> pl.DataFrame:
    """Each word's best proposals, and those `decided`."""
    # An editor may have taken a class for a name, or a name for a class.
    same = pl.col("relation") == Relation.SYNONYM
    decided = (
        decided.with_columns(same=same).unique(["word", "target", "same"], keep="first").rename({"relation": "said"})
    )
    proposals = proposals.with_columns(same=same).join(
        decided, on=["word", "target", "same"], how="left", maintain_order="left"
    )
    proposals = proposals.with_columns(relation=pl.coalesce("said", "relation")).drop("same", "said")
    worth = pl.when(pl.col("allowed") & pl.col("outcome").is_null()).then(_worth())
    best = worth.rank("ordinal", descending=True).over("word") <= PROPOSALS_PER_WORD
    return proposals.filter(best | pl.col("outcome").is_not_null()).drop("allowed")


def worth_showing(proposals: pl.DataFrame, merit: pl.Series, targets: Targets, verdicts: Verdicts) -> pl.DataFrame:
    """Each word's best proposal, and its rivals if the word is high enough in its queue for an editor to reach it.

    A new word that may well be a term gets a card even if Genus has little idea where it belongs. A decided word keeps
    all its proposals, unless it is settled and too old to be among the lessons.
    """
    word, vocabulary = proposals["word"].to_numpy(), targets.vocabulary
    decided = verdicts.words()[word]
    new, repeated = pl.lit(~vocabulary.known[word]), pl.lit(vocabulary.words["count"].to_numpy()[word] > 1)
    best = pl.col("merit").max().over("word")
    is_best = pl.col("merit") == best
    place = pl.when(is_best & ~pl.col("decided")).then("merit").rank("ordinal", descending=True).over("queue")
    proposals = (
        proposals.with_columns(merit=merit, decided=decided)
        .with_columns(place=place)
        .with_columns(pl.col("place").min().over("word"))
    )
    within_reach = pl.col("place") <= WORDS_WITH_RIVALS
    promising = (best >= LEAST_SCORE) | new & (
        repeated | pl.col("stated") | (pl.col("term") >= LEAST_TERMHOOD_IF_SEEN_ONCE)
    )
    kept = promising & (is_best | within_reach)
    whole = decided & (verdicts.lessons | ~verdicts.words(ACCEPTED, *ABOUT_THE_WORD))[word]
    return proposals.filter(kept | pl.lit(whole) | pl.col("outcome").is_not_null()).drop("merit", "decided", "place")


def probability() -> pl.Expr:
    return pl.col("term") * pl.col("true") * pl.col("placed") * pl.col("wanted")


def score() -> pl.Expr:
    """The queue's order, from 0 to 1. A word stands as high as its best proposal deserves."""
    broad = pl.col("descendants") > np.log1p(NEAR_DESCENDANTS)
    worth, saving = _worth(), _counting_near(pl.when(broad).then(BROAD_WORTH).otherwise(NEAR_WORTH))
    place = (saving.get(worth.arg_max()) * worth / (worth.max() + 1e-12)).over("word")
    need = 1 / (1 + FEW_USES / pl.col("frequency").exp())
    return pl.col("term") * pl.col("central") * pl.col("wanted") * place**PLACE_POWER * need**FREQUENCY_POWER


def _worth() -> pl.Expr:
    """Which of a word's proposals comes first."""
    guessed = (pl.col("target is new") > 0) & ~pl.col("stated") & (pl.col("relation") != Relation.SYNONYM)
    unstated = pl.min_horizontal(
        _counting_near(pl.lit(NEAR_WORTH)), MOST_NEAR_CREDIT * pl.col("true") * pl.col("placed")
    )
    worth = pl.when("stated").then(_counting_near(pl.lit(STATED_WORTH))).otherwise(unstated)
    return pl.when(guessed).then(GUESSED_PARENT_WORTH * worth).otherwise(worth)


def _counting_near(worth: pl.Expr) -> pl.Expr:
    return pl.col("true") * (worth + (1 - worth) * pl.col("placed"))


def is_stated(pairs: pl.DataFrame) -> Flags:
    """Whether a reliable pattern joins the word to one of the target's words."""
    strongest = pl.max_horizontal(pl.col("word") * 0, "^(hearst|definition|learned) any sense$")
    return pairs.select(strongest > LEAST_STATEMENT).to_series().to_numpy()


def is_missing_link(pairs: pl.DataFrame, targets: Targets, asked: Flags) -> Flags:
    """Whether a sentence states a relation that the wordnet neither has, implies nor contradicts, in any sense."""
    word = pairs["word"].to_numpy()
    rows = np.flatnonzero(targets.vocabulary.established[word] & (is_stated(pairs) | asked[word]))
    words, row = np.unique(word[rows], return_inverse=True)
    target = pairs["target"].to_numpy()[rows]
    senses = targets.senses[words]
    above = targets.above_words[words]
    namesakes = (targets.senses.T.tocsr()[target] @ targets.senses).sign()
    implied = (namesakes.multiply(above[row]).sum(axis=1) > 0) | (cells(above, row, target) > 0)
    reversed_ = targets.lineage[target].multiply(senses[row]).sum(axis=1) > 0
    missing = np.zeros(len(pairs), dtype=bool)
    missing[rows] = ~implied & ~reversed_ & (target < targets.synset_count)
    return missing
