"""What stands between neighbouring noun phrases: the raw material of every pattern, and of lists."""

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.language import MAX_GAP_TOKENS, Language
from extraction.analysis.phrases import Phrases, join_forms
from extraction.analysis.tokens import Tokens
from extraction.arrays import Flags, Ints, distinct_rows


def find_brackets(tokens: Tokens) -> Flags:
    """Whether each token is a bracket, or between brackets in its sentence."""
    opening, closing = tokens.among(["(", "["]), tokens.among([")", "]"])
    before = np.cumsum(opening.astype(np.int32) - closing) - opening + closing
    depth = before - before[tokens.opens_sentence][np.cumsum(tokens.opens_sentence) - 1]
    return (depth > 0) | opening


def find_links(
    tokens: Tokens, tags: Ints, bracketed: Flags, phrases: Phrases, language: Language
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Returns the links, the distinct gaps that they index, and each phrase's place in a list.

    A link has `first` and `second` (phrases), `gap`, and `through`: in "cities in England such as Leeds" the link
    from "cities" to "Leeds" looks through "in England". Quotation marks are skipped, and so are bracketed asides.
    """
    unquoted = ~tokens.matches("^[\"“”‘’']$")
    outside = np.flatnonzero(~phrases.bracketed)
    in_order = np.argsort(phrases.start)
    into_brackets = phrases.bracketed[in_order[1:]]
    streams = [
        (outside[:-1], outside[1:], unquoted & ~bracketed),
        (in_order[:-1][into_brackets], in_order[1:][into_brackets], unquoted),
    ]
    first, second, gap_tokens = map(
        np.concatenate, zip(*(_gaps(tokens, tags, phrases, *s) for s in streams), strict=True)
    )
    columns = [np.where(column >= 0, tokens.form[column], -1) for column in gap_tokens.T]
    examples, gap = distinct_rows(columns)
    gaps = join_forms(tokens.lower_forms, [column[examples] for column in columns]).to_frame("text")
    last = np.take_along_axis(gap_tokens, np.maximum((gap_tokens >= 0).sum(axis=1) - 1, 0)[:, None], axis=1)[:, 0]
    determined = np.bincount(gap, (last >= 0) & (tags[last] == tag.DETERMINER), len(gaps)) > 0
    gaps = gaps.with_columns(
        bare=pl.when(pl.lit(determined)).then(pl.col("text").str.replace(" ?[^ ]+$", "")).otherwise("text")
    )

    # How each phrase is joined to the row before it.
    joints = np.full((len(phrases.start), MAX_GAP_TOKENS), -1)
    in_a_row = second == first + 1
    joints[second[in_a_row]] = gap_tokens[in_a_row]
    joint_tags = np.where(joints >= 0, tags[joints], 0)
    joint_tags[joint_tags == tag.DETERMINER] = 0
    one_token = ~joint_tags[:, 1:].any(axis=1)
    after_comma = one_token & (joint_tags[:, 0] == tag.COMMA)
    after_conjunction = one_token & (joint_tags[:, 0] == tag.CONJUNCTION)
    after_conjunction |= (joint_tags[:, :2] == [tag.COMMA, tag.CONJUNCTION]).all(axis=1) & ~joint_tags[:, 2:].any(
        axis=1
    )
    after_preposition = one_token & (joints[:, 0] >= 0) & tokens.among(language.prepositions)[joints[:, 0]]

    through = after_preposition[first]
    links = pl.DataFrame(
        {
            "first": np.concatenate([first, first[through] - 1]).astype(np.int32),
            "second": np.concatenate([second, second[through]]).astype(np.int32),
            "gap": np.concatenate([gap, gap[through]]),
            "through": np.arange(len(first) + through.sum()) >= len(first),
        }
    )
    return links, gaps, _lists(after_comma, after_conjunction)


def _gaps(
    tokens: Tokens, tags: Ints, phrases: Phrases, first: Ints, second: Ints, kept: Flags
) -> tuple[Ints, Ints, Ints]:
    """The pairs that are close enough, and the kept tokens between each, padded with -1. A gap takes the determiner."""
    sentence = np.cumsum(tokens.opens_sentence)
    kept_before = np.concatenate([[0], np.cumsum(kept)])
    start = kept_before[phrases.end[first]]
    length = kept_before[phrases.start[second]] + (tags[phrases.start[second]] == tag.DETERMINER) - start
    close = (length <= MAX_GAP_TOKENS) & (sentence[phrases.start[first]] == sentence[phrases.start[second]])
    places = np.arange(MAX_GAP_TOKENS)
    between = np.append(np.flatnonzero(kept), -1).take(start[close, None] + places, mode="clip")
    return first[close], second[close], np.where(places < length[close, None], between, -1)


def _lists(after_comma: Flags, after_conjunction: Flags) -> pl.DataFrame:
    """For each phrase: how many of its list stand `earlier` and `later`, and whether a conjunction closes it."""
    continues = after_conjunction | (after_comma & ~np.roll(after_conjunction, 1))
    starts, number = np.flatnonzero(~continues), np.cumsum(~continues) - 1
    earlier = np.arange(len(number)) - starts[number]
    later = np.bincount(number)[number] - 1 - earlier
    closed = np.bincount(number, after_conjunction)[number] > 0
    return pl.DataFrame({"earlier": earlier.astype(np.int32), "later": later.astype(np.int32), "closed": closed})
