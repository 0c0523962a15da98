"""Splitting a shard into tokens and sentences, as arrays."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.arrays import Flags, Ints

_LETTER = r"[\p{L}\p{N}\p{M}]"
_KINDS = (
    r"(?:\p{L}\.){2,}",  # e.g., U.S.
    r"[0-9]+(?:[.,][0-9]+)+",
    rf"{_LETTER}+(?:-{_LETTER}+|['’](?:[\p{{L}}--s]{_LETTER}*|s{_LETTER}+))*",  # hyphens and apostrophes, but not 's
    r"['’]s(?-u:\b)",
    r"[^ ]",
)
# A token takes the spaces before it, so the tokens' lengths add up to their offsets.
TOKEN = rf" *(?:{'|'.join(_KINDS)})"


@dataclass(frozen=True)
class Tokens:
    """Arrays with one item a token. `form` indexes `forms`; `start` and `end` are byte offsets in the shard."""

    forms: pl.Series
    form: Ints
    start: Ints
    end: Ints
    line: Ints
    opens_sentence: Flags

    def __len__(self) -> int:
        return len(self.form)

    @cached_property
    def lower_forms(self) -> pl.Series:
        return self.forms.str.to_lowercase()

    def among(self, words: list[str]) -> Flags:
        """Whether each token is one of `words`, in any letter case."""
        return self.lower_forms.is_in(words).to_numpy().take(self.form)

    def matches(self, pattern: str) -> Flags:
        return self.forms.str.contains(pattern).to_numpy().take(self.form)


def read_tokens(shard: Path, language: Language) -> Tokens:
    lines = pl.Series(shard.read_bytes().decode().split("\n")[:-1])
    fields = lines.str.splitn("\t", 2).struct.rename_fields(["line", "text"]).struct.unnest()
    pieces = fields["text"].str.extract_all(TOKEN)
    paragraph = np.repeat(np.arange(len(lines)), pieces.list.len().to_numpy())
    spaced = pieces.explode()
    # Before each paragraph stand its line number, a tab and the previous paragraph's line break.
    margins = np.cumsum(fields["line"].str.len_bytes().to_numpy() + 2) - 1
    end = (np.cumsum(spaced.str.len_bytes().to_numpy()) + margins[paragraph]).astype(np.int32)
    bare = spaced.str.strip_chars_start(" ")
    forms = bare.unique(maintain_order=True)
    form = bare.cast(pl.Enum(forms)).to_physical().to_numpy().astype(np.int32)
    start = end - forms.str.len_bytes().to_numpy().astype(np.int32)[form]
    line = fields["line"].cast(pl.Int32).to_numpy()[paragraph]
    tokens = Tokens(forms, form, start, end, line, np.diff(paragraph, prepend=-1) > 0)
    tokens.opens_sentence[:] |= _follows_sentence_end(tokens, language)
    return tokens


def _follows_sentence_end(tokens: Tokens, language: Language) -> Flags:
    abbreviation = tokens.among(language.abbreviations) | tokens.matches(r"^\p{Lu}$")
    spaced = tokens.start > np.roll(tokens.end, 1)
    stop = tokens.matches(r"^[.!?]$") & ~np.roll(abbreviation, 1)
    closes = stop | (np.roll(stop, 1) & ~spaced & tokens.matches(r"""^["'”’)]$"""))
    return np.roll(closes, 1) & spaced & tokens.matches(r"""^[\p{Lu}\p{N}"“‘¿¡]""")
