"""Ranking from start to finish, ranking again after more decisions, and suggesting parents for any word."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from extraction.analysis.terms import key_of
from extraction.evidence.votes import Material
from extraction.progress import Progress, between, quietly
from extraction.ranking.job import Job
from extraction.ranking.proposals import score, worth_showing
from extraction.tables import Tables
from extraction.wordnet.additions import MINTED
from extraction.wordnet.index import word_key

# A queue shorter than this is ranked afresh in a moment. After this many more decisions, so is any other.
LONG_QUEUE = 10_000
DECISIONS_PER_BASELINE = 2000


@dataclass(frozen=True)
class Baseline(Tables):
    """What a complete ranking leaves for quicker ones to build on. It goes by words and ids, since numbers shift."""

    #: Explained, and not yet bent towards the decisions.
    proposals: pl.DataFrame
    #: As `Verdicts.portable` gives them.
    decided: pl.DataFrame

    def serves(self, material: Material) -> bool:
        decisions = len(material.additions) + len(material.rejections)
        return len(self.proposals) >= LONG_QUEUE and abs(decisions - len(self.decided)) < DECISIONS_PER_BASELINE


@dataclass(frozen=True)
class Ranked:
    #: Best first, with the columns that `as_candidates` describes.
    candidates: pl.DataFrame
    notices: list[str]
    baseline: Baseline | None = None


def rank(material: Material, progress: Progress = quietly) -> Ranked:
    """Rank the corpus's words. Decided candidates are kept, so that a decision can be undone."""
    job = Job(material)
    progress(0.07)
    job.vote(job.shortlist() | job.verdicts.words(), between(progress, 0.07, 0.55))
    proposals = _explained(job, job.place(between(progress, 0.55, 0.92)))
    keys = job.vocabulary.words["key"]
    portable = proposals.with_columns(
        *job.targets.identify(proposals["target"]),
        word=keys.gather(proposals["word"]),
        named_as=keys.gather(proposals["named_as"]),
    )
    # What had to do without a method is nothing to build on.
    baseline = None if job.context.notices else Baseline(portable, job.verdicts.portable())
    return Ranked(job.candidates(proposals), job.context.notices, baseline)


def rerank(material: Material, baseline: Baseline, ahead: Collection[str], progress: Progress = quietly) -> Ranked:
    """Place again only the words that decisions since the baseline bear on, and those just `ahead` of the editors.

    The corrections that decisions teach still reach every proposal.
    """
    job = Job(material)
    vocabulary, stored = job.vocabulary, baseline.proposals
    made_or_undone = pl.concat([job.verdicts.portable().unique(), baseline.decided.unique()]).unique(keep="none")
    decided = vocabulary.among(made_or_undone["key"].to_list())
    siblings = material.evidence.siblings
    added = decided & vocabulary.known & ~vocabulary.established
    ends = siblings.select("word", "other").to_numpy()
    near_added = np.bincount(ends[added[ends[:, ::-1]]], minlength=len(vocabulary)) > 0
    wanted = decided | vocabulary.among(ahead) | (near_added & job.shortlist())
    hypernyms = vocabulary.among(
        stored.filter(pl.col("target_synset").str.contains(f"^({MINTED}|$)"))["target"].to_list()
    )
    job.vote(wanted, between(progress, 0.1, 0.6), vocabulary.among(stored["word"].to_list()), hypernyms)
    fresh = _explained(job, job.place(between(progress, 0.6, 0.8)))
    stored = stored.with_columns(
        vocabulary.number(key_of(pl.col("word", "named_as"))), target=job.targets.number(stored)
    )
    stored = stored.drop("target_synset").drop_nulls(["word", "target"])
    stored = stored.filter(~job.context.wanted[stored["word"].to_numpy()]).unique(
        ["word", "target", "relation"], keep="first", maintain_order=True
    )
    return Ranked(
        job.candidates(
            pl.concat([fresh, stored], how="diagonal_relaxed").with_columns(pl.col(pl.Float32).fill_null(0))
        ),
        job.context.notices,
    )


def suggest(material: Material, words: Sequence[str], progress: Progress = quietly) -> Ranked:
    """Candidates for any words, whether or not the corpus or the wordnet has them."""
    job = Job(material, words)
    job.vote(job.asked | job.verdicts.lessons, between(progress, 0.1, 0.8), job.shortlist())
    proposals = job.place(between(progress, 0.8, 1))
    # The other words are there only to teach.
    shown = job.asked[proposals["word"].to_numpy()]
    candidates = job.candidates(
        pl.concat([job.explain(proposals.filter(shown)), proposals.filter(~shown)], how="diagonal")
    )
    asked = pl.col("key").is_in([word_key(word) for word in words])
    return Ranked(candidates.filter(asked, pl.col("outcome").is_null()), job.context.notices)


def _explained(job: Job, proposals: pl.DataFrame) -> pl.DataFrame:
    """A proposal that decisions push down is kept, since undoing them must bring it back."""
    untaught = proposals.with_columns(wanted=1.0).select(score()).to_series()
    merit = np.maximum(untaught.to_numpy(), job.taught(proposals)["score"].to_numpy())
    return job.explain(worth_showing(proposals, pl.Series(merit), job.targets, job.verdicts))
