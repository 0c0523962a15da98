"""Abbreviations that a text defines: "long form (SHORT)" and "SHORT (long form)".

The letters are checked as in Schwartz and Hearst, "A simple algorithm for identifying abbreviation definitions in
biomedical text" (2003).
"""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.language import Language
from extraction.analysis.spellings import COUNTS, PLACE, spell
from extraction.analysis.tokens import Tokens
from extraction.arrays import Ints

MAX_LONG_TOKENS = 10
# Two capitals, or one that isn't the first letter. Small letters ("rpm") are checked more strictly.
_SHORT = r"^(?:[\p{L}\p{N}][\p{L}\p{N}./-]{0,8}\p{Lu}[\p{L}\p{N}./+-]{0,8}|\p{Ll}{3,5})$"
_WORD = r"^(?:[\p{L}\p{N}].*|['’]s|&)$"
MAX_SHORT_CHARACTERS = 10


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
    start = text.count(" ", 0, place) if len(words) == text.count(" ") + 1 else None
    if start is None or len(words) - start > min(len(letters) + 5, 2 * len(letters)):
        return None
    # The last word must give a letter, or "Red Cross workers (RC)" would do.
    has_end = letters[-1] in plain[-1] or plain[-1][:1] in letters[1:]
    return start if has_end and _plain(short) not in plain[start:] and len(text) - place > len(short) + 1 else None


def find_abbreviations(
    tokens: Tokens, tags: Ints, spellings: pl.DataFrame, language: Language
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The spellings with more rows for short and long forms, and a row for each definition.

    That has `word` (the short form) and `other` as rows of the spellings, their bytes, and `token`: where it stands.
    """
    short, first, last = np.array(list(_definitions(tokens, language)), dtype=np.int64).reshape(-1, 3).T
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
    return pl.concat([spellings, added]), pl.DataFrame({**sides[0], **sides[1], "token": short})


def _definitions(tokens: Tokens, language: Language) -> Iterator[tuple[int, int, int]]:
    """The short form's token, and the long form's first and last."""
    opening = np.flatnonzero(tokens.among(["("]))
    opening = opening[(opening > 0) & (opening + 2 < len(tokens))]
    steps = np.arange(1, MAX_LONG_TOKENS + 1)
    closed = set(language.closed_words)

    def stretches(brackets: Ints, step: int) -> Iterator[tuple[int, list[str]]]:
        """The words on one side of each bracket, up to any punctuation."""
        places = np.clip(brackets[:, None] + step * steps, 0, len(tokens) - 1)
        usable = tokens.matches(_WORD, places.ravel()).reshape(places.shape)
        usable &= (tokens.sentence[places] == tokens.sentence[brackets, None]) & (
            places == brackets[:, None] + step * steps
        )
        forms = tokens.forms.gather(tokens.form[places.ravel()]).to_list()
        for row, size in enumerate(np.logical_and.accumulate(usable, axis=1).sum(axis=1).tolist()):
            yield int(brackets[row]), forms[row * MAX_LONG_TOKENS : row * MAX_LONG_TOKENS + size][::step]

    inside = tokens.matches(_SHORT, opening + 1) & tokens.among([")", ",", ";"], opening + 2)
    for bracket, words in stretches(opening[inside], -1):
        start = long_form_start(tokens.forms[int(tokens.form[bracket + 1])], words)
        if start is not None and not closed & {words[start].lower(), words[-1]}:
            yield bracket + 1, bracket - len(words) + start, bracket - 1
    for bracket, words in stretches(
        opening[tokens.matches(_SHORT, opening - 1) & tokens.matches(r"\p{Lu}|^...$", opening - 1)], 1
    ):
        start = long_form_start(tokens.forms[int(tokens.form[bracket - 1])], words)
        if start is not None and all(word in closed for word in words[:start]) and words[start].lower() not in closed:
            yield bracket - 1, bracket + 1 + start, bracket + len(words)


def _plain(text: str) -> str:
    """Without capitals or accents, which an abbreviation drops."""
    text = text.lower()
    return (
        text
        if text.isascii()
        else "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    )
