"""Ranking from start to finish. Retraining is the same job, run on the stored evidence with more decisions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from extraction.analysis.language import Language
from extraction.arrays import Flags, Floats, Ints, cells, matrix
from extraction.evidence.gathering import Evidence
from extraction.evidence.methods import METHODS, choose_methods
from extraction.evidence.votes import Context, Votes
from extraction.memo import Memo
from extraction.progress import Progress, between, in_parallel, quietly
from extraction.ranking.explanations import explain
from extraction.ranking.features import describe_pairs
from extraction.ranking.feedback import apply_feedback
from extraction.ranking.labels import grade
from extraction.ranking.likeness import Likeness
from extraction.ranking.listing import as_candidates, with_orders
from extraction.ranking.proposals import is_stated, propose, worth_showing
from extraction.ranking.ranker import Pass, Ranker, as_examples
from extraction.ranking.shortlist import new_hypernyms, shortlist
from extraction.ranking.targets import Targets
from extraction.ranking.termhood import term_features, termhood
from extraction.ranking.verdicts import Verdicts
from extraction.wordnet.additions import Addition, Rejection
from extraction.wordnet.index import WordnetIndex, word_key
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import Vocabulary

BLOCK_WORDS = 1000
FIRST_PASS_BLOCKS = 14
Result = TypeVar("Result")


@dataclass(frozen=True)
class Material:
    """All that a ranking is made from."""

    evidence: Evidence
    index: WordnetIndex
    language: Language
    additions: Sequence[Addition] = ()
    rejections: Sequence[Rejection] = ()
    #: Names from `METHODS`. None means all.
    methods: Sequence[str] = ()
    #: A folder for slow work that depends only on this evidence and the base wordnet.
    memo_folder: Path | None = None
    #: A folder for the encoder's vectors of the base wordnet.
    vector_cache: Path | None = None


@dataclass(frozen=True)
class Ranked:
    #: Best first, with the columns that `as_candidates` describes.
    candidates: pl.DataFrame
    ranker: Ranker
    notices: list[str]


def rank(material: Material, progress: Progress = quietly) -> Ranked:
    """Train a ranker and rank the corpus's words. Decided candidates are kept, so that a decision can be undone."""
    job = _Job(material, None, between(progress, 0, 0.45))
    studied = job.context.wanted & (job.vocabulary.known | job.verdicts.words())
    blocks = _blocks(studied)
    sample = blocks[:: max(1, len(blocks) // FIRST_PASS_BLOCKS)]
    examples = pl.concat(_each(lambda words: job.examples(job.describe(words)), sample, between(progress, 0.45, 0.48)))
    ranker = Ranker(Pass.train(examples, between(progress, 0.48, 0.52)))
    studies = _each(lambda words: job.study(words, ranker), blocks, between(progress, 0.52, 0.62))
    examples, pairs = (pl.concat(tables) for tables in zip(*studies, strict=True))
    studies.clear()
    ranker = Ranker(ranker.first, ranker.first and Pass.train(examples, between(progress, 0.62, 0.7)))
    del examples
    rest = _each(
        lambda words: job.place(words, ranker), _blocks(job.context.wanted & ~studied), between(progress, 0.7, 0.92)
    )
    candidates = job.finish(worth_showing(job.weigh(pl.concat([job.propose(pairs, ranker), *rest]))))
    return Ranked(candidates, ranker, job.context.notices)


def suggest(material: Material, ranker: Ranker, words: Sequence[str], progress: Progress = quietly) -> Ranked:
    """Candidates for any words, whether or not the corpus or the wordnet has them, by a trained ranker."""
    job = _Job(material, words, between(progress, 0, 0.8))
    proposals = job.weigh(
        pl.concat(_each(lambda block: job.place(block, ranker), _blocks(job.context.wanted), between(progress, 0.8, 1)))
    )
    proposals = proposals.filter(job.asked[proposals["word"].to_numpy()], pl.col("outcome").is_null())
    return Ranked(job.finish(proposals), ranker, job.context.notices)


class _Job:
    """The methods' votes for a set of words, and the steps that turn them into candidates."""

    def __init__(self, material: Material, words: Sequence[str] | None, progress: Progress) -> None:
        evidence, memo = material.evidence, Memo(material.memo_folder)
        self.vocabulary = vocabulary = Vocabulary(
            evidence.terms, Taxonomy(material.index, material.additions), words or ()
        )
        self.verdicts = Verdicts(material.additions, material.rejections, vocabulary)
        self.asked = vocabulary.words["key"].is_in([word_key(word) for word in words or ()]).to_numpy()
        self._weigh_terms(material, memo)
        progress(0.15)
        wanted = shortlist(evidence, vocabulary, self.term) if words is None else self.asked
        wanted = wanted | self.verdicts.words()
        self.context = Context(
            evidence,
            vocabulary,
            material.language,
            wanted,
            self.verdicts.wrong,
            memo,
            material.vector_cache,
            quietly,
            [],
        )
        self.votes: list[Votes] = []
        methods = choose_methods(material.methods)
        for place, name in enumerate(methods):
            # The encoder takes longer than all the others together.
            start, end = (0.5, 1.0) if name == "encoder" else (0.15 + 0.35 * place / len(methods),) * 2
            progress(start)
            self.votes += METHODS[name].load()(replace(self.context, progress=between(progress, start, end)))
        self.targets = Targets(vocabulary, new_hypernyms(self.votes, self.context, self.term))
        self.likenesses = [Likeness(vote.name, vote.space, self.targets) for vote in self.votes if vote.space]
        self.decided = self.verdicts.pairs(self.targets)
        self._forced = matrix(self.decided["word"], self.decided["target"], 1, self.targets.senses.shape)

    def _weigh_terms(self, material: Material, memo: Memo) -> None:
        vocabulary = self.vocabulary

        def compute(_: Ints) -> Floats:
            features = term_features(material.evidence, vocabulary, material.language)
            scaled = features.select((pl.all() - pl.all().mean()) / (pl.all().std().fill_null(0) + 0.1))
            return np.column_stack([termhood(features, vocabulary), scaled.to_numpy()]).astype(np.float16)

        table = memo.rows("terms", material.evidence.terms["key"], compute)
        table = np.pad(table, [(0, len(vocabulary) - len(table)), (0, 0)])
        #: Each word's chance of being a real term, and the standardised features that it came from.
        self.term, self.term_features = table[:, 0].astype(np.float64), table[:, 1:]
        self.term[vocabulary.established | self.asked] = 1
        self.term[len(material.evidence.terms) :] = 1

    def describe(self, words: Ints) -> pl.DataFrame:
        return describe_pairs(words, self.votes, self.likenesses, self.targets, self._forced)

    def examples(self, pairs: pl.DataFrame) -> pl.DataFrame:
        word, target = pairs["word"].to_numpy(), pairs["target"].to_numpy()
        known = self.vocabulary.known[word]
        grades, spoken = self.verdicts.regrade(
            pairs, grade(word, target, self.targets), known, self.targets, self.decided
        )
        return as_examples(pairs, np.where(target < self.targets.synset_count, grades, -1), spoken)

    def finalists(self, words: Ints, ranker: Ranker) -> pl.DataFrame:
        pairs = self.describe(words)
        return ranker.finalists(
            pairs, self.targets, cells(self._forced, pairs["word"].to_numpy(), pairs["target"].to_numpy()) > 0
        )

    def study(self, words: Ints, ranker: Ranker) -> tuple[pl.DataFrame, pl.DataFrame]:
        """For words that are known or decided: the examples that they give, and their pairs that may be proposed."""
        pairs = self.finalists(words, ranker)
        word = pairs["word"].to_numpy()
        return self.examples(pairs), pairs.filter(
            ~self.vocabulary.established[word] | is_stated(pairs) | self.verdicts.words()[word]
        )

    def propose(self, finalists: pl.DataFrame, ranker: Ranker) -> pl.DataFrame:
        return propose(finalists, ranker.chances(finalists, self.targets), self.targets, self.decided, self.asked)

    def place(self, words: Ints, ranker: Ranker) -> pl.DataFrame:
        return self.propose(self.finalists(words, ranker), ranker)

    def weigh(self, proposals: pl.DataFrame) -> pl.DataFrame:
        """Add what is known of each term, and what the decisions teach."""
        targets = self.targets
        target_term = np.append(np.ones(targets.synset_count), self.term[targets.new_words])[
            proposals["target"].to_numpy()
        ]
        proposals = proposals.with_columns(
            term=self.term[proposals["word"].to_numpy()], probability=pl.col("probability") * target_term
        )
        spaces = [vote.space for vote in self.votes if vote.space]
        return apply_feedback(proposals, self.term_features, spaces, targets)

    def finish(self, proposals: pl.DataFrame) -> pl.DataFrame:
        return as_candidates(
            explain(with_orders(proposals, self.targets), self.votes, self.targets, self.context), self.targets
        )


def _each(work: Callable[[Ints], Result], blocks: list[Ints], progress: Progress) -> list[Result]:
    with threadpool_limits(1):
        return in_parallel(work, blocks, progress)


def _blocks(flags: Flags) -> list[Ints]:
    words = np.flatnonzero(flags)
    return np.array_split(words, 1 + len(words) // BLOCK_WORDS)
