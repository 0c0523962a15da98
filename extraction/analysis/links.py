"""What stands between neighbouring noun phrases: the raw material of every pattern."""

from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.language import MAX_GAP_TOKENS, Language
from extraction.analysis.layout import Items
from extraction.analysis.phrases import Phrases
from extraction.analysis.spellings import join_forms
from extraction.analysis.tokens import Tokens
from extraction.arrays import Flags, Ints, distinct_rows, flags_at, following, preceding, ranges


class Links(NamedTuple):
    """Arrays with one item a link: its two phrases, and a row of the tokens between them that is padded with -1."""

    first: Ints
    second: Ints
    between: Ints


def bracket_depths(tokens: Tokens) -> Ints:
    """For each token: 0, 1 if it is a bracket or between brackets in its sentence, 2 if in brackets within those."""
    opening, closing = tokens.among(["(", "["]), tokens.among([")", "]"])
    before = np.cumsum(opening.astype(np.int8) - closing, dtype=np.int32) - opening + closing
    depth = before - before[tokens.opens_sentence][tokens.sentence]
    return np.clip(np.maximum(depth, 0) + opening, 0, 2).astype(np.int8)


def find_skipped(tokens: Tokens, depth: Ints, language: Language) -> Flags:
    """What patterns read past: quotation marks, asterisks, inner brackets, and asides with their commas."""
    aside, comma = flags_at(ranges(*tokens.find(language.asides)), len(tokens)), tokens.among([","])
    aside |= comma & (preceding(aside) | following(aside))
    return aside | (depth > 1) | tokens.among(list("\"“”‘’'*"))


def link_neighbours(tokens: Tokens, tags: Ints, depth: Ints, skipped: Flags, phrases: Phrases) -> Links:
    """Each phrase with the next one, if that is close. Outside brackets, what stands in them is passed over."""
    outside = np.flatnonzero(phrases.depth == 0)
    in_order = np.argsort(phrases.start[phrases.depth < 2], kind="stable")
    into_brackets = phrases.depth[in_order[1:]] > 0
    streams = [
        (outside[:-1], outside[1:], ~skipped & (depth == 0)),
        (in_order[:-1][into_brackets], in_order[1:][into_brackets], ~skipped),
    ]
    found = []
    for first, second, kept in streams:
        together = tokens.sentence[phrases.start[first]] == tokens.sentence[phrases.start[second]]
        start = phrases.start[second[together]]
        # A gap takes the determiner.
        end = start + (tags[start] == tag.DETERMINER)
        found.append(_close(first[together], second[together], phrases.end[first[together]], end, kept))
    return joined(found)


def link_items(tokens: Tokens, tags: Ints, kept: Flags, phrases: Phrases, items: Items, language: Language) -> Links:
    """Each item of a list of paragraphs with its lead-in, as if it stood right after that."""
    second = phrases.numbers(phrases.start, tokens)[items.start]
    outside = np.flatnonzero(phrases.depth == 0)
    if not len(outside):
        return _close(outside, outside, outside, outside, kept)
    # "Use these herbs in the soup:" is about the herbs.
    start = phrases.start[outside]
    pointed = outside[tokens.among(language.pointers, start - 1) | tokens.among(language.pointers, start)]

    def last_before(candidates: Ints) -> tuple[Ints, Flags]:
        found = np.append(0, candidates)[np.searchsorted(phrases.start[candidates], items.lead_in, side="right")]
        in_lead_in = tokens.sentence[phrases.start[found]] == tokens.sentence[items.lead_in]
        return found, in_lead_in & np.isin(found, candidates)

    (nearest, has_nearest), (named, has_named) = last_before(outside), last_before(pointed)
    first = np.where(has_named, named, nearest)
    end = phrases.end[second]
    is_sentence = tag.one_of(tags.take(end, mode="clip"), [tag.VERB, tag.AUXILIARY, tag.DETERMINER])
    usable = (second >= 0) & has_nearest & ~(is_sentence & ~np.append(tokens.opens_paragraph, True)[end])
    gap = np.where(has_named, items.lead_in, phrases.end[first])
    return _close(first[usable], second[usable], gap[usable], items.lead_in[usable] + 1, kept)


def link_entries(tokens: Tokens, phrases: Phrases, entries: Ints) -> Links:
    """Each term that has a paragraph to itself with its definition, which starts at one of `entries`."""
    first, second = phrases.numbers(phrases.end, tokens)[entries], phrases.numbers(phrases.start, tokens)[entries]
    found = (first >= 0) & (second >= 0)
    between = np.full((found.sum(), MAX_GAP_TOKENS), -1, dtype=np.int32)
    between[:, 0] = entries[found]
    return Links(first[found], second[found], between)


def joined(parts: list[Links]) -> Links:
    return Links(*map(np.concatenate, zip(*parts, strict=True)))


def tabulate_links(
    tokens: Tokens, tags: Ints, phrases: Phrases, links: Links, language: Language
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Returns the links, and the distinct gaps that they index.

    A link has `first` and `second` (phrases), `gap`, and `through`: in "cities in England such as Leeds" the link
    from "cities" to "Leeds" looks through "in England". Of that link and the one from "England", one is `outranked`.
    """
    first, second, between = links
    forms = np.append(tokens.form, np.int32(-1))
    columns = [forms[column] for column in between.T]
    examples, gap = distinct_rows(columns)
    gaps = join_forms(tokens.lower_forms, [column[examples] for column in columns]).to_frame("text")
    last = between.max(axis=1)
    determined = np.bincount(gap, (last >= 0) & (tags[last] == tag.DETERMINER), len(gaps)) > 0
    gaps = gaps.with_columns(
        bare=pl.when(pl.lit(determined)).then(pl.col("text").str.replace(" ?[^ ]+$", "")).otherwise("text")
    )

    governed = (second == first + 1) & (between[:, 0] >= 0) & tokens.among(language.prepositions, between[:, 0])
    governed &= (between[:, 1] < 0) | ((between[:, 2] < 0) & (tags[between[:, 1]] == tag.DETERMINER))
    through = flags_at(second[governed], len(phrases))[first]
    further = np.zeros(len(first), dtype=bool)
    loose = flags_at(second[governed & tokens.among(language.loose_prepositions, between[:, 0])], len(phrases))
    loose = loose[first] & tokens.among([","], between[:, 0])
    further[through] = _attaches_further(tokens, tags, phrases, first[through], loose[through], language)
    table = {
        "first": np.concatenate([first, first[through] - 1]).astype(np.int32),
        "second": np.concatenate([second, second[through]]).astype(np.int32),
        "gap": np.concatenate([gap, gap[through]]),
        "through": np.arange(len(first) + through.sum()) >= len(first),
        "outranked": np.concatenate([further, ~further[through]]),
    }
    return pl.DataFrame(table), gaps


def _attaches_further(
    tokens: Tokens, tags: Ints, phrases: Phrases, near: Ints, loose: Flags, language: Language
) -> Flags:
    """Whether examples after "X of Y" are likelier to be of X.

    They are examples of a plural. Of two they take the nearer, unless it is `loose`: "tools for gardeners, such as".
    """

    def plural(phrase: Ints) -> Flags:
        noun = phrases.noun[phrase]
        return (tags[noun] == tag.PLURAL) & ~tokens.among(language.collective_nouns, noun)

    return plural(near - 1) & (loose | ~plural(near)) & ~tokens.among(language.quantities, phrases.noun[near - 1])


def _close(first: Ints, second: Ints, start: Ints, end: Ints, kept: Flags) -> Links:
    """The pairs that have few enough kept tokens from `start` up to `end`."""
    kept_before = np.concatenate([np.zeros(1, np.int32), np.cumsum(kept, dtype=np.int32)])
    length = kept_before[end] - kept_before[start]
    close = length <= MAX_GAP_TOKENS
    places = np.arange(MAX_GAP_TOKENS, dtype=np.int32)
    positions = np.append(np.flatnonzero(kept), -1).astype(np.int32)
    between = positions.take(kept_before[start[close], None] + places, mode="clip")
    return Links(first[close], second[close], np.where(places < length[close, None], between, -1))
