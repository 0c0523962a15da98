"""Abbreviations that a text defines: "long form (SHORT)", "SHORT (long form)", "SHORT stands for long form".

The letters are checked as in Schwartz and Hearst, "A simple algorithm for identifying abbreviation definitions in
biomedical text" (2003).
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.language import ENTRY_MARKS, Language
from extraction.analysis.retagging import make_nouns
from extraction.analysis.spellings import COUNTS, PLACE, spell
from extraction.analysis.tokens import Tokens
from extraction.arrays import Ints

MAX_LONG_TOKENS = 10
# Two capitals, or one that isn't the first letter. Small letters ("rpm") are checked more strictly.
_SHORT = r"^(?:[\p{L}\p{N}][\p{L}\p{N}./-]{0,8}\p{Lu}[\p{L}\p{N}./+-]{0,8}|\p{Ll}{3,5})$"
_WORD = r"^(?:[\p{L}\p{N}].*|['’]s|&)$"
MAX_SHORT_CHARACTERS = 10
_QUOTES = list("\"“”‘’'")


class Abbreviations(NamedTuple):
    """Arrays with one item a definition: the short form's token, and the long form's first and last."""

    short: Ints
    first: Ints
    last: Ints


def long_form_start(short: str, words: Sequence[str]) -> int | None:
    """The first of the last few `words` that `short` stands for, if it stands for any.

    >>> long_form_start("HMM", ["train", "a", "hidden", "Markov", "model"])
    2
    """
    letters = [
        letter for letter in _plain(short.removesuffix("s") if short[:-1].isupper() else short) if letter.isalnum()
    ]
    if len(letters) < 2 or len(short) > MAX_SHORT_CHARACTERS:
        return None
    plain = [_plain(word) for word in words]
    start = len(words) - len(letters)
    # Initials come first: the shortest match for "AAS" would leave out the "atomic" of "atomic absorption spectra".
    if start >= 0 and [word[:1] for word in plain[start:]] == letters:
        return start
    if short.islower():
        return None
    text = " ".join(plain)
    place = len(text)
    for letter in reversed(letters[1:]):
        if (place := text.rfind(letter, 0, place)) < 0:
            return None
    while (place := text.rfind(letters[0], 0, place)) > 0 and text[place - 1].isalnum():
        pass
    if place < 0:
        return None
    start = text.count(" ", 0, place)
    if len(words) != text.count(" ") + 1 or len(words) - start > min(len(letters) + 5, 2 * len(letters)):
        return None
    # The last word must give a letter, or "Red Cross workers (RC)" would do.
    has_end = letters[-1] in plain[-1] or plain[-1][:1] in letters[1:]
    return start if has_end and _plain(short) not in plain[start:] and len(text) - place > len(short) + 1 else None


def find_abbreviations(tokens: Tokens, language: Language) -> Abbreviations:
    found = sorted({*_long_then_short(tokens, language), *_short_then_long(tokens, language)})
    return Abbreviations(*np.array(found, dtype=np.int64).reshape(-1, 3).T)


def tag_long_forms(tags: Ints, tokens: Tokens, defined: Abbreviations, language: Language) -> None:
    """The head of a long form is no verb, whatever it looks like: "implantable leads (IL)"."""
    heads = defined.last if language.head == "last" else defined.first
    heads = heads[~tokens.matches(language.past_participle, heads)]
    make_nouns(tags, heads[tag.one_of(tags[heads], [tag.VERB, tag.PARTICIPLE])], tokens, language)


def tabulate_abbreviations(
    tokens: Tokens, tags: Ints, defined: Abbreviations, spellings: pl.DataFrame, language: Language
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The spellings with more rows for short and long forms, and a row for each definition.

    That has `word` (the short form) and `other` as rows of the spellings, their bytes, and `short` as it is written.
    """
    short, first, last = defined
    first, last = np.concatenate([short, first]), np.concatenate([short, last])
    words = [np.where(first + n <= last, tokens.form.take(first + n, mode="clip"), -1) for n in range(MAX_LONG_TOKENS)]
    head = tags[last if language.head == "last" else first]
    added = pl.DataFrame(
        {
            "text": spell(tokens.forms, words),
            "plural": head == tag.PLURAL,
            "name": head == tag.NAME,
            "opening": tokens.opens_sentence[first],
        }
    )
    # A form that no phrase offers, being too long or mistagged, is counted here.
    new = ~pl.col("text").is_in(spellings["text"].filter(spellings["text"].is_in(added["text"].implode())).implode())
    added = added.with_columns(pl.col("plural", "name", "opening") & new, count=new, whole=new, defined=True)
    added = added.select(
        "text", *((pl.col(name) if name in added else pl.lit(0)).cast(pl.Int32).alias(name) for name in COUNTS + PLACE)
    )
    rows = (len(spellings) + np.arange(len(first), dtype=np.int32)).reshape(2, -1)
    starts, ends = tokens.start[first].reshape(2, -1), tokens.end[last].reshape(2, -1)
    sides = [
        {name: rows[side], f"{name}_start": starts[side], f"{name}_end": ends[side]}
        for side, name in enumerate(["word", "other"])
    ]
    return pl.concat([spellings, added]), pl.DataFrame({**sides[0], **sides[1], "short": added["text"][: len(short)]})


def _long_then_short(tokens: Tokens, language: Language) -> Iterator[tuple[int, int, int]]:
    """The short form stands in brackets, or after a cue such as ", or"."""
    brackets = np.flatnonzero(tokens.among(["(", "["]))
    cues, after_cues = _find_cues(tokens, language.short_form_cues, language)
    marks, short = np.concatenate([brackets, cues]), np.concatenate([brackets + 1, after_cues])
    short += tokens.among(_QUOTES, short)
    closing = short + 1 + tokens.among(_QUOTES, short + 1)
    kept = (short < len(tokens)) & tokens.matches(_SHORT, short)
    # Outside brackets, small letters are too easily a word: "cats and toys, or cat".
    bracketed = tokens.among(["(", "["], marks)
    kept &= np.where(bracketed, tokens.among([")", "]", ",", ";"], closing), tokens.matches(r"\p{Lu}.*\p{Lu}", short))
    closed, ends = set(language.closed_words), marks[kept] - 1
    ends -= tokens.among(_QUOTES, ends)
    for place, last, words in zip(short[kept].tolist(), ends.tolist(), _words_from(tokens, ends, -1), strict=True):
        start = long_form_start(tokens.forms[int(tokens.form[place])], words)
        if start is not None and not closed & {words[start].lower(), words[-1]}:
            yield place, last + 1 - len(words) + start, last


def _short_then_long(tokens: Tokens, language: Language) -> Iterator[tuple[int, int, int]]:
    """The long form stands in brackets, after a cue such as "stands for", or as in a glossary."""
    marks = np.flatnonzero(tokens.among(["(", *ENTRY_MARKS]))
    marks = marks[tokens.among(["("], marks) | tokens.opens_sentence[marks - 1]]
    cues, after_cues = _find_cues(tokens, language.long_form_cues, language)
    short = np.concatenate([marks, cues]) - 1
    starts = np.concatenate([marks + 1, after_cues])
    bracketed = tokens.among(["("], short + 1)
    kept = (short >= 0) & tokens.matches(_SHORT, short)
    kept &= tokens.matches(r"\p{Lu}", short) | (bracketed & tokens.matches("^...$", short))
    closed, starts = set(language.closed_words), starts[kept]
    starts += tokens.among(_QUOTES, starts)
    rows = zip(short[kept].tolist(), starts.tolist(), bracketed[kept], _words_from(tokens, starts, 1), strict=True)
    for place, first, in_brackets, words in rows:
        form = tokens.forms[int(tokens.form[place])]
        # With no bracket to end it, a long form ends at a word that gives the last letter, or else at punctuation.
        last_letter = _plain(form.removesuffix("s")[-1])
        sizes = [] if in_brackets else [n for n, word in enumerate(words, 1) if _plain(word[0]) == last_letter]
        for size in [*sizes, len(words)]:
            start = long_form_start(form, words[:size])
            if start is not None and closed.issuperset(words[:start]) and words[start].lower() not in closed:
                yield place, first + start, first + size - 1
                break


def _find_cues(tokens: Tokens, cues: list[str], language: Language) -> tuple[Ints, Ints]:
    """Their starts, with any comma or bracket before them, and their ends. A bare "or" mostly joins two things."""
    starts, ends = tokens.find(cues)
    set_off = tokens.among(["(", ","], starts - 1)
    kept = set_off | ~tokens.among(language.conjunctions, starts)
    return (starts - set_off)[kept], ends[kept]


def _words_from(tokens: Tokens, starts: Ints, step: int) -> Iterator[list[str]]:
    """The words from each start in one direction, up to any punctuation. They come in the order of the text."""
    wanted = starts[:, None] + step * np.arange(MAX_LONG_TOKENS)
    places = np.clip(wanted, 0, len(tokens) - 1)
    usable = tokens.matches(_WORD, places.ravel()).reshape(places.shape) & (places == wanted)
    usable &= tokens.sentence[places] == tokens.sentence.take(starts - step, mode="clip")[:, None]
    forms = tokens.forms.gather(tokens.form[places.ravel()]).to_list()
    for row, size in enumerate(np.logical_and.accumulate(usable, axis=1).sum(axis=1).tolist()):
        yield forms[row * MAX_LONG_TOKENS : row * MAX_LONG_TOKENS + size][::step]


def _plain(text: str) -> str:
    """Without capitals or accents, which an abbreviation drops."""
    text = text.lower()
    return (
        text
        if text.isascii()
        else "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    )
