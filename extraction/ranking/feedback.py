"""Bending the ranking towards the editors' decisions.

Each question that a decision answers gets a small logistic regression of its own, which starts from the model's
answer and learns only the correction. So a few dozen decisions have an effect.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import optimize, sparse
from scipy.special import expit, logit

from extraction.arrays import Flags, Floats, Ints, Matrix, matrix
from extraction.ranking.proposals import EVIDENCE, probability, score
from extraction.ranking.targets import Targets
from extraction.ranking.termhood import Termhood
from extraction.ranking.verdicts import ACCEPTED, Verdicts
from extraction.vectors.space import Space
from extraction.wordnet.additions import Reason

PENALTY = 1.5
FOLDS = 4
# Where a correction starts from if the model has no doubt. From certainty, no decision could move it.
USUALLY = 0.97


class Block:
    """Features as a table of distinct rows, and which of them each proposal has. Proposals share words and targets."""

    def __init__(self, table: Matrix | Floats, rows: Ints, weight: float = 1.0) -> None:
        self.table, self.rows, self.weight = table, rows, weight

    @classmethod
    def one_hot(cls, values: pl.Series, weight: float = 1.0) -> Block:
        """A null has no feature."""
        codes = values.rank("dense").fill_null(0).to_numpy()
        kinds = np.arange(1, codes.max(initial=0) + 1)
        return cls(matrix(kinds, kinds, 1, (len(kinds) + 1,) * 2), codes, weight)


def apply_feedback(
    proposals: pl.DataFrame, termhood: Termhood, spaces: Sequence[Space], targets: Targets, verdicts: Verdicts
) -> pl.DataFrame:
    """Correct the chances, and add `probability` and `score`. `outcome` is null for an undecided proposal."""
    proposals = proposals.with_columns(wanted=1.0)
    if not proposals["outcome"].is_null().all():
        proposals = _corrected(proposals, termhood, spaces, targets, verdicts)
    return proposals.with_columns(probability=probability(), score=score())


def _corrected(
    proposals: pl.DataFrame, termhood: Termhood, spaces: Sequence[Space], targets: Targets, verdicts: Verdicts
) -> pl.DataFrame:
    words, word = np.unique(proposals["word"].to_numpy(), return_inverse=True)
    target, each = proposals["target"].to_numpy(), np.arange(len(proposals))
    keys = targets.vocabulary.words["key"].gather(words)
    kind = Block.one_hot(proposals["queue"] + proposals["relation"])
    branch = Block(targets.lineage.multiply(0.3 + 0.5 * targets.specificity).tocsr(), target)
    evidence = Block(proposals.select(pl.col(EVIDENCE, "stated").cast(pl.Float32).clip(0, 1)).to_numpy(), each)
    level = Block(proposals.select(pl.col("descendants") / 4, pl.col("target frequency") / 6).to_numpy(), each)
    usage = termhood.usage(words)
    shape = Block(np.clip((usage - usage.mean(axis=0)) / (usage.std(axis=0) + 0.1), -3, 3), word, 0.3)
    parts = [Block.one_hot(keys.str.extract(pattern).gather(word)) for pattern in (r"^([^ ]+) ", r" ([^ ]+)$")]
    meanings = [Block(space.of(words), word, 3.0) for space in spaces]

    def were(outcomes: list[str]) -> Flags:
        return proposals["outcome"].is_in(outcomes).fill_null(False).to_numpy() & verdicts.lessons[words[word]]

    def answer(start: Floats | float, blocks: list[Block], yes: list[str], no: list[str]) -> Floats:
        skew = np.log(verdicts.share_learned(*yes) / verdicts.share_learned(*no))
        chances = np.broadcast_to(start, len(proposals))
        return correct(chances, [kind, *blocks], were(yes), were(no), words[word] % FOLDS, skew)

    misplaced: list[str] = [Reason.WRONG_SENSE, Reason.TOO_GENERAL, Reason.REDUNDANT]
    true = answer(
        proposals["true"].to_numpy(),
        [evidence, level, branch, shape, Block.one_hot(proposals["pattern"], 1.5)],
        [ACCEPTED],
        [Reason.WRONG],
    )
    start = np.minimum(proposals["placed"].to_numpy(), USUALLY)
    placed = answer(start, [level, Block.one_hot(proposals["target"], 2.0)], [ACCEPTED], misplaced)
    placed = placed * np.maximum(proposals["placed"].to_numpy() / USUALLY, 1)
    # To judge the relation is to grant that the word is a term.
    judged = [ACCEPTED, Reason.WRONG, *misplaced]
    term = answer(proposals["term"].to_numpy(), [shape, *parts], judged, [Reason.NOT_A_TERM])
    # Decisions are about words from the text, and say nothing of whether a word that is only looked up is real.
    from_text = (targets.vocabulary.words["count"].to_numpy() > 0) | verdicts.words()
    term = np.where((from_text & ~targets.vocabulary.established)[words[word]], term, proposals["term"].to_numpy())
    wanted = answer(USUALLY, [branch, branch, *parts, *meanings], [ACCEPTED], [Reason.OUT_OF_SCOPE])
    return proposals.with_columns(
        true=true, placed=np.minimum(placed, 1), term=term, wanted=np.minimum(wanted / USUALLY, 1)
    )


def correct(chances: Floats, blocks: Sequence[Block], yes: Flags, no: Flags, folds: Ints, skew: float = 0) -> Floats:
    """Regularised logistic regression whose offset is the log odds of `chances`.

    A decided row gets its answer from a model that saw no decision of its fold, so that models can be compared.
    `skew` is how much the choice of examples has raised the log odds of a yes among them.
    """
    rows = np.flatnonzero(yes | no)
    if not len(rows):
        return chances
    start = logit(np.clip(chances.astype(np.float64), 0.002, 0.998))
    examples = sparse.hstack(
        [sparse.csr_array(block.table[block.rows[rows]]) * block.weight for block in blocks], format="csr"
    )
    used = np.unique(examples.indices)
    weights = np.zeros(examples.shape[1], dtype=np.float32)
    examples, answers = examples[:, used], yes[rows]
    weights[used] = _fit(examples, start[rows] + skew, answers)
    by_block = np.split(weights, np.cumsum([block.table.shape[1] for block in blocks])[:-1])
    odds = start + sum(
        block.weight * (block.table @ part)[block.rows] for block, part in zip(blocks, by_block, strict=True)
    )
    for fold in range(FOLDS):
        held = folds[rows] == fold
        odds[rows[held]] = start[rows[held]] + examples[held] @ _fit(
            examples[~held], start[rows[~held]] + skew, answers[~held]
        )
    return np.asarray(expit(odds))


def _fit(examples: Matrix, start: Floats, answers: Flags) -> Floats:
    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = start + examples @ weights
        value = np.logaddexp(0, np.where(answers, -odds, odds)).sum() + PENALTY / 2 * weights @ weights
        return value, examples.T @ (expit(odds) - answers) + PENALTY * weights

    return np.asarray(optimize.minimize(loss, np.zeros(examples.shape[1]), jac=True, method="L-BFGS-B", tol=1e-6).x)
