"""The possible terms in each noun phrase: "large oak trees" offers "trees", "oak trees" and itself."""

from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.capitals import headings
from extraction.analysis.language import Language
from extraction.analysis.phrases import Phrases
from extraction.analysis.tokens import Tokens
from extraction.arrays import Flags, Ints, distinct_rows, flags_at, following, preceding

MAX_TERM_TOKENS = 4
#: Column k - 1 holds a phrase's term of k tokens, or -1. The last holds its head with a complement: "rule of thumb".
TERM_COLUMNS = [*(f"term{length}" for length in range(1, MAX_TERM_TOKENS + 1)), "term_of"]
MAX_COMPLEMENT_TOKENS = 2
#: What is counted of each spelling. docs/methods.md says what each means.
COUNTS = [
    *("count", "whole", "plural", "name", "opening", "adjectival", "participial", "indefinite", "bare"),
    *("before_of", "bracketed", "quoted", "titled", "heading", "glued", "complemented", "defined"),
]
#: Where a spelling stands: how many bytes from its phrase's anchor it starts, and how many it takes.
PLACE = ["offset", "length"]


class Uses(NamedTuple):
    """Arrays with one item a use of a term: its phrase, its place in `TERM_COLUMNS`, its first and last tokens."""

    phrase: Ints
    column: Ints
    first: Ints
    last: Ints


def is_whole(column: Ints, whole: Ints) -> Flags:
    """Whether the term in a column takes all of its phrase, which has `whole` tokens apart from free modifiers."""
    return np.where(column < MAX_TERM_TOKENS, column + 1 >= whole, whole == 1)


def anchors(tokens: Tokens, phrases: Phrases, language: Language) -> Ints:
    """The byte at which each phrase's head ends, or starts if the head comes first."""
    return (tokens.end if language.head == "last" else tokens.start)[phrases.head]


def find_terms(tokens: Tokens, tags: Ints, phrases: Phrases, language: Language) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The shard's distinct spellings of terms, with counts, and for each phrase the spellings that it holds."""
    plain, whole = _around_heads(tokens, tags, phrases, language)
    uses = Uses(*map(np.concatenate, zip(plain, _with_complements(tokens, tags, phrases, language), strict=True)))
    phrase, column, first, last = uses
    # The number of words is not `last - first + 1` in "red (and green) lentils".
    size = np.where(column < MAX_TERM_TOKENS, column + 1, last - first + 1)
    start = tokens.start[first]
    offset, length = start - anchors(tokens, phrases, language)[phrase], tokens.end[last] - start

    def words(rows: Ints | slice) -> list[Ints]:
        """The last form of each use, and then the others in their order."""
        inner = [tokens.form.take(first[rows] + n, mode="clip") for n in range(MAX_TERM_TOKENS - 1)]
        return [tokens.form[last[rows]], *(np.where(n + 1 < size[rows], form, -1) for n, form in enumerate(inner))]

    examples, spelling = distinct_rows([*words(slice(None)), offset, length])
    final, *leading = words(examples)
    counts = {
        name: np.bincount(spelling[flags], minlength=len(examples)).astype(np.int32)
        for name, flags in _traits(tokens, tags, phrases, uses, whole, language).items()
    }
    spellings = pl.DataFrame(
        {
            "text": spell(tokens.forms, [*leading, final]),
            **counts,
            "offset": offset[examples],
            "length": length[examples],
        }
    )
    terms = np.full((len(TERM_COLUMNS), len(phrases)), -1, dtype=np.int32)
    terms[column, phrase] = spelling
    return spellings, pl.DataFrame(dict(zip(TERM_COLUMNS, terms, strict=True))).with_columns(whole=whole)


def join_forms(forms: pl.Series, columns: list[Ints]) -> pl.Series:
    """Each row's forms with spaces between them, where -1 is no form."""
    padded = pl.concat([forms, pl.Series([None], dtype=pl.String)])
    words = pl.DataFrame({str(place): padded.gather(column) for place, column in enumerate(columns)})
    return words.select(pl.concat_str(pl.all(), separator=" ", ignore_nulls=True)).to_series()


def spell(forms: pl.Series, columns: list[Ints]) -> pl.Series:
    """The same as a term is written."""
    return join_forms(forms, columns).str.replace_many([" 's", " ’s", " ,"], ["'s", "’s", ","])


def _around_heads(tokens: Tokens, tags: Ints, phrases: Phrases, language: Language) -> tuple[Uses, Ints]:
    """The terms that grow from each head, and how many tokens make each phrase's whole term."""
    step = -1 if language.head == "last" else 1
    head, is_name = phrases.head, tags[phrases.head] == tag.NAME
    hanging = tags[head] == tag.HANGING
    reach = _reach(tokens, tags, phrases, step)
    # Free modifiers aside, a term that takes all of the phrase's words is "whole".
    free = tokens.among(language.free_modifiers)
    whole = reach.copy()
    shrinking = np.flatnonzero((reach > 1) & ~is_name)
    while len(shrinking := shrinking[free[head[shrinking] + step * (whole[shrinking] - 1)] & (whole[shrinking] > 1)]):
        whole[shrinking] -= 1

    # A label stays with the word before it: neither "1 diabetes" nor "diabetes tipo" is a term.
    edge = ~tag.one_of(tags, [tag.POSSESSIVE, tag.LINKER])
    edge &= (tags if step < 0 else following(tags)) != tag.LABEL
    parts = []
    for size in range(1, MAX_TERM_TOKENS + 1):
        # "York" is no term of "New York".
        phrase = np.flatnonzero(((reach == size) | ((reach > size) & ~is_name)) & ~hanging)
        phrase = phrase[edge[head[phrase] + step * (size - 1)]]
        parts.append((phrase, np.full(len(phrase), size - 1), head[phrase] + step * (size - 1)))
    borrowers = np.flatnonzero(
        hanging & (tokens.sentence[head] == tokens.sentence[phrases.noun]) & (head != phrases.noun)
    )
    parts.append((borrowers, np.ones(len(borrowers), dtype=int), head[borrowers]))
    phrase, column, outermost = map(np.concatenate, zip(*parts, strict=True))
    noun = phrases.noun[phrase]
    return Uses(phrase, column, np.minimum(noun, outermost), np.maximum(noun, outermost)), whole


def _reach(tokens: Tokens, tags: Ints, phrases: Phrases, step: int) -> Ints:
    """How many tokens, from the head outwards, could belong to a term. Counts up to one more than the longest term."""
    # "Parkinson's disease" may be a term, but "the city's parks" is not.
    eponym = (tags == tag.POSSESSIVE) & (preceding(tags) == tag.NAME) & ~tokens.spaced
    wordlike = tag.one_of(tags, [*tag.NOUNS, tag.ADJECTIVE, tag.MODIFIER, tag.LABEL, tag.LINKER]) | eponym
    in_name = tag.one_of(tags, [tag.NAME, tag.LINKER]) | (
        wordlike & tokens.matches(r"^\p{Lu}") & ~tokens.opens_sentence
    )
    joined = tokens.spaced | eponym
    reach, growing = np.ones(len(phrases), dtype=np.int8), np.arange(len(phrases))
    for distance in range(1, MAX_TERM_TOKENS + 1):
        place = phrases.head[growing] + step * distance
        inside = (place >= phrases.start[growing]) & (place < phrases.end[growing])
        growing, place = growing[inside], place[inside]
        is_name = tags[phrases.head[growing]] == tag.NAME
        growing = growing[np.where(is_name, in_name[place], wordlike[place]) & joined[place + (step < 0)]]
        reach[growing] += 1
    return reach


def _with_complements(tokens: Tokens, tags: Ints, phrases: Phrases, language: Language) -> Uses:
    """A head with "of" and a short phrase that has no determiner: "rule of thumb", but not "top of the hill"."""
    common = tag.one_of(tags[phrases.head], [tag.NOUN, tag.PLURAL])
    phrase = np.flatnonzero(common[:-1] & (phrases.end[:-1] + 1 == phrases.start[1:]))
    start, last = phrases.start[phrase + 1], phrases.head[phrase + 1]
    kept = tokens.among(language.complements, start - 1) & (tags[last] == tag.NOUN) & ~tokens.opens_sentence[start]
    kept &= (last - start < MAX_COMPLEMENT_TOKENS) & tag.one_of(tags[start], [tag.NOUN, tag.ADJECTIVE])
    phrase = phrase[kept]
    return Uses(phrase, np.full(len(phrase), MAX_TERM_TOKENS), phrases.head[phrase], last[kept])


def _traits(
    tokens: Tokens, tags: Ints, phrases: Phrases, uses: Uses, whole: Ints, language: Language
) -> dict[str, Flags]:
    """For each of `COUNTS`, the uses that it counts."""
    phrase, column, first, last = uses
    complete, complemented = is_whole(column, whole[phrase]), column == MAX_TERM_TOKENS
    noun, outermost = tags[phrases.noun][phrase], tags[first if language.head == "last" else last]
    # "Apollo 11" is a name, as "Apollo" is.
    noun = np.where(noun == tag.LABEL, tags[phrases.noun[phrase] - 1], noun)
    title = tokens.among(language.titles) | (tokens.matches(r"^(?:\p{Lu}\.)+$") & tokens.spaced)
    stops = np.flatnonzero(tokens.among(["."]))
    title[stops] = preceding(title)[stops] | tokens.matches(r"^\p{Lu}$", stops - 1)
    symbol = tokens.among(list("-_=+*/\\^<>|~@{}%"))
    glued_before, glued_after = preceding(symbol) & ~tokens.spaced, following(symbol & ~tokens.spaced)
    return {
        "count": np.ones(len(phrase), dtype=bool),
        "whole": complete,
        "plural": noun == tag.PLURAL,
        "name": noun == tag.NAME,
        "opening": tokens.opens_sentence[first],
        "adjectival": tag.one_of(outermost, [tag.ADJECTIVE, tag.HANGING]),
        "participial": outermost == tag.MODIFIER,
        "indefinite": complete & tokens.among(language.indefinite_articles, phrases.start)[phrase],
        "bare": complete & (tags[phrases.start] != tag.DETERMINER)[phrase],
        "before_of": following(tokens.among(language.of))[last]
        if language.head == "last"
        else tokens.among(language.of, phrases.end)[phrase],
        "bracketed": (phrases.depth > 0)[phrase],
        "quoted": preceding(tokens.among(['"', "“", "‘"]))[first],
        "titled": (title | (preceding(title) & ~tokens.opens_sentence))[first] & (noun == tag.NAME),
        "heading": flags_at(headings(tokens), len(tokens))[first],
        "glued": glued_before[first] | glued_after[last],
        "complemented": complemented,
        "defined": np.zeros(len(phrase), dtype=bool),
    }
