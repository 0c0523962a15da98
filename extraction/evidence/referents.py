"""Which term a match is about, where that takes the whole corpus to tell."""

import polars as pl

from extraction.arrays import Flags
from extraction.wordnet.vocabulary import Vocabulary

# The rows that share these come from one pair of phrases. Their terms differ only at the end away from the head.
_SIGHTING = ["shard", "start", "word", "word_start", "text", "other_first", "through", "distance"]


def settle_referents(matches: pl.DataFrame, abbreviations: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    words = vocabulary.words
    seen_once = words.select((pl.col("count") == 1) & pl.col("key").str.contains(" ", literal=True)).to_series()
    descriptions = seen_once.to_numpy() & ~vocabulary.known & ~vocabulary.is_name
    return _with_long_forms(_without_descriptions(matches, descriptions), abbreviations)


def _without_descriptions(matches: pl.DataFrame, descriptions: Flags) -> pl.DataFrame:
    """In "a pungent herb" the whole hypernym is "herb", unless the wordnet or another sentence has "pungent herb"."""
    described = descriptions[matches["other"].to_numpy()]
    if not described.any():
        return matches
    length = (pl.col("other_end") - pl.col("other_start")) * ~pl.col("described")
    shortened = (pl.col("described") & pl.col("other_whole")).any().over(_SIGHTING)
    whole = pl.when(shortened).then(length == length.max().over(_SIGHTING)).otherwise("other_whole")
    return matches.with_columns(described=described).with_columns(other_whole=whole).drop("described")


def _with_long_forms(matches: pl.DataFrame, abbreviations: pl.DataFrame) -> pl.DataFrame:
    """What a fixed pattern says of an abbreviation, or of a part of its long form, it says of the long form."""
    defined = abbreviations.select("shard", short="word", long="other", long_start="other_start", long_end="other_end")
    matches = matches.join(
        defined, left_on=["word", "other"], right_on=["short", "long"], how="anti", maintain_order="left"
    ).with_row_index("row")
    fixed = matches.filter(pl.col("fixed").is_not_null())
    # In one text a short form has one meaning, but a shard may hold many texts.
    plain = defined.unique(["shard", "short", "long"]).filter(pl.len().over("shard", "short") == 1)
    of_short = fixed.filter("word_whole").join(plain, left_on=["shard", "word"], right_on=["shard", "short"])

    inside = pl.col("word_start") >= pl.col("long_start"), pl.col("word_end") <= pl.col("long_end")
    apart = (pl.col("other_end") <= pl.col("long_start")) | (pl.col("other_start") >= pl.col("long_end"))
    edges = [
        fixed.join(defined, left_on=["shard", f"word_{edge}"], right_on=["shard", f"long_{edge}"], coalesce=False)
        for edge in ("start", "end")
    ]
    of_part = pl.concat(edges).filter(*inside, apart)
    # A row for the long form replaces any that it has already, which may be cut off at an "of".
    matches = matches.filter(~pl.col("row").is_in(of_part.filter(pl.col("word") == pl.col("long"))["row"].implode()))
    matches = matches.with_columns(pl.col("word_whole") & ~pl.col("row").is_in(of_part["row"].implode()))
    of_part = of_part.with_columns(word_start="long_start", word_end="long_end", word_before_of=False)
    added = pl.concat(
        table.with_columns(word="long", word_whole=True).select(matches.columns) for table in (of_part, of_short)
    )
    added = added.filter(pl.col("word") != pl.col("other")).sort("row", "word")
    added = added.unique(["shard", "word", "word_start", "other", "other_start"], keep="first", maintain_order=True)
    return pl.concat([matches, added]).drop("row")
