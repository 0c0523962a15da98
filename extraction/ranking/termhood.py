"""Is a phrase a term that a wordnet would hold, or a free phrase ("large city"), a typo or a scrap of markup?"""

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.arrays import Floats, Ints, discounted, sums
from extraction.evidence.gathering import Evidence
from extraction.ranking.network import Network
from extraction.wordnet.vocabulary import Vocabulary

LEAST_KNOWN_TERMS = 1500
MOST_NEW_EXAMPLES = 80_000
# The model tells known terms from new phrases. A wordnet is taken to lack this many real terms for each that it has.
MISSING_PER_KNOWN = 4.0


def term_features(evidence: Evidence, vocabulary: Vocabulary, language: Language) -> pl.DataFrame:
    """A row of features for each of the corpus's terms. None depends on whether the wordnet has the term itself.

    Use in glosses is left out. It finds hidden words well, but on a complete wordnet it finds "blue flower".
    """
    size = len(evidence.terms)
    key, count = pl.col("key"), pl.col("count")
    outer, head = (r"^[^ -]+", r"[^ -]+$") if language.head == "last" else (r"[^ -]+$", r"^[^ -]+")
    words = vocabulary.words.with_columns(
        known=vocabulary.known,
        is_name=vocabulary.is_name,
        shards=_shards_with(evidence, len(vocabulary)),
        outer=key.str.extract(outer, 0),
        head=key.str.extract(head, 0),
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

    shares = ("whole", "plural", "name", "adjectival", "indefinite", "bare", "before_of", "bracketed", "quoted")
    return words.select(
        count.log1p(),
        pl.col("first_uses", "last_uses").log1p(),
        *(pl.col(name) / count.clip(1) for name in shares),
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
    )[:size].cast(pl.Float32)


def termhood(features: pl.DataFrame, vocabulary: Vocabulary) -> Floats:
    """For each of the corpus's terms, the chance that it is a real one if the wordnet lacks it."""
    known, is_name = vocabulary.known[: len(features)], vocabulary.is_name[: len(features)]
    by_rule, plausible = features.select(rule=_by_rule(), plausible=_plausible()).to_numpy().T
    positives, others = np.flatnonzero(known & ~is_name), np.flatnonzero(~known & ~is_name)
    if min(len(positives), len(others)) < LEAST_KNOWN_TERMS:
        return by_rule * plausible
    sample = np.random.default_rng(0).permutation(others)[:MOST_NEW_EXAMPLES]
    rows, table = np.concatenate([positives, sample]), features.to_numpy()
    network = Network.fit(table[rows], known[rows].astype(int), np.ones(len(rows)), (64, 32, 2))
    chance = network.probabilities(table)[:, 1]
    odds = MISSING_PER_KNOWN * len(sample) / len(others) * chance / (1.0001 - chance)
    return np.where(is_name, by_rule, odds / (1 + odds)) * plausible


def _by_rule() -> pl.Expr:
    """For a wordnet too small to learn from, and for names, of which wordnets hold an arbitrary few."""
    phrase = pl.col("single") == 0
    doubts = [
        (pl.col("empty_head") > 0, 0.3),
        (phrase & (pl.col("adjectival") > 0.5), 0.6),
        (phrase & (pl.col("count") < np.log1p(1.5)), 0.55),
        (phrase & (pl.col("whole") < 0.3), 0.5),
        (pl.col("spaces") > 1, 0.6),
        (~phrase & (pl.col("first_share") < 0.3), 0.5),
        (pl.col("letters") < np.log(2.5), 0.2),
        (pl.col("digits") > 0, 0.4),
        (pl.col("typo") > np.log(50), 0.5),
    ]
    return discounted(0.97 - 0.2 * (-pl.col("count")).exp(), doubts)


def _plausible() -> pl.Expr:
    """Kinds of junk that a wordnet can't teach, because it has a few real terms that look just like each."""
    doubts = [
        (pl.col("free") > 0, 0.15),
        # "mellitus" never stands without "diabetes".
        ((pl.col("whole") < 0.05) & (pl.col("count") > np.log1p(2)), 0.25),
        (pl.col("inflected") > 0, 0.15),
        # A common word that never shows a singular has none: "trans" is not the plural of "tran".
        ((pl.col("single") > 0) & (pl.col("plural") > 0.9) & (pl.col("count") > np.log1p(15)), 0.4),
        # An adjective that the tagger took for a noun now and then.
        ((pl.col("single") > 0) & (pl.col("first_share") < 0.25) & (pl.col("plural") < 0.05), 0.4),
    ]
    return discounted(pl.col("count") * 0 + 1, doubts)


def _shards_with(evidence: Evidence, size: int) -> Ints:
    """How many shards have each term."""
    counts = np.zeros(size + 1, dtype=np.int32)
    for terms in evidence.spellings["terms"]:
        # A place that is named twice is still raised only once.
        counts[terms.to_numpy()] += 1
    return counts[:size]


def _strangeness(words: pl.DataFrame) -> Floats:
    """How rare a word's three-letter runs are among the language's words: high for foreign words and markup."""
    simple = (
        words.select("known", text="^" + pl.col("key") + "$").with_row_index().filter(~pl.col("text").str.contains(" "))
    )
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
