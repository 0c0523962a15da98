"""Every pattern between every two nouns, as Tjong Kim Sang, Hofmann and de Rijke collect them.

A pattern's infix is the text between the two phrases (lexical), or the path between their heads (dependency).
"""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from extraction.arrays import Flags, Ints, Matrix, distinct_rows, matrix
from extraction.evidence.gathering import Shards
from extraction.evidence.mentions import Mentions
from extraction.evidence.options import Options
from extraction.progress import Progress, between, quietly
from extraction.reading.quotes import Citation
from extraction.tables import Tables
from extraction.wordnet.vocabulary import Vocabulary

# The most tokens between two nouns: in the four forms of section 3.1, and in the six variants of section 2.3.
MAX_INFIX, MAX_VARIANT_INFIX = 4, 3
SHARDS_PER_PASS = 6

#: Gives a shard's rows of first and second (phrases), infix, and length (of the infix).
Infixes = Callable[[Mentions], pl.DataFrame]


def lexical_infixes(mentions: Mentions) -> pl.DataFrame:
    links = mentions.analysis.links.filter(~pl.col("through"))
    infix = mentions.analysis.gaps["text"].gather(links["gap"])
    return links.select("first", "second", infix=infix, length=infix.str.count_matches("[^ ]+"))


def variants(head: str) -> list[pl.Expr]:
    """Ten patterns for a row. One is null where its infix is too long, or a phrase has no modifier."""

    def joined(limit: int, *parts: pl.Expr | str) -> pl.Expr:
        return pl.when(pl.col("length") <= limit).then(pl.concat_str(parts, separator=" ").str.replace("  ", " "))

    def noun(n: int) -> pl.Expr:
        return pl.when(f"plural{n}").then(pl.lit(f"N{n}-pl")).otherwise(pl.lit(f"N{n}-sg"))

    def modified(n: int) -> pl.Expr:
        return pl.col(f"modifier{n}") + f" N{n}" if head == "last" else f"N{n} " + pl.col(f"modifier{n}")

    core = [noun(1), pl.col("infix"), noun(2)]
    forms: list[Sequence[pl.Expr | str]] = [core, ["prefix", *core], ["prefix", *core, "suffix"], [*core, "suffix"]]
    first, second = pl.lit("N1"), pl.lit("N2")
    phrases = [
        (first, second),
        (modified(1), second),
        (first, modified(2)),
        (modified(1), modified(2)),
        ("N1=" + pl.col("head1"), second),
        (first, "N2=" + pl.col("head2")),
    ]
    return [joined(MAX_INFIX, *form) for form in forms] + [joined(MAX_VARIANT_INFIX, a, "infix", b) for a, b in phrases]


@dataclass(frozen=True)
class PairPatterns(Tables):
    #: A row for each two terms and each pattern that joins them: first, second, pattern, place.
    uses: pl.DataFrame
    #: A row for each pattern: its `text`, with N1 and N2 for the terms.
    patterns: pl.DataFrame
    #: A row for each place: a `Citation` whose word is the first term.
    places: pl.DataFrame

    @cached_property
    def ordered(self) -> pl.DataFrame:
        """Each use twice, as word and other. `feature` is twice the pattern, plus 1 if the hypernym comes first."""
        forward = self.uses.select("place", word="first", other="second", feature=2 * pl.col("pattern"))
        backward = self.uses.select("place", word="second", other="first", feature=2 * pl.col("pattern") + 1)
        return pl.concat([forward, backward])

    @cached_property
    def feature_texts(self) -> pl.Series:
        texts = self.patterns["text"].gather(np.arange(2 * len(self.patterns)) // 2).to_frame()
        forward, backward = (
            pl.col("text").str.replace_many(["N1", "N2"], roles)
            for roles in (["HYPONYM", "HYPERNYM"], ["HYPERNYM", "HYPONYM"])
        )
        return texts.select(pl.when(pl.int_range(pl.len()) % 2 == 0).then(forward).otherwise(backward)).to_series()

    def features(self) -> tuple[Ints, Ints, Matrix]:
        """The distinct ordered pairs as two arrays, and a row of ones and zeros for each."""
        word, other = self.ordered["word"].to_numpy(), self.ordered["other"].to_numpy()
        firsts, pair = distinct_rows([word, other])
        shape = (len(firsts), 2 * len(self.patterns))
        return word[firsts], other[firsts], matrix(pair, self.ordered["feature"], 1, shape)

    def cited(self, uses: pl.DataFrame) -> pl.DataFrame:
        """Rows of `ordered`, with their citations."""
        uses, swap = uses.hstack(self.places[uses["place"]]), pl.col("feature") % 2 == 1
        ends = [
            (f"{a}_{end}", f"{b}_{end}") for a, b in (("word", "other"), ("other", "word")) for end in ("start", "end")
        ]
        return uses.with_columns(**{own: pl.when(swap).then(opposite).otherwise(own) for own, opposite in ends})


def collect(
    shards: Shards, infixes: Infixes, vocabulary: Vocabulary, options: Options, progress: Progress = quietly
) -> PairPatterns:
    """Keep the patterns that join enough pairs, and then the pairs that have enough patterns."""
    keys = vocabulary.words["key"]
    # A phrase stands for its longest known term, or else for its head. A name has only one term.
    usable = vocabulary.known | vocabulary.is_name | ~keys.str.contains(" ", literal=True).to_numpy()
    with tempfile.TemporaryDirectory() as scratch:

        def on_disk(mentions: Mentions) -> pl.DataFrame:
            uses, places = _in_shard(mentions, infixes(mentions), keys, usable)
            uses.write_parquet(Path(scratch) / f"{mentions.shard:012}.parquet", compression="lz4")
            return places

        places = pl.concat(shards.each(on_disk, between(progress, 0, 0.6)))
        passes, kept = 1 + len(shards.folders) // SHARDS_PER_PASS, []
        for number in range(passes):
            uses = pl.scan_parquet(sorted(Path(scratch).iterdir()), glob=False).filter(
                pl.col("hash") % passes == number
            )
            distinct = uses.collect().unique(["first", "second", "hash"], keep="first", maintain_order=True)
            frequent = distinct.filter(pl.len().over("hash") >= options.least_pairs)
            kept.append((frequent.drop("text"), frequent.select("hash", "text").unique("hash")))
            progress(0.6 + 0.35 * (number + 1) / passes)
    supported, texts = (pl.concat(tables) for tables in zip(*kept, strict=True))
    pair = [pl.min_horizontal("first", "second").alias("low"), pl.max_horizontal("first", "second").alias("high")]
    supported = supported.filter(pl.len().over(pair) >= options.least_patterns)
    patterns = texts.join(supported, on="hash", how="semi").sort("text")
    places = places.join(supported, on="place", how="semi", maintain_order="left")
    supported = supported.select(
        "first",
        "second",
        pattern=pl.col("hash").replace_strict(patterns["hash"], np.arange(len(patterns)), return_dtype=pl.Int32),
        place=pl.col("place").replace_strict(places["place"], np.arange(len(places)), return_dtype=pl.Int32),
    )
    return PairPatterns(supported, patterns.select("text"), places.drop("place"))


def _in_shard(
    mentions: Mentions, links: pl.DataFrame, keys: pl.Series, usable: Flags
) -> tuple[pl.DataFrame, pl.DataFrame]:
    term = mentions.longest(usable)
    links = links.filter(pl.col("length") <= MAX_INFIX)
    cited = mentions.cite(links["first"].to_numpy(), links["second"].to_numpy(), link=np.arange(len(links)))
    link = cited["link"].to_numpy()
    cited = cited.filter(
        pl.col("word") == term[links["first"].to_numpy()][link],
        pl.col("other") == term[links["second"].to_numpy()][link],
    )
    links = links[cited["link"]]
    first, second = links["first"].to_numpy(), links["second"].to_numpy()
    forms = mentions.analysis.forms["text"].str.to_lowercase()
    beside = "before_head" if mentions.language.head == "last" else "after_head"
    parts = {
        "prefix": forms.gather(mentions["before_head"][first]),
        "suffix": forms.gather(mentions["after_head"][second]),
    }
    for n, phrase in ((1, first), (2, second)):
        parts[f"plural{n}"] = pl.Series(mentions["plural"][phrase])
        parts[f"head{n}"] = keys.gather(term[phrase])
        parts[f"modifier{n}"] = forms.gather(mentions[beside][phrase]).set(
            pl.Series(mentions["term2"][phrase] < 0), None
        )
    place = pl.Series(np.arange(len(links)) + (mentions.shard << 32))
    rows = links.with_columns(**parts, first=cited["word"], second=cited["other"], place=place)
    uses = pl.concat(rows.select("first", "second", "place", text=each) for each in variants(mentions.language.head))
    uses = uses.drop_nulls().with_columns(hash=pl.col("text").hash())
    return uses, cited.select(Citation._fields).with_columns(place=place)
