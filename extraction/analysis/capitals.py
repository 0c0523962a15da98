"""Capitals that are only a matter of layout: a sentence in CAPITALS, or a heading in Title Case."""

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from extraction.analysis.language import ENTRY_MARKS, MAX_HEADWORD_TOKENS, Language
from extraction.arrays import Flags, Ints, flags_at, following, preceding, ranges

if TYPE_CHECKING:
    from extraction.analysis.tokens import Tokens

MAX_HEADING_TOKENS = 14
# Capitals that can be read aloud as a word. With no sentence around it, a short one may still be an acronym.
_WORD, _LONG_WORD = r"^[\p{Lu}'’-]*[AEIOUYÁÉÍÓÚ][\p{Lu}'’-]*$", r"\p{Lu}{6}"


def headings(tokens: Tokens) -> Ints:
    """The positions of the tokens of short paragraphs that are no sentences."""
    starts = np.flatnonzero(tokens.opens_paragraph)
    ends = np.append(starts[1:], len(tokens))
    short = (ends - starts <= MAX_HEADING_TOKENS) & ~tokens.matches("^[.!,;]$", ends - 1)
    return ranges(starts[short], ends[short])


def ordinary_spellings(tokens: Tokens, language: Language) -> tuple[Ints, pl.Series]:
    """The tokens to respell, and how the shard's ordinary sentences spell each. So names and acronyms stay."""
    closed, small = tokens.among(language.closed_words), tokens.matches(r"^\p{Ll}")
    openings = np.flatnonzero(tokens.opens_sentence)

    def in_sentence_with(flags: Flags) -> Flags:
        return np.repeat(np.logical_or.reduceat(flags, openings), np.diff(openings, append=len(tokens)))

    shouted = ~in_sentence_with(tokens.matches(r"\p{Ll}"))
    titled = flags_at(headings(tokens), len(tokens)) & ~in_sentence_with(small & ~closed) & ~shouted
    headwords = _shouted_headwords(tokens, language)
    shouted[headwords] = True
    titled[headwords] = False
    prose = ~(shouted | titled | tokens.opens_sentence)
    positions = np.flatnonzero(shouted | titled)
    positions = positions[tokens.matches(r"\p{Lu}", positions)]

    lower = tokens.lower_forms.gather(tokens.form[positions])
    uses = pl.DataFrame(
        {
            "lower": tokens.lower_forms,
            "usual": tokens.forms,
            "uses": np.bincount(tokens.form[prose], minlength=len(tokens.forms)),
        }
    ).filter(pl.col("uses") > 0, pl.col("lower").is_in(lower.implode()))
    commonest = uses.sort("uses", "usual", descending=True).unique("lower", keep="first")
    usual = lower.to_frame("lower").join(commonest, on="lower", how="left", maintain_order="left")["usual"]
    unseen = usual.is_null().to_numpy()
    usually_small = (usual == lower).fill_null(False).to_numpy() | closed[positions]

    in_a_sentence = in_sentence_with(closed & tokens.matches(".."))[positions] | np.isin(positions, headwords)
    is_word = tokens.matches(_WORD, positions) & (in_a_sentence | tokens.matches(_LONG_WORD, positions))
    # "New" stays in "New York" and "Sea" in "Black Sea", though both are usually small.
    in_name = _paired_in(prose, tokens, positions)
    next_is_adjacent = np.diff(positions, append=-1) == 1
    usually_capital: Flags = ~usually_small & ~unseen
    in_name |= following(usually_capital) & next_is_adjacent & ~closed[positions]
    changes = np.where(shouted[positions], ~unseen | is_word | usually_small, usually_small & ~in_name)
    return positions[changes], usual.zip_with(pl.Series(usually_capital), lower).filter(changes)


def _shouted_headwords(tokens: Tokens, language: Language) -> Ints:
    """The terms of a glossary that sets them in capitals. Too many of them are long for a list of acronyms."""
    articles = np.flatnonzero(tokens.among(ENTRY_MARKS)) + 1
    marks = articles[tokens.among(language.articles, articles)] - 1
    openings = np.flatnonzero(tokens.opens_paragraph)
    starts = openings[np.searchsorted(openings, marks, side="right") - 1]
    short = marks - starts <= MAX_HEADWORD_TOKENS
    words = ranges(starts[short], marks[short])
    words = words[tokens.matches(r"^\p{Lu}[\p{Lu}-]+$", words)]
    return words if 3 * tokens.matches(_LONG_WORD, words).sum() >= len(words) > 1 else words[:0]


def _paired_in(prose: Flags, tokens: Tokens, positions: Ints) -> Flags:
    """Whether each token, with a neighbour that also has a capital, stands in prose just as it does here."""

    def pairs(at: Ints) -> Ints:
        return tokens.form[at].astype(np.int64) << 32 | tokens.form.take(at + 1, mode="clip")

    possible = flags_at(tokens.form[positions], len(tokens.forms)).take(tokens.form) & prose
    seen = np.isin(pairs(positions), pairs(np.flatnonzero(possible & following(possible))))
    return seen | preceding(seen)
