"""Noun phrases, and the possible terms in each: "large oak trees" offers "trees", "oak trees" and itself."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.language import Language
from extraction.analysis.tokens import Tokens
from extraction.arrays import Flags, Ints, distinct_rows, tile

MAX_TERM_TOKENS = 4
# Column k - 1 holds a phrase's term of k tokens, or -1.
TERM_COLUMNS = [f"term{length}" for length in range(1, MAX_TERM_TOKENS + 1)]
NOUNS = [tag.NOUN, tag.PLURAL, tag.NAME]


@dataclass(frozen=True)
class Phrases:
    """Arrays with one item a noun phrase. Positions are token numbers, and `end` is exclusive."""

    start: Ints
    end: Ints
    head: Ints
    bracketed: Flags


def find_phrases(tokens: Tokens, tags: Ints, bracketed: Flags, language: Language) -> Phrases:
    """The noun phrases outside brackets in text order, then those inside. So the members of a list are neighbours."""
    start, end = tile(tags, tokens.opens_sentence, language.noun_phrase)
    order = np.argsort(bracketed[start], kind="stable")
    start, end = start[order], end[order]
    nouns = np.flatnonzero(tag.one_of(tags, NOUNS))
    head = end - 1 if language.head == "last" else nouns[np.searchsorted(nouns, start)]
    return Phrases(start, end, head, bracketed[start])


def find_terms(tokens: Tokens, tags: Ints, phrases: Phrases, language: Language) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The shard's distinct spellings of terms, with counts, and for each phrase the spellings that it holds."""
    step = -1 if language.head == "last" else 1
    head = phrases.head
    reach = _reach(tokens, tags, phrases, step)
    # Free modifiers aside, a term that takes all of the phrase's words is "whole".
    free = tokens.among(language.free_modifiers)
    whole = reach.copy()
    for _ in range(MAX_TERM_TOKENS):
        whole -= (whole > 1) & free[head + step * (whole - 1)] & (tags[head] != tag.NAME)

    lengths = np.arange(1, MAX_TERM_TOKENS + 1)
    outermost = np.clip(head[:, None] + step * (lengths - 1), 0, len(tokens) - 1)
    possible = (lengths <= reach[:, None]) & ~tag.one_of(tags[outermost], [tag.POSSESSIVE, tag.LINKER])
    # "York" is no term of "New York".
    possible &= (tags[head] != tag.NAME)[:, None] | (lengths == reach[:, None])
    phrase, column = np.nonzero(possible)
    first = np.minimum(head[phrase], outermost[phrase, column])
    words = [np.where(place <= column, tokens.form.take(first + place, mode="clip"), -1) for place in lengths - 1]
    examples, spelling = distinct_rows(words)

    def count(flags: Flags) -> Ints:
        return np.bincount(spelling[flags], minlength=len(examples)).astype(np.int32)

    is_whole = column + 1 >= whole[phrase]
    spellings = pl.DataFrame(
        {
            "text": join_forms(tokens.forms, [word[examples] for word in words]).str.replace_all(" (['’]s)", "$1"),
            "count": count(np.ones(len(phrase), dtype=bool)),
            "whole": count(is_whole),
            "plural": count(tags[head[phrase]] == tag.PLURAL),
            "name": count(tags[head[phrase]] == tag.NAME),
            "opening": count(tokens.opens_sentence[first]),
            "adjectival": count(tags[outermost[phrase, column]] == tag.ADJECTIVE),
            "indefinite": count(is_whole & tokens.among(language.indefinite_articles)[phrases.start[phrase]]),
            "bare": count(is_whole & (tags[phrases.start[phrase]] != tag.DETERMINER)),
            "before_of": count(tokens.among(language.of).take(phrases.end[phrase], mode="clip")),
            "bracketed": count(phrases.bracketed[phrase]),
            "quoted": count(tokens.matches('^["“‘]$')[first - 1]),
        }
    )
    terms = np.full(possible.shape, -1, dtype=np.int32)
    terms[phrase, column] = spelling
    return spellings, pl.DataFrame(terms, TERM_COLUMNS, orient="row").with_columns(whole=whole.astype(np.int8))


def join_forms(forms: pl.Series, columns: list[Ints]) -> pl.Series:
    """Each row's forms with spaces between them, where -1 is no form."""
    padded = pl.concat([forms, pl.Series([None], dtype=pl.String)])
    words = pl.DataFrame({str(place): padded.gather(column) for place, column in enumerate(columns)})
    return words.select(pl.concat_str(pl.all(), separator=" ", ignore_nulls=True)).to_series()


def _reach(tokens: Tokens, tags: Ints, phrases: Phrases, step: int) -> Ints:
    """How many tokens, from the head outwards, could belong to a term. Counts up to one more than the longest term."""
    spaced = tokens.start > np.roll(tokens.end, 1)
    # "Parkinson's disease" may be a term, but "the city's parks" is not.
    eponym = (tags == tag.POSSESSIVE) & (np.roll(tags, 1) == tag.NAME) & ~spaced
    wordlike = tag.one_of(tags, [*NOUNS, tag.ADJECTIVE, tag.LINKER]) | eponym
    in_name = tag.one_of(tags, [tag.NAME, tag.LINKER]) | (
        wordlike & tokens.matches(r"^\p{Lu}") & ~tokens.opens_sentence
    )
    joined = spaced | eponym
    is_name = tags[phrases.head] == tag.NAME
    reach = np.ones(len(phrases.head), dtype=np.int64)
    for distance in range(1, MAX_TERM_TOKENS + 1):
        place = phrases.head + step * distance
        inside = (place >= phrases.start) & (place < phrases.end)
        place = np.clip(place, 0, len(tags) - 1)
        fits = np.where(is_name, in_name[place], wordlike[place]) & joined.take(place + (step < 0), mode="clip")
        reach += (reach == distance) & inside & fits
    return reach
