"""Ranking from start to finish. Retraining is the same job, run on the stored evidence with more decisions."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from extraction.analysis.language import Language
from extraction.arrays import Flags, Floats, Ints, matrix
from extraction.evidence.gathering import Evidence
from extraction.evidence.methods import METHODS, choose_methods
from extraction.evidence.votes import Context, Role, Votes
from extraction.progress import Progress, between, in_parallel, quietly
from extraction.ranking.explanations import explain
from extraction.ranking.features import describe_pairs
from extraction.ranking.feedback import apply_feedback
from extraction.ranking.labels import grade
from extraction.ranking.proposals import propose, score
from extraction.ranking.ranker import Ranker
from extraction.ranking.targets import Targets
from extraction.ranking.termhood import term_features, termhood
from extraction.ranking.verdicts import Verdicts
from extraction.wordnet.additions import Addition, Rejection
from extraction.wordnet.index import WordnetIndex
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import Vocabulary

BLOCK_WORDS = 1500
LEAST_TERMHOOD = 0.12
MOST_NEW_WORDS = 150_000
LEAST_SCORE = 0.04


def rank(
    evidence: Evidence,
    index: WordnetIndex,
    language: Language,
    *,
    additions: Sequence[Addition] = (),
    rejections: Sequence[Rejection] = (),
    methods: Sequence[str] = (),
    progress: Progress = quietly,
) -> pl.DataFrame:
    """The candidates, best first. Those already decided are among them, so that a decision can be undone.

    Columns: word, key, frequency, queue, relation, target, target_synset (empty for a new word), probability, term,
    score, and as JSON, reasons and citations.
    """
    vocabulary = Vocabulary(evidence.terms, Taxonomy(index, additions))
    verdicts = Verdicts(additions, rejections, vocabulary)
    established = vocabulary.words["key"].is_in([key for (key,) in index.rows("SELECT DISTINCT key FROM sense")]).to_numpy()
    features = term_features(evidence, vocabulary, language)
    term = np.pad(termhood(features, vocabulary), (0, len(vocabulary) - len(features)), constant_values=1)
    term[established] = 1
    progress(0.15)

    wanted = _words_to_place(evidence, vocabulary, term, verdicts)
    context = Context(evidence, vocabulary, language, wanted, verdicts.wrong)
    votes = [vote for name in choose_methods(methods) for vote in METHODS[name].load()(context)]
    targets = Targets(vocabulary, _new_hypernyms(votes, context, term))
    progress(0.3)

    proposals = _propose(context, votes, targets, verdicts, established, between(progress, 0.3, 0.85))
    if proposals is None:
        return pl.DataFrame()
    target_term = np.append(np.ones(targets.synset_count), term[targets.new_words])[proposals["target"].to_numpy()]
    proposals = proposals.with_columns(term=term[proposals["word"].to_numpy()], probability=pl.col("probability") * target_term)
    proposals = apply_feedback(proposals, features, targets).with_columns(score=score())
    proposals = proposals.filter((pl.col("score") >= LEAST_SCORE) | pl.col("outcome").is_not_null())
    proposals = proposals.select("word", "target", "queue", "relation", "probability", "term", "score")
    progress(0.9)
    return _spell_out(explain(proposals, votes, targets, context), targets)


def _words_to_place(evidence: Evidence, vocabulary: Vocabulary, term: Floats, verdicts: Verdicts) -> Flags:
    """Known and decided words, the likeliest new terms, and names that a pattern says something about."""
    stated = evidence.matches.filter(pl.col("fixed").is_not_null(), ~pl.col("through"))["word"].to_numpy()
    new = ~vocabulary.known & (term >= LEAST_TERMHOOD)
    new &= ~vocabulary.is_name | (np.bincount(stated, minlength=len(vocabulary)) > 0)
    new[np.argsort(-term * new, kind="stable")[MOST_NEW_WORDS:]] = False
    return (vocabulary.words["count"].to_numpy() > 0) & (new | vocabulary.known | verdicts.words())


def _new_hypernyms(votes: Sequence[Votes], context: Context, term: Floats) -> Flags:
    vocabulary = context.vocabulary
    found = np.zeros(len(vocabulary), dtype=bool)
    for vote in votes:
        if vote.role is Role.HYPERNYM:
            found[vote.weights.indices] = True
    empty = vocabulary.words["key"].is_in(context.language.empty_nouns).to_numpy()
    return found & ~vocabulary.known & ~vocabulary.is_name & ~empty & (term >= 2 * LEAST_TERMHOOD)


def _propose(
    context: Context, votes: Sequence[Votes], targets: Targets, verdicts: Verdicts, established: Flags, progress: Progress
) -> pl.DataFrame | None:
    """Train on the words whose place is known, then grade every word's targets. None if there is nothing to grade."""
    known = context.vocabulary.known
    decided = verdicts.pairs(targets)
    forced = matrix(decided["word"], decided["target"], 1, targets.senses.shape)
    if not votes or not context.wanted.any() or not targets.size:
        return None

    def describe(words: Ints) -> pl.DataFrame:
        return describe_pairs(words, votes, targets, forced)

    def graded(pairs: pl.DataFrame) -> pl.DataFrame:
        chances = ranker.chances(pairs, pairs["target"].to_numpy() >= targets.synset_count)
        return propose(pairs, chances, established, targets, decided)

    studied = context.wanted & (known | verdicts.words())
    described = in_parallel(describe, _blocks(studied), between(progress, 0, 0.2))
    pairs = pl.concat(described)
    word, target = pairs["word"].to_numpy(), pairs["target"].to_numpy()
    grades, spoken = verdicts.regrade(pairs, grade(word, target, targets), known[word], targets)
    labelled = (grades >= 0) & (target < targets.synset_count)
    ranker = Ranker(pairs, np.where(labelled, grades, -1), spoken, between(progress, 0.2, 0.65))
    with threadpool_limits(1):
        parts = in_parallel(graded, described)
        del pairs, described
        parts += in_parallel(lambda words: graded(describe(words)), _blocks(context.wanted & ~studied), between(progress, 0.7, 1))
    return pl.concat(parts)


def _blocks(flags: Flags) -> list[Ints]:
    words = np.flatnonzero(flags)
    return np.array_split(words, 1 + len(words) // BLOCK_WORDS)


def _spell_out(proposals: pl.DataFrame, targets: Targets) -> pl.DataFrame:
    """Turn numbers into words and synset ids."""
    vocabulary = targets.vocabulary
    new = vocabulary.words[targets.new_words].select("lemma", id=pl.lit(""))
    named = pl.concat([vocabulary.taxonomy.synsets.select("lemma", "id"), new])[proposals["target"]]
    spelling = vocabulary.sense_table.select(named_as=pl.col("word").cast(pl.Int32), target="synset", spelled="lemma")
    words = vocabulary.words[proposals["word"]]
    return (
        proposals.join(spelling, on=["named_as", "target"], how="left", maintain_order="left")
        .with_columns(
            word=words["lemma"],
            key=words["key"],
            frequency=words["count"],
            target=pl.coalesce("spelled", named["lemma"]),
            target_synset=named["id"],
        )
        .with_columns(pl.col("probability", "term", "score").cast(pl.Float64).round(6))
        .drop("named_as", "spelled")
        .sort("score", "key", "target", "target_synset", "relation", descending=[True, False, False, False, False])
    )
