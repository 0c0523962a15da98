"""The patterns of a run, each measured against the wordnet."""

import json
from collections.abc import Iterator
from typing import Any

import polars as pl

from extraction.analysis.terms import key_of
from extraction.evidence.matching import pattern_text
from extraction.evidence.votes import Material
from extraction.reading.quotes import Citation
from extraction.wordnet.vocabulary import Vocabulary

EXAMPLES = 5
PATTERNS_PER_METHOD = 300


def measure(uses: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    """From a row for each use (pattern, word, other), a row for each pattern, best F first.

    Precision is the share of its pairs of known words that the wordnet relates. Recall is the share of the corpus's
    known words for which it finds a hypernym.
    """
    pairs = uses.group_by("pattern", "word", "other").len()
    known = vocabulary.known[pairs["word"].to_numpy()] & vocabulary.known[pairs["other"].to_numpy()]
    findable = max(1, (vocabulary.known & (vocabulary.words["count"].to_numpy() > 0)).sum())
    table = (
        pairs.with_columns(known=known, right=vocabulary.are_hypernyms(pairs))
        .group_by("pattern")
        .agg(
            count=pl.col("len").sum(),
            known_pairs=pl.col("known").sum(),
            precision=pl.col("right").filter("known").mean(),
            recall=pl.col("word").filter("right").n_unique() / findable,
        )
    )
    f = (2 * pl.col("precision") * pl.col("recall") / (pl.col("precision") + pl.col("recall"))).fill_nan(0).fill_null(0)
    return table.with_columns(f=f).sort("f", "count", "pattern", descending=[True, True, False])


def describe_patterns(material: Material, vocabulary: Vocabulary) -> Iterator[dict[str, Any]]:
    """Each pattern's method, text, count, known_pairs, precision, recall, f, and examples as citations."""
    language = material.language
    matches = material.evidence.matches.filter("word_whole").with_columns(pattern=pattern_text(language))
    # Of a phrase's terms, the longest that the wordnet has stands for it.
    length = pl.col("other_end") - pl.col("other_start")
    matches = matches.with_columns(known=vocabulary.known[matches["other"].to_numpy()])
    matches = matches.sort("known", length, descending=True, maintain_order=True).unique(
        ["shard", "word_start", "pattern"], keep="first", maintain_order=True
    )
    defining = pl.col("fixed").is_in([n for n, pattern in enumerate(language.patterns) if pattern.definition])
    kinds = {"hearst": ~defining, "definitions": defining, "learned": pl.col("fixed").is_null()}
    for method, kind in kinds.items():
        yield from _described(method, matches.filter(kind), vocabulary)
    for method, table in material.pair_patterns.items():
        ordered = table.ordered
        related = ordered.filter(vocabulary.are_hypernyms(ordered)).group_by("feature").len()
        best = related.sort("len", "feature", descending=True).head(4 * PATTERNS_PER_METHOD)
        uses = table.cited(ordered.join(best, on="feature", how="semi"))
        yield from _described(
            method, uses.with_columns(pattern=table.feature_texts.gather(uses["feature"])), vocabulary
        )
    found = material.findings.pairs.filter(pl.col("pattern") != "").with_columns(
        vocabulary.number(key_of(pl.col("word", "other")))
    )
    for (vote,), uses in found.partition_by("vote", as_dict=True).items():
        yield from _described(str(vote).split()[0], uses, vocabulary)


def _described(method: str, uses: pl.DataFrame, vocabulary: Vocabulary) -> Iterator[dict[str, Any]]:
    columns = ["source", "pieces"] if "pieces" in uses else Citation._fields
    # The order of a hash is a fair sample, and the same one each time.
    sample = uses.filter(pl.struct(columns).hash().rank("ordinal").over("pattern") <= EXAMPLES)
    examples = sample.select("pattern", *columns).rows_by_key("pattern")
    for row in measure(uses, vocabulary).head(PATTERNS_PER_METHOD).iter_rows(named=True):
        text = row.pop("pattern")
        yield {
            **row,
            "method": method,
            "text": text,
            "examples": [["states", *_decoded(each)] for each in examples[text]],
        }


def _decoded(example: tuple[Any, ...]) -> tuple[Any, ...]:
    return (example[0], json.loads(example[1])) if isinstance(example[0], str) else example
