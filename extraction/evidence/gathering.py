"""Gathering a whole corpus's evidence from its analysed shards."""

from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.analysis.terms import merge_terms
from extraction.arrays import matrix, preceding, slices, spread
from extraction.evidence.matching import find_matches, promising_patterns, tally_patterns
from extraction.evidence.mentions import Mentions
from extraction.evidence.names import settle_capitals
from extraction.evidence.options import Options
from extraction.evidence.passages import passages_in
from extraction.evidence.referents import settle_referents
from extraction.progress import Progress, between, in_parallel, quietly
from extraction.tables import Tables
from extraction.vectors.contexts import COLUMNS, corpus_vectors, count_contexts
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import Vocabulary

LEAST_USES_FOR_VECTOR = 3
SHARDS_AT_ONCE, CONTEXT_SHARDS_AT_ONCE, SAMPLED_SHARDS = 40, 8, 64
# The most matches, and the most pairs of siblings, that are kept. 25 million words give about 700,000 of each.
MAX_ROWS = 1_500_000
LIST_REACH = 4
USAGES_PER_TERM, DEFINITIONS_PER_PAIR = 3, 20
IDEAL_SENTENCE_BYTES = 130


@dataclass(frozen=True)
class Evidence(Tables):
    """`word` and `other` are rows of `terms`. From `matches` to `usages`, tables have the columns of a `Citation`."""

    terms: pl.DataFrame
    #: A row for each shard, with the term that each of its spellings stands for.
    spellings: pl.DataFrame
    #: A row each time that a pattern says that `word` is a kind of `other`, or another word for it.
    matches: pl.DataFrame
    #: A row for each two terms that stand in a list together, with their `weight` over all lists.
    siblings: pl.DataFrame
    #: A row each time that the text defines `word` as short for `other`.
    abbreviations: pl.DataFrame
    #: A few sentences for each term.
    usages: pl.DataFrame
    #: A vector for each term that is frequent enough, from the words around it.
    vectors: pl.DataFrame
    #: The terms of each sentence or two, in the order of the text.
    passages: pl.DataFrame

    def long_forms(self) -> pl.DataFrame:
        """A row for each abbreviation, `word`, with the long form that the text gives most often as `other`."""
        pairs = self.abbreviations.group_by("word", "other").len().sort("len", "word", "other", descending=True)
        return pairs.unique("word", keep="first", maintain_order=True).drop("len")


class Gleaning(NamedTuple):
    find: Callable[[Mentions], pl.DataFrame]
    reduce: Callable[[pl.DataFrame], pl.DataFrame]


class Shards:
    """The analysed shards, seen through the terms of the whole corpus."""

    def __init__(self, analyses: Mapping[int, Path], spellings: pl.DataFrame, language: Language) -> None:
        self.language = language
        self.folders = {shard: analyses[shard] for shard in spellings["shard"] if shard in analyses}
        self._terms = dict(zip(spellings["shard"], spellings["terms"], strict=True))

    @property
    def sample(self) -> list[int]:
        """Evenly spread shards that are enough for statistics: all of any but a very large corpus."""
        return list(self.folders)[:: -(-len(self.folders) // SAMPLED_SHARDS) or 1]

    def each[Result](
        self, work: Callable[[Mentions], Result], progress: Progress = quietly, part: Sequence[int] | None = None
    ) -> list[Result]:
        def on(shard: int) -> Result:
            return work(Mentions(shard, self.folders[shard], self._terms[shard].to_numpy(), self.language))

        return in_parallel(on, list(self.folders) if part is None else part, progress)

    def fold(self, gleanings: Sequence[Gleaning], progress: Progress) -> list[pl.DataFrame]:
        """For each gleaning the rows of every shard, reduced now and then so that they never fill the memory."""
        shards, kept = list(self.folders), list[list[pl.DataFrame]]()
        for start in range(0, len(shards), SHARDS_AT_ONCE):
            part = shards[start : start + SHARDS_AT_ONCE]
            share = between(progress, start / len(shards), (start + len(part)) / len(shards))
            found = self.each(lambda mentions: [each.find(mentions) for each in gleanings], share, part)
            kept = [[each.reduce(pl.concat(tables)) for each, *tables in zip(gleanings, *kept, *found, strict=True)]]
        return kept[0]


def gather(
    analyses: Mapping[int, Path],
    taxonomy: Taxonomy,
    language: Language,
    progress: Progress = quietly,
    decided: Collection[str] = (),
    least_pairs: int = Options.least_pairs,
) -> Evidence:
    """`analyses` maps a number for each shard, which citations will carry, to the folder of its `Analysis`.

    `decided` holds the keys of words that have decisions, which keep their spelling.
    """
    terms, terms_of_spellings = merge_terms(list(analyses.values()), taxonomy.senses["key"].unique(), decided, language)
    spellings = pl.DataFrame({"shard": list(analyses), "terms": [pl.Series(each) for each in terms_of_spellings]})
    shards, vocabulary = Shards(analyses, spellings, language), Vocabulary(terms, taxonomy)
    # The vectors' last steps use one core, so they are made beside the rest.
    with ThreadPoolExecutor(1) as beside:
        vectors = beside.submit(_vectors, shards, terms)
        learned = learn_patterns(shards, vocabulary, least_pairs, between(progress, 0.4, 0.6))
        gleanings = [
            matching(learned),
            Gleaning(_listed_together, _merged_siblings),
            Gleaning(Mentions.abbreviations, _first_definitions),
            Gleaning(lambda mentions: _best_usages(_usages(mentions)), _best_usages),
        ]
        matches, siblings, abbreviations, usages = shards.fold(gleanings, between(progress, 0.6, 1))
        passages = pl.concat(shards.each(passages_in, part=shards.sample))
    terms = settle_capitals(terms, matches, vocabulary, language)
    # "NET" shares its term with "net", and what it stands for says nothing about nets.
    lemmas = terms["lemma"].gather(abbreviations["word"])
    abbreviations = abbreviations.filter(pl.col("short").str.starts_with(pl.lit(lemmas))).drop("short")
    matches = settle_referents(matches, abbreviations, vocabulary)
    return Evidence(terms, spellings, matches, siblings, abbreviations, usages, vectors.result(), passages)


def _vectors(shards: Shards, terms: pl.DataFrame) -> pl.DataFrame:
    counted = (terms["whole"] >= LEAST_USES_FOR_VECTOR).to_numpy()
    contexts = matrix([], [], 1, (len(terms), 2 * COLUMNS))
    for part in slices(len(shards.sample), CONTEXT_SHARDS_AT_ONCE):
        contexts += sum(shards.each(lambda mentions: count_contexts(mentions, counted), part=shards.sample[part]))
    return corpus_vectors(contexts)


def matching(learned: pl.DataFrame) -> Gleaning:
    def thinned(matches: pl.DataFrame) -> pl.DataFrame:
        """What goes first is a pair's tenth sighting, or its third in a learned pattern."""
        doubt = 1 + 2 * pl.col("fixed").is_null() + 2 * ~pl.col("word_whole")
        return _at_most(matches, pl.int_range(1, pl.len() + 1).over("word", "other") * doubt)

    return Gleaning(lambda mentions: find_matches(mentions, learned), thinned)


def _merged_siblings(siblings: pl.DataFrame) -> pl.DataFrame:
    siblings = siblings.with_columns(pl.col("weight").sum().over("word", "other").round(4))
    return _at_most(siblings.unique(["word", "other"], keep="first", maintain_order=True), -pl.col("weight"))


def _first_definitions(abbreviations: pl.DataFrame) -> pl.DataFrame:
    return abbreviations.filter(pl.int_range(pl.len()).over("word", "other") < DEFINITIONS_PER_PAIR)


def _at_most(table: pl.DataFrame, flaw: pl.Expr) -> pl.DataFrame:
    return table if len(table) <= MAX_ROWS else table.filter(flaw.rank("ordinal") <= MAX_ROWS)


def learn_patterns(
    shards: Shards, vocabulary: Vocabulary, least_pairs: int, progress: Progress = quietly
) -> pl.DataFrame:
    # Threads share these two, so they are made ready first.
    vocabulary.hypernyms.sort_indices()
    vocabulary.synonyms.sort_indices()
    return promising_patterns(
        shards.each(lambda mentions: tally_patterns(mentions, vocabulary), progress, shards.sample), least_pairs
    )


def _listed_together(mentions: Mentions) -> pl.DataFrame:
    """Pairs from lists such as "A, B and C". A term that is only part of its phrase counts for less."""
    size = mentions["earlier"] + mentions["later"] + 1
    first, distance = spread(np.minimum(mentions["later"], LIST_REACH) * (mentions["closed"] | (size > 3)))
    pairs = mentions.cite(first, first + distance + 1, size=size[first]).filter(
        pl.col("word_whole") | pl.col("other_whole")
    )
    # Two phrases around "and" often belong to different clauses.
    weight = pl.when(pl.col("word_whole") & pl.col("other_whole")).then(1.0).otherwise(0.3)
    weight *= pl.when(pl.col("size") > 2).then(1.0).otherwise(0.7)
    return pairs.with_columns(weight=weight).drop("word_whole", "other_whole", "size")


def _usages(mentions: Mentions) -> pl.DataFrame:
    """Each use of a term, with a `flaw` that is least in a sentence of easy length that starts with the whole term."""
    length = mentions["end"] - mentions["start"]
    flaw = np.abs(np.log(length / IDEAL_SENTENCE_BYTES)) + (mentions["anchor"] - mentions["start"]) / 200
    uses = mentions.cite(np.arange(len(length)), flaw=flaw.astype(np.float32))
    return uses.with_columns(pl.col("flaw") + 2 * ~pl.col("word_whole")).drop("word_whole")


def _best_usages(usages: pl.DataFrame) -> pl.DataFrame:
    # Positive floats sort as their bits do, so one integer holds both keys.
    word = usages["word"].to_numpy().astype(np.int64) + 1
    order = np.argsort(word << 32 | usages["flaw"].cast(pl.Float32).to_numpy().view(np.uint32), kind="stable")
    return usages[np.sort(order[word[order] != preceding(word[order], USAGES_PER_TERM)])]
