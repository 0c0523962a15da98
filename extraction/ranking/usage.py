"""How each word is spelled and used, as features that tell a term from a free phrase, a typo or a scrap of markup."""

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.analysis.spellings import COUNTS
from extraction.arrays import Floats, Ints, sums
from extraction.evidence.gathering import Evidence
from extraction.evidence.morphology import head_word, outer_word
from extraction.wordnet.vocabulary import Vocabulary


def usage_features(evidence: Evidence, vocabulary: Vocabulary, language: Language) -> pl.DataFrame:
    """A row of features for each word. None depends on whether the wordnet has the word itself."""
    key, count = pl.col("key"), pl.col("count")
    in_glosses = vocabulary.gloss_tokens["token"].value_counts()
    words = vocabulary.words.with_columns(
        known=vocabulary.known,
        is_name=vocabulary.is_name,
        shards=_shards_with(evidence, len(vocabulary)),
        outer=outer_word(key, language),
        head=head_word(key, language),
        phrase=key.str.contains("[ -]"),
    )
    matches, siblings = evidence.matches.filter("word_whole"), evidence.siblings
    known_keys = words.filter("known")["key"].implode()

    def uses(terms: pl.Series) -> Floats:
        return np.log1p(np.bincount(terms.to_numpy(), minlength=len(words)))

    def relatives(part: str) -> dict[str, pl.Expr]:
        """How many other phrases share this part: in the wordnet, in the corpus, and in both."""
        kinds = {"known": pl.col("known"), "seen": count > 0, "known and seen": pl.col("known") & (count > 0)}
        flags = {name: (kind & pl.col("phrase")).cast(pl.Int32) for name, kind in kinds.items()}
        return {f"{name} with {part}": (flag.sum().over(part) - flag).log1p() for name, flag in flags.items()}

    def known_share(ending: pl.Expr) -> pl.Expr:
        """Of the corpus's other terms of this kind that have this ending."""
        kind = [ending, pl.col("phrase"), pl.col("is_name"), count > 0]
        return ((pl.col("known").sum().over(kind) - pl.col("known") + 0.5) / (pl.len().over(kind) + 4)).log()

    def of_part(part: str, keys: pl.Series, values: pl.Series | Ints) -> pl.Expr:
        return pl.col(part).replace_strict(keys, values, default=0, return_dtype=pl.Float32).log1p()

    senses = (vocabulary.words["key"].filter(vocabulary.known), np.diff(vocabulary.senses.indptr)[vocabulary.known])
    return (
        words.select(
            count.log1p(),
            pl.col("first_uses", "last_uses").log1p(),
            *(pl.col(name) / count.clip(1) for name in COUNTS if name != "count"),
            "is_name",
            **relatives("outer"),
            **relatives("head"),
            first_share=(count / pl.col("first_uses").clip(1)).clip(0, 1),
            last_share=(count / pl.col("last_uses").clip(1)).clip(0, 1),
            spaces=key.str.count_matches(" "),
            single=~key.str.contains(" "),
            hyphens=key.str.count_matches("-"),
            letters=key.str.len_chars().log(),
            short=key.str.len_chars() <= 3,
            digits=key.str.contains(r"\p{N}"),
            accents=key.str.contains(r"[^\x00-\x7f]"),
            possessive=key.str.contains("'"),
            capital=pl.col("lemma").str.contains(r"\p{Lu}"),
            acronym=pl.col("lemma").str.contains(r"\p{Lu}{2}"),
            free=pl.col("phrase") & pl.col("outer").is_in(language.free_modifiers),
            empty_head=pl.col("phrase") & pl.col("head").is_in(language.empty_nouns),
            inflected=key.str.ends_with("s") & key.str.strip_suffix("s").is_in(known_keys),
            known_outer=pl.col("phrase") & pl.col("outer").is_in(known_keys),
            known_head=pl.col("phrase") & pl.col("head").is_in(known_keys),
            # Glosses are everyday language, so a word that they seldom use is a specialist's.
            **{f"{part} in glosses": of_part(part, *in_glosses) for part in ("outer", "head")},
            **{f"senses of {part}": of_part(part, *senses) for part in ("outer", "head")},
            head_frequency=count.sum().over("head").log1p(),
            outer_frequency=count.sum().over("outer").log1p(),
            with_of=key.str.contains(f" (?:{'|'.join(language.of)}) "),
            english=pl.lit(language.code == "en"),
            as_hyponym=uses(matches.filter(pl.col("fixed").is_not_null())["word"]),
            in_patterns=uses(matches["word"]),
            as_hypernym=uses(matches.filter("other_whole")["other"]),
            in_lists=uses(pl.concat([siblings["word"], siblings["other"]])),
            # A term's uses crowd into the texts on its subject. A free phrase's are spread thin.
            spread=pl.col("shards").log1p(),
            crowding=(count.clip(1) / pl.col("shards").clip(1)).log(),
            like_ending=known_share(key.str.tail(3)),
            like_first_ending=known_share(key.str.extract("(...)[ -]")),
            strangeness=_strangeness(words),
            typo=_likeness_to_commoner_word(words),
        )
        .with_columns(**vocabulary.sizes)
        .cast(pl.Float32)
        .fill_null(0)
    )


def _shards_with(evidence: Evidence, size: int) -> Ints:
    """How many shards have each term."""
    counts = np.zeros(size + 1, dtype=np.int32)
    for terms in evidence.spellings["terms"]:
        # A place that is named twice is still raised only once.
        counts[terms.to_numpy()] += 1
    return counts[:size]


def _strangeness(words: pl.DataFrame) -> Floats:
    """How rare a word's three-letter runs are among the language's words: high for foreign words and markup."""
    # Of a phrase, the word that is furthest from its head is judged, if the wordnet lacks that.
    single = ~pl.col("phrase")
    simple = words.with_row_index().filter(single | ~pl.col("outer").is_in(pl.col("key").filter("known").implode()))
    simple = simple.select("index", known=pl.col("known") & single, text="^" + pl.col("outer") + "$")
    runs = simple.with_columns(place=pl.int_ranges(pl.col("text").str.len_chars().cast(pl.Int32) - 2)).explode("place")
    runs = runs.select("index", "known", run=pl.col("text").str.slice(pl.col("place"), 3))
    rarity = 1 / (pl.col("known").sum().over("run") - pl.col("known") + 1).sqrt()
    means = runs.with_columns(rarity=rarity).group_by("index").agg(pl.col("rarity").mean())
    return sums(means["index"], means["rarity"], len(words))


def _likeness_to_commoner_word(words: pl.DataFrame) -> Floats:
    """The log of how many times commoner a word one slip away is."""
    key = pl.col("key")
    simple = (
        words.select("key", "count")
        .with_row_index()
        .filter(~key.str.contains(" "), key.str.len_chars() > 4, pl.col("count") > 0)
    )
    # Two words are one slip apart if dropping at most one letter from each makes them equal.
    slips = simple.with_columns(place=pl.int_ranges(1, key.str.len_chars() + 1)).explode("place")
    slips = slips.with_columns(rest=key.str.head(pl.col("place")) + key.str.slice(pl.col("place") + 1))
    ratios = (
        slips.with_columns(ratio=pl.col("count").max().over("rest") / pl.col("count"))
        .group_by("index")
        .agg(pl.col("ratio").max())
    )
    return sums(ratios["index"], ratios["ratio"].log(), len(words))
