"""Finding where patterns hold in a shard. A pattern is the text between two phrases, and which one is the hypernym."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from extraction.analysis.language import Language, Pattern
from extraction.arrays import cells, spread
from extraction.evidence.mentions import Mentions
from extraction.wordnet.vocabulary import Vocabulary

PATTERN = ["text", "through", "other_first"]
# A learned pattern joins related pairs this many times as often as chance.
LEAST_LIFT = 3.0
# A learned pattern is too weak a sign to follow a long list to its end.
MAX_LIST_MEMBERS, MAX_LEARNED_MEMBERS = 120, 12
NONE_LEARNED = pl.DataFrame(
    schema={"text": pl.String, "through": pl.Boolean, "other_first": pl.Boolean, "learned": pl.Boolean}
)


def _both_ways(mentions: Mentions) -> pl.DataFrame:
    """Each link twice: `word` and `other` are its two phrases, in either order."""
    links = mentions.analysis.links
    return pl.concat(
        [
            links.select("gap", "through", "outranked", word="second", other="first", other_first=True),
            # What looks through a preposition is the hypernym, and that comes first.
            links.filter(~pl.col("through")).select(
                "gap", "through", outranked=False, word="first", other="second", other_first=False
            ),
        ]
    )


def tally_patterns(mentions: Mentions, vocabulary: Vocabulary) -> pl.DataFrame:
    """For each pattern: how many pairs of known words it joins, and which of them are hypernyms or synonyms."""
    known = mentions.longest(vocabulary.known)
    links = _both_ways(mentions).drop("outranked")
    pairs = links.with_columns(word=known[links["word"].to_numpy()], other=known[links["other"].to_numpy()])
    pairs = pairs.filter(pl.col("word") >= 0, pl.col("other") >= 0, pl.col("word") != pl.col("other")).unique()
    word, other = pairs["word"].to_numpy(), pairs["other"].to_numpy()
    pairs = pairs.with_columns(
        pair=word.astype(np.int64) * len(vocabulary) + other,
        hypernym=cells(vocabulary.hypernyms, word, other) > 0,
        synonym=cells(vocabulary.synonyms, word, other) > 0,
    )
    tally = pairs.group_by("gap", "through", "other_first").agg(
        pairs=pl.len(), hypernym=pl.col("pair").filter("hypernym"), synonym=pl.col("pair").filter("synonym")
    )
    return tally.with_columns(text=mentions.analysis.gaps["text"].gather(tally["gap"])).drop("gap")


def promising_patterns(tallies: Iterable[pl.DataFrame], least_pairs: int) -> pl.DataFrame:
    """The patterns that join related words far more often than chance, even allowing for luck."""
    tally = pl.concat(tallies)
    totals = tally.group_by(PATTERN).agg(pl.col("pairs").sum())
    chosen = []
    for relation in ("hypernym", "synonym"):
        hits = tally.select(*PATTERN, relation).explode(relation).drop_nulls()
        chance = len(hits) / max(1, int(totals["pairs"].sum()))
        found = hits.group_by(PATTERN).agg(distinct=pl.col(relation).n_unique(), hits=pl.len()).join(totals, on=PATTERN)
        cautious = (pl.col("hits") - (pl.col("hits") - 1).sqrt()) / pl.col("pairs")
        chosen.append(found.filter(pl.col("distinct") >= least_pairs, cautious >= LEAST_LIFT * chance).select(PATTERN))
    # What stands between the members of a list is the conjunction method's business.
    return pl.concat(chosen).unique().filter(pl.col("text") != ",").with_columns(learned=True)


def find_matches(mentions: Mentions, learned: pl.DataFrame) -> pl.DataFrame:
    """A row for each pair of terms that a fixed or a learned pattern joins, with every member of a list."""
    links = _patterned_links(mentions, learned)
    word, other, other_first = (links[column].to_numpy() for column in ("word", "other", "other_first"))
    # "X such as A, B and C" runs on if a conjunction closes the list. "A, B and other Xs" runs back, and so does
    # "A and B are Xs", but not "In A, B is an X".
    hearst = [
        number
        for number, pattern in enumerate(mentions.language.patterns)
        if not pattern.definition and not pattern.typed
    ]
    runs_back = mentions["several"][other] | links["fixed"].is_in(hearst).fill_null(False).to_numpy()
    members = np.where(
        other_first,
        mentions["later"][word] * mentions["closed"][word],
        mentions["earlier"][word] * runs_back,
    )
    members[np.abs(word - other) <= np.where(other_first, mentions["earlier"][word], mentions["later"][word])] = 0
    most = np.where(links["fixed"].is_null().to_numpy(), MAX_LEARNED_MEMBERS, MAX_LIST_MEMBERS)
    link, distance = spread(1 + np.minimum(members, most))
    word, other = word[link] + np.where(other_first[link], distance, -distance), other[link]
    return mentions.cite(
        word,
        other,
        **{column: links[column].gather(link) for column in (*PATTERN, "fixed", "outranked")},
        distance=distance.astype(np.int8),
        opens=mentions["opens"][np.minimum(word, other)],
        word_plural=mentions["plural"][word],
        other_plural=mentions["plural"][other],
        word_before_of=mentions["before_of"][word],
        other_before_of=mentions["before_of"][other],
    )


def _patterned_links(mentions: Mentions, learned: pl.DataFrame) -> pl.DataFrame:
    """The links that hold a pattern. `fixed` is the number of the language's pattern that does, or null."""
    patterns = mentions.language.patterns
    gaps = mentions.analysis.gaps.with_row_index("gap").with_columns(
        pl.col("gap").cast(pl.Int32),
        *(_fits(pattern).alias(f"fits {number}") for number, pattern in enumerate(patterns)),
    )
    gaps = gaps.filter(pl.any_horizontal(pl.col("text").is_in(learned["text"].implode()), "^fits .*$"))
    links = _both_ways(mentions).join(gaps, on="gap", maintain_order="left")
    word, other, other_first = (links[column].to_numpy() for column in ("word", "other", "other_first"))
    first, second = np.where(other_first, other, word), np.where(other_first, word, other)
    # What follows "Herbs:" is no definition.
    examples = mentions["item"][second] | (mentions["plural"][first] & (mentions["later"][second] > 0))
    links = links.with_columns(
        before=mentions.analysis.forms["text"].gather(mentions["before"][first]).str.to_lowercase(),
        opens=mentions["opens"][first]
        | (mentions["opens"][first - mentions["earlier"][first]] & mentions["closed"][first]),
        plural=mentions["several"][other],
        entry=mentions["entry"][first] & ~mentions["subject"][second] & ~examples,
        listing=mentions["item"][word] | (mentions["closed"][word] & (mentions["later"][word] > 0)),
        beside_verb=pl.col("text").str.starts_with(",") | ~pl.Series(mentions["lacks_verb"][first]),
    )
    holds = [
        pl.when(
            pl.col(f"fits {number}"),
            pl.col("other_first") == (pattern.hypernym == "first"),
            pl.col("before").str.contains(f"^(?:{pattern.before})$"),
            pl.col("plural") | (not pattern.plural),
            pl.col("opens") | (not pattern.opening),
            pl.col("entry") | (not pattern.entry),
            pl.col("listing") | (not pattern.listing),
            pl.col("beside_verb") | (not pattern.beside_verb),
        ).then(pl.lit(number, pl.Int16))
        for number, pattern in enumerate(patterns)
    ]
    links = links.with_columns(fixed=pl.coalesce(*holds, pl.lit(None, pl.Int16))).join(
        learned, on=PATTERN, how="left", maintain_order="left"
    )
    return links.filter(pl.col("fixed").is_not_null() | pl.col("learned"))


def _fits(pattern: Pattern) -> pl.Expr:
    columns = ["text", "bare"] if pattern.typed else ["text"]
    return pl.any_horizontal(pl.col(columns).str.contains(f"^(?:{pattern.between})$"))


def pattern_text(language: Language) -> pl.Expr:
    """The pattern of a row of matches, as editors see it and switch it off."""
    fixed = pl.col("fixed").replace_strict(
        range(len(language.patterns)),
        [pattern.text for pattern in language.patterns],
        default=None,
        return_dtype=pl.String,
    )
    between = pl.when("through").then("… " + pl.col("text")).otherwise("text")
    learned = (
        pl.when("other_first").then("HYPERNYM " + between + " HYPONYM").otherwise("HYPONYM " + between + " HYPERNYM")
    )
    return pl.coalesce(fixed, learned.str.replace("  ", " "))
