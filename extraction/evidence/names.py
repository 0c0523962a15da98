"""A word that only ever opens a sentence may be a name or not. What it is said to be a kind of decides."""

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.arrays import Floats
from extraction.wordnet.vocabulary import Vocabulary

# The greatest share of names among a common noun's fellow hyponyms. A wordnet has few names, so there it is lower.
MOST_NAMES, MOST_NAMES_IN_WORDNET = 0.15, 0.03
LEAST_KNOWN_FELLOWS = 5


def settle_capitals(
    terms: pl.DataFrame, matches: pl.DataFrame, vocabulary: Vocabulary, language: Language
) -> pl.DataFrame:
    """Put such a word in lower case if its fellow hyponyms are no names: those in the text, or else the wordnet's.

    With neither to go by, the terms of a glossary and the items of a list are taken for common nouns.
    """
    capital = pl.col("lemma").str.contains(r"^\p{Lu}\p{Ll}[\p{Ll} -]+$")
    unsure = terms.select((pl.col("opening") == pl.col("count")) & capital).to_series()
    entries = [number for number, pattern in enumerate(language.patterns) if pattern.entry]
    pairs = (
        matches.filter(pl.col("fixed").is_not_null(), "word_whole")
        .group_by("word", "other")
        .agg(set_out=(pl.col("fixed").is_in(entries) | pl.col("other_first")).any())
    )
    pairs = pairs.with_columns(unsure=unsure.gather(pairs["word"]), name=vocabulary.is_name[pairs["word"].to_numpy()])
    fellows = pairs.with_columns(in_text=pl.col("name").filter(~pl.col("unsure")).mean().over("other")).filter("unsure")
    fellows = fellows.with_columns(in_wordnet=pl.Series(_share_of_names(vocabulary, fellows["other"])).fill_nan(None))
    verdicts = fellows.group_by("word").agg(
        common=pl.coalesce(
            pl.col("in_text").mean() < MOST_NAMES,
            pl.col("in_wordnet").mean() < MOST_NAMES_IN_WORDNET,
            pl.col("set_out").any(),
        )
    )
    common = pl.int_range(pl.len(), dtype=pl.Int32).is_in(verdicts.filter("common")["word"].implode())
    return terms.with_columns(
        lemma=pl.when(common).then("key").otherwise("lemma"), name=pl.when(common).then(0).otherwise("name")
    )


def _share_of_names(vocabulary: Vocabulary, hypernyms: pl.Series) -> Floats:
    """Of the synsets under each word's first sense, or NaN if there are too few."""
    taxonomy = vocabulary.taxonomy
    common = taxonomy.senses.filter(~pl.col("lemma").str.contains(r"^\p{Lu}"))["synset"].to_numpy()
    is_name = np.bincount(common, minlength=len(taxonomy)) == 0
    names, sizes = is_name.astype(np.float32) @ taxonomy.lineage, taxonomy.descendants
    shares = np.append(np.where(sizes >= LEAST_KNOWN_FELLOWS, names / np.maximum(sizes, 1), np.nan), np.nan)
    first = vocabulary.sense_table.sort("rank", "synset").unique("word", keep="first")
    return shares[
        hypernyms.replace_strict(first["word"], first["synset"], default=-1, return_dtype=pl.Int64).to_numpy()
    ]
