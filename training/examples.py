"""Playing a scene, and keeping what the model would see of it together with the right answers."""

import string
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from extraction.arrays import Flags, Ints, Matrix, cells, matrix
from extraction.errors import InputError
from extraction.evidence.votes import Votes
from extraction.progress import quietly
from extraction.ranking.features import Describer
from extraction.ranking.job import Job
from extraction.ranking.model import Model
from extraction.ranking.network import Network
from extraction.ranking.proposals import is_missing_link, is_stated
from extraction.ranking.ranker import Grade
from extraction.ranking.termhood import Standing
from extraction.ranking.usage import usage_features
from training import labels
from training.grading import UNGRADED, Grader
from training.scenes import Kind, Scene, Stage, stage
from training.sources import FIELDS, WHOLE, Sources

MOST_WORDS = {Kind.LABELLED: 0, Kind.REHEARSED: 12_000, Kind.SMALL: 500}
USAGE_WORDS = 4000
#: How many words that its text lacks each scene looks up. Users seldom ask for a phrase that is no term.
ASKED_TERMS, ASKED_OTHERS, NONSENSE = 40, 10, 15
#: A project may run any methods, so this share of the words is described again with some of the votes left out.
REPEATED = 0.3
ENCODED = ("encoder", "gloss", "multilingual", "multilingual gloss")
_UNDECIDED = Network([], [np.zeros((0, len(Standing)), dtype=np.float32)], [np.zeros(len(Standing), dtype=np.float32)])
#: Scenes are played without a trained model, so that the next one owes nothing to the last.
BLANK = Model(_UNDECIDED, _UNDECIDED, _UNDECIDED, _UNDECIDED, _UNDECIDED)


@dataclass(frozen=True)
class Examples:
    scene: Scene
    #: Usage features, and whether the complete wordnet has the word as `answer`.
    usage: pl.DataFrame
    #: A row for each word in all three: usage features with a `Standing` as `answer`, and a `Describer`'s two tables.
    terms: pl.DataFrame
    described: pl.DataFrame
    gists: pl.DataFrame
    #: Features, with a `Grade` as `answer`, and a `weight`.
    pairs: pl.DataFrame
    #: Those of `Targets`.
    parents: Matrix
    grandparents: Matrix


def play(scene: Scene, sources: Sources) -> Examples:
    staged, random = stage(scene, sources), scene.random()
    terms, places = _labels(scene, staged, random)
    job = Job(staged.material, terms["key"].to_list(), staged.hidden, BLANK)
    vocabulary = job.vocabulary
    keys, counts = vocabulary.words["key"].replace(staged.disguised), vocabulary.words["count"].to_numpy()
    terms, places = (each.with_columns(word=vocabulary.number(pl.col("key"))).drop_nulls() for each in (terms, places))
    in_wordnet = keys.is_in(staged.complete.senses["key"].implode()).to_numpy()
    labelled = vocabulary.among(places["key"].to_list())
    lacking = (counts > 0) & keys.is_in(staged.hidden).to_numpy()
    hidden = _some(lacking & ~labelled, MOST_WORDS[scene.kind if vocabulary.known.any() else Kind.REHEARSED], random)
    terms = terms.filter(~vocabulary.known[terms["word"].to_numpy()]).select("word", "term")
    if scene.kind is Kind.SMALL:
        like = _as_often_as(terms["word"].to_numpy(), in_wordnet, counts, random) & lacking
        common = pl.DataFrame({"word": np.flatnonzero(like), "term": int(Standing.CENTRAL)})
        terms = pl.concat([terms, common.cast(terms.schema)])
    job.vote(hidden | labelled | np.isin(np.arange(len(keys)), terms["word"]), quietly)
    if job.context.notices:
        raise InputError(job.context.notices[0])

    usage = usage_features(job.material.evidence, vocabulary, job.material.language)
    # In a large corpus a phrase that occurs once is only kept if it is known.
    usual = (counts > (scene.field not in FIELDS[scene.language])) & (keys == vocabulary.words["key"]).to_numpy()
    sample = _some(usual & (scene.kind is Kind.REHEARSED), USAGE_WORDS * (8 if scene.field == WHOLE else 1), random)
    grader = Grader(staged.complete, job.targets, keys)

    def tables(describer: Describer, share: float, first_number: int) -> list[pl.DataFrame]:
        word, standing = terms.filter(random.random(len(terms)) < share).to_numpy().T
        placed = np.flatnonzero((hidden | labelled) & (random.random(len(keys)) < share))
        pairs = describer.pairs(placed, describer.words(placed), job.targets.senses * 0)
        graded = _graded(pairs, job, grader, staged, places).with_columns(pl.col("word") + first_number)
        return [usage[word].with_columns(answer=standing), describer.words(word), describer.gists(word), graded]

    fewer = Describer(_fewer(job.votes, random), job.context, job.targets)
    both = zip(tables(job.describer, 1, 0), tables(fewer, REPEATED, len(keys)), strict=True)
    standings, described, gists, pairs = (pl.concat(each, how="diagonal").fill_null(0) for each in both)
    known = usage.with_columns(answer=in_wordnet.astype(np.int8)).filter(sample)
    return Examples(scene, known, standings, described, gists, pairs, job.targets.parents, job.targets.grandparents)


def _labels(scene: Scene, staged: Stage, random: np.random.Generator) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The field's own, and some for words that its text lacks, as a user may look up: other fields', and nonsense."""
    terms, places = labels.terms(scene.language), labels.places(scene.language)
    if scene.kind is Kind.REHEARSED:
        return terms.clear(), places.clear()
    seen, own = pl.col("key").is_in(staged.material.evidence.terms["key"].implode()), pl.col("field") == scene.field
    others = terms.filter(~seen, ~own).unique("key", keep="first", maintain_order=True)
    is_term = (others["term"] != Standing.NO_TERM).to_numpy()
    others = others.filter(_some(is_term, ASKED_TERMS, random) | _some(~is_term, ASKED_OTHERS, random))
    # Another field's term is not central to this one.
    others = others.with_columns(pl.col("term").clip(None, Standing.ASIDE))
    letters = ["".join(random.choice(list(string.ascii_lowercase), random.integers(4, 9))) for _ in range(NONSENSE)]
    nonsense = others.sample(min(NONSENSE, len(others)), seed=0).with_columns(
        key=pl.Series(letters)[: len(others)] + pl.col("key").str.replace("^[^ ]+", ""), term=pl.lit(0, pl.Int8)
    )
    asked = places.join(others, on=["field", "key"], how="semi")
    return pl.concat([terms.filter(own, seen), others, nonsense]), pl.concat([places.filter(own, seen), asked])


def _graded(pairs: pl.DataFrame, job: Job, grader: Grader, staged: Stage, places: pl.DataFrame) -> pl.DataFrame:
    vocabulary, targets = job.vocabulary, job.targets
    word, target = pairs["word"].to_numpy(), pairs["target"].to_numpy()

    def named(column: str) -> tuple[Matrix, Flags]:
        """The synsets that labels name, and whether each pair's target is a new word that they name."""
        rows = places.select("word", name=column).explode("name").drop_nulls()
        synsets = rows.with_columns(staged.complete.number(pl.col("name"))).drop_nulls()
        new = rows.with_columns(vocabulary.number(pl.col("name").str.strip_prefix(labels.NEW_WORD))).drop_nulls()
        new_targets = matrix(new["word"], new["name"], 1, (len(vocabulary),) * 2) @ targets.senses
        return matrix(synsets["word"], synsets["name"], 1, grader.senses.shape), cells(new_targets, word, target) > 0

    (same, same_word), (parents, parent_word) = named("same"), named("parents")
    grades = grader.grades(word, target, same + grader.senses, parents)
    labelled, is_link = np.isin(word, places["word"]), vocabulary.established[word]
    unnamed = labelled & (grades == UNGRADED)
    grades = np.select([same_word, parent_word, unnamed], [Grade.SYNONYM, Grade.PARENT, Grade.FALSE], grades)
    # A true parent that the text itself names is worth a card, however broad it is.
    grades[(grades == Grade.BROAD) & is_stated(pairs) & (target < targets.synset_count)] = Grade.NEAR
    # A known word is only ever proposed for a link that it lacks.
    grades[is_link & ~is_missing_link(pairs, targets, np.zeros(len(vocabulary), dtype=bool))] = UNGRADED
    # A word with many senses is right almost anywhere, and is unlike those that a wordnet lacks.
    weight = 1 / np.where(labelled, 1, np.diff(grader.senses.indptr)[word].clip(1))
    return pairs.with_columns(answer=grades.astype(np.int8), weight=weight, labelled=labelled)


def _fewer(votes: Sequence[Votes], random: np.random.Generator) -> list[Votes]:
    """Half of the time only the encoder is missing, as it is where it can't be downloaded."""
    if random.random() < 0.5:
        return [each for each in votes if each.name not in ENCODED]
    return [each for each in votes if random.random() < 0.4] or [votes[0]]


def _some(flags: Flags, most: int, random: np.random.Generator) -> Flags:
    return np.isin(np.arange(len(flags)), random.permutation(np.flatnonzero(flags))[:most])


def _as_often_as(labelled: Ints, in_wordnet: Flags, counts: Ints, random: np.random.Generator) -> Flags:
    """The wordnet's words, drawn at the rate at which other words of their frequency were drawn to be labelled."""
    band = np.log2(counts + 1).astype(int).clip(0, 4)
    rates = np.bincount(band[labelled], minlength=5) / np.bincount(band[~in_wordnet], minlength=5).clip(1)
    return np.asarray(in_wordnet & (counts > 0) & (random.random(len(counts)) < rates[band]))
