"""Rankings that are staged so that their right answers are known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from zlib import crc32

import numpy as np
import polars as pl

from benchmarks.hiding import is_hidden
from extraction.arrays import row_numbers
from extraction.evidence.votes import Material
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import Vocabulary
from training.sources import FIELDS, START, WHOLE, Sources, fields_of

HIDDEN_LEAVES, HIDDEN_WORDS, DISGUISED = 0.22, 0.1, 0.4
MOST_SENSES_OF_LEAF_WORD = 2
#: The words that benchmarks hide for the figures in the docs are never hidden here.
REPORTED_SALTS = {"en": "report", "nl": "second"}
TURNS_OF_GENERAL_TEXTS = 3
SMALL_WORDNET_WORDS = (0, 0, 40, 400)


class Kind(Enum):
    #: Words that the complete wordnet really lacks, with their labels.
    LABELLED = auto()
    #: Words that are hidden from a wordnet, with their places in it.
    REHEARSED = auto()
    #: Both, on a small wordnet or none.
    SMALL = auto()


@dataclass(frozen=True)
class Scene:
    language: str
    field: str
    kind: Kind
    #: Each turn hides other words.
    turn: int = 0

    def random(self) -> np.random.Generator:
        return np.random.default_rng(crc32(repr(self).encode()))


@dataclass(frozen=True)
class Stage:
    material: Material
    complete: Taxonomy
    #: The keys of the complete wordnet that the material's lacks, and that may serve as examples.
    hidden: set[str]
    #: The real key of each word that has been given a made-up one.
    disguised: dict[str, str]


def scenes() -> Iterator[Scene]:
    for language in FIELDS:
        for place, field in enumerate(fields_of(language)):
            yield Scene(language, field, Kind.LABELLED)
            turns = TURNS_OF_GENERAL_TEXTS if field in (START, WHOLE) else place % 2
            yield from (Scene(language, field, Kind.REHEARSED, turn) for turn in range(turns))
            if not place % 2 and field != WHOLE:
                yield Scene(language, field, Kind.SMALL)


def stage(scene: Scene, sources: Sources) -> Stage:
    # The words that Open English WordNet has added to Princeton's are a benchmark's answers, so none is hidden.
    older = sources.index("princeton" if scene.language == "en" else scene.language)
    index = older if scene.kind is Kind.REHEARSED else sources.index(scene.language)
    material, complete, random = sources.material(scene.language, scene.field, index), Taxonomy(index), scene.random()
    if scene.kind is Kind.LABELLED:
        return Stage(material, complete, set(), {})
    salt = REPORTED_SALTS[scene.language]
    if scene.kind is Kind.SMALL:
        material = _with_small_wordnet(material, complete, sources, random)
        lacking = {*Taxonomy(older).senses["key"]} - {*Taxonomy(material.index).senses["key"]}
        return Stage(material, complete, {key for key in lacking if not is_hidden(key, salt)}, {})
    hidden = _to_hide(complete, salt, random)
    terms = material.evidence.terms
    single = terms.filter(pl.col("key").is_in(hidden), pl.col("lemma").str.contains(r"^\p{Ll}{3,}$"))["key"]
    real = single.filter(random.random(len(single)) < DISGUISED)
    taken = {*terms["key"], *complete.senses["key"]}
    disguised = {
        new: old for new, old in zip(made_up(len(real), complete, random), real, strict=True) if new not in taken
    }
    terms = terms.with_columns(pl.col("key", "lemma").replace({old: new for new, old in disguised.items()}))
    return Stage(replace(material, evidence=replace(material.evidence, terms=terms)), complete, hidden, disguised)


def made_up(count: int, wordnet: Taxonomy, random: np.random.Generator) -> list[str]:
    """Words that look like the language's and mean nothing: pieces of three real ones."""
    words = wordnet.senses.filter(pl.col("lemma").str.contains(r"^\p{Ll}{6,}$"))["key"]
    first, middle, last = (words.gather(random.integers(len(words), size=count)) for _ in range(3))
    return (
        first.str.head(3) + middle.str.slice(3, pl.Series(random.integers(4, size=count))) + last.str.tail(2)
    ).to_list()


def _to_hide(wordnet: Taxonomy, salt: str, random: np.random.Generator) -> set[str]:
    """A wordnet mostly lacks whole concepts at its edge. More seldom it lacks one more word for a concept."""
    senses = wordnet.senses.with_columns(senses=pl.len().over("key"))
    leaves = (wordnet.descendants == 0) & (random.random(len(wordnet)) < HIDDEN_LEAVES)
    of_leaves = senses.filter(pl.lit(leaves[senses["synset"].to_numpy()]), pl.col("senses") <= MOST_SENSES_OF_LEAF_WORD)
    keys = senses["key"].unique(maintain_order=True)
    chosen = {*of_leaves["key"], *keys.filter(random.random(len(keys)) < HIDDEN_WORDS)}
    return {key for key in chosen if not is_hidden(key, salt)}


def _with_small_wordnet(
    material: Material, complete: Taxonomy, sources: Sources, random: np.random.Generator
) -> Material:
    """The first senses of some of the corpus's commonest words, and what is above them."""
    vocabulary = Vocabulary(material.evidence.terms, complete)
    size = random.choice(SMALL_WORDNET_WORDS)
    commonest = np.argsort(-vocabulary.words["count"].to_numpy() * vocabulary.known, kind="stable")[: 2 * size : 2]
    senses = vocabulary.sense_table.filter(pl.col("word").is_in(commonest.tolist()), rank=1)["synset"].to_numpy()
    kept, ids = np.unique(complete.lineage[senses].indices), complete.synsets["id"]
    above = complete.parents[kept]
    links = zip(ids.gather(kept[row_numbers(above)]), ids.gather(above.indices), strict=True)
    index = sources.abridged(material.index, ids.gather(kept).to_list(), list(links))
    # So few known words would teach no patterns.
    matches = material.evidence.matches.filter(pl.col("fixed").is_not_null())
    return replace(material, index=index, evidence=replace(material.evidence, matches=matches), vector_cache=None)
