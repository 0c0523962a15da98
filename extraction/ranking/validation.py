"""Cross-validation by word: a fold's words are taken out of the wordnet, and each method tries to put them back.

As in Tjong Kim Sang and others (2.4), a method names one hypernym for a word, and any ancestor is right.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from extraction.arrays import Flags, Floats, Ints, Matrix, matrix, row_numbers, strongest
from extraction.errors import InputError
from extraction.evidence.gathering import Shards, learn_patterns, matching
from extraction.evidence.options import TEST_FOLDS
from extraction.evidence.votes import Material, Role, Votes
from extraction.progress import Progress, between, quietly
from extraction.ranking.job import Job
from extraction.ranking.targets import Targets
from extraction.wordnet.additions import Relation
from extraction.wordnet.vocabulary import Vocabulary

TOGETHER = "all together"
MAX_DISTANCE = 25


def testable(vocabulary: Vocabulary) -> Flags:
    """The corpus's common nouns that the wordnet gives a hypernym."""
    seen = vocabulary.words["count"].to_numpy() > 0
    return seen & ~vocabulary.is_name & (np.diff(vocabulary.parent_words.indptr) > 0)


def answer_fold(material: Material, shards: Shards, fold: int, progress: Progress = quietly) -> pl.DataFrame:
    """A row for each of the fold's words and each method: key, method, confidence and distance.

    Confidence is null if the method had no answer, and distance is 0 if its answer was wrong.
    The material must have no method that searches, since a search is made for particular words.
    """
    truth = material.vocabulary()
    keys = truth.words["key"].filter(testable(truth))
    if len(keys) < 2 * TEST_FOLDS:
        raise InputError(
            f"Only {len(keys)} words of the corpus have a hypernym in the wordnet. Evaluation needs {2 * TEST_FOLDS}."
        )
    hidden = {key for key in keys if zlib.crc32(key.encode()) % TEST_FOLDS == fold}
    job = Job(_blinded(material, shards, hidden, between(progress, 0, 0.25)), hidden=hidden)
    tested = job.vocabulary.among(hidden)
    job.vote(tested, between(progress, 0.25, 0.8))
    words = np.flatnonzero(tested)
    answers = {name: best_hypernyms(votes, words, job.targets) for name, votes in job.by_method.items()}
    if len(answers) > 1:
        proposals = job.place(between(progress, 0.8, 1)).filter(
            pl.col("relation") != Relation.SYNONYM, pl.col("target") < job.targets.synset_count
        )
        scores = matrix(proposals["word"], proposals["target"], proposals["true"], job.targets.senses.shape)
        answers[TOGETHER] = _best(scores[words], job.targets)
    tables = []
    for name, (other, confidence) in answers.items():
        # The corpus's words have the same numbers in both vocabularies, but the wordnet's other words don't.
        named = job.vocabulary.words[np.maximum(other, 0)].select(truth.number(pl.col("key"))).to_series().to_numpy()
        tables.append(judged(name, words, named, confidence, truth))
    return pl.concat(tables)


def judged(method: str, words: Ints, others: Ints, confidence: Floats, truth: Vocabulary) -> pl.DataFrame:
    """A confidence of 0 means that there is no answer."""
    table = {
        "key": truth.words["key"].gather(words),
        "confidence": confidence,
        "distance": distances(words, others, truth) * (confidence > 0),
    }
    return pl.DataFrame(table).with_columns(
        pl.col("confidence").cast(pl.Float64).replace(0, None), method=pl.lit(method)
    )


def distances(words: Ints, others: Ints, truth: Vocabulary) -> Ints:
    """The fewest steps up from any sense of each word to any sense of its other word, or 0 if there is no such way."""
    found = np.zeros(len(words), dtype=np.int32)
    level, goals = truth.senses[words], truth.senses[np.maximum(others, 0)]
    for steps in range(1, MAX_DISTANCE):
        level = (level @ truth.taxonomy.parents).sign()
        found[(found == 0) & (level.multiply(goals).sum(axis=1) > 0)] = steps
    return found


def best_hypernyms(votes: Sequence[Votes], words: Ints, targets: Targets) -> tuple[Ints, Floats]:
    """By one method's votes alone: the word that it would name as each word's hypernym, and how sure it is."""
    trusted = [vote for vote in votes if vote.trust] or list(votes)
    scores: Matrix = matrix([], [], 1, (len(words), targets.size))
    for vote in trusted:
        weights = vote.weights[words] * (vote.trust or 1)
        if vote.for_synsets:
            weights.resize(len(words), targets.size)
        else:
            weights = weights @ targets.likely_senses
        scores = scores + (weights @ targets.parents if vote.role is Role.NEIGHBOUR else weights)
    return _best(scores, targets)


def _best(scores: Matrix, targets: Targets) -> tuple[Ints, Floats]:
    usable = targets.named[: targets.synset_count] & (targets.first_words >= 0)
    scores = scores[:, : targets.synset_count].multiply(usable).tocsr()
    scores.eliminate_zeros()
    best = strongest(scores, 1)
    other, confidence = np.full(scores.shape[0], -1), np.zeros(scores.shape[0])
    other[row_numbers(best)], confidence[row_numbers(best)] = targets.first_words[best.indices], best.data
    return other, confidence


def _blinded(material: Material, shards: Shards, hidden: set[str], progress: Progress) -> Material:
    """The material without all that was learned from the hidden words. Even the choice of patterns is made again."""
    evidence = material.evidence
    if "learned" in material.methods:
        vocabulary = material.vocabulary(hidden=hidden)
        learned = learn_patterns(shards, vocabulary, material.options.least_pairs, between(progress, 0, 0.5))
        evidence = replace(evidence, matches=shards.fold([matching(learned)], between(progress, 0.5, 1))[0])
    return replace(material, evidence=evidence, memo_folder=None)
