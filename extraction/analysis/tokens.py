"""Splitting a shard into tokens and sentences, as arrays."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from extraction.analysis.capitals import ordinary_spellings
from extraction.analysis.language import Language
from extraction.arrays import Flags, Ints, following
from extraction.reading.characters import MARKS, NOTE_MARK, RESPELLED

_LETTER = rf"[\p{{L}}\p{{N}}\p{{M}}{MARKS}--⁰¹²³⁴-⁹]"
_HYPHEN = "[-‐‑]"
#: The Latin word for a species, and that with the initial of its genus: "E. coli", but not "Plan B. then".
EPITHET = r"[a-z]{3,}(?:[aiox]|ae|[aiou]s|um|[ae]ns|[ai]le|ense|[oi]ides|genes|olor)"
SPECIES = rf"[A-Z]\. {EPITHET}"
_KINDS = (
    r"(?:\p{L}\.){2,}",  # e.g., U.S.
    rf"{SPECIES}(?-u:\b)",
    r"[A-Z][A-Za-z0-9]{0,11}(?:\+\+|[+#])(?-u:\B)",  # C++, C#, CD4+
    r"(?:[A-Za-z]{2,}\.(?:js|com|org|net)|[A-Z]*\.NET|[A-Z]+/[A-Z]+|and/or|en/of|y/o)(?-u:\b)",
    rf"[0-9]+(?:[.,][0-9]+)+(?:{_HYPHEN}\p{{L}}{_LETTER}*)*",  # 1,000 and 1,3-diene
    r"[A-Za-z]{1,2}[²³][⁺⁻]?",  # km² and Ca²⁺
    NOTE_MARK,
    # Hyphens and apostrophes, but not 's.
    rf"{_LETTER}+(?:{_HYPHEN}{_LETTER}+|['’](?:[\p{{L}}--s]{_LETTER}*|s{_LETTER}+))*",
    r"['’]s(?-u:\b)",
    r"[^ ]",
)
# A token takes the spaces before it, so the tokens' lengths add up to their offsets.
TOKEN = rf" *(?:{'|'.join(_KINDS)})"
STOPS = [".", "!", "?"]
BULLET = r"^(?:[-–—*+•◦▪▫‣⁃·●○■□►▶➢✓\x{f0a7}\x{f0b7}]|\(?(?:[0-9]{1,2}|[a-z]|[ivx]{2,4})\)|(?:[0-9]{1,2}|[a-z])\.) "


@dataclass(frozen=True)
class Tokens:
    """Arrays with one item a token. `form` indexes `forms`; `start` and `end` are byte offsets in the shard.

    A form is spelled as in ordinary prose, so it may differ from the bytes: "ﬁsh" and a heading's "FISH" are "fish".
    """

    forms: pl.Series
    form: Ints
    start: Ints
    end: Ints
    line: Ints
    opens_sentence: Flags
    opens_paragraph: Flags
    #: The token follows the bullet or number of an item, which is no token itself.
    bulleted: Flags

    def __len__(self) -> int:
        return len(self.form)

    @cached_property
    def lower_forms(self) -> pl.Series:
        return self.forms.str.to_lowercase()

    @cached_property
    def spaced(self) -> Flags:
        """Whether a space or a line break stands before each token."""
        return self.start != np.roll(self.end, 1)

    @cached_property
    def sentence(self) -> Ints:
        return np.cumsum(self.opens_sentence, dtype=np.int32) - 1

    @cached_property
    def sentence_ends(self) -> Ints:
        """The last token of each sentence."""
        return np.append(np.flatnonzero(self.opens_sentence)[1:], len(self)) - 1

    def among(self, words: list[str], at: Ints | None = None) -> Flags:
        """Whether each token, or each of those `at` some positions, is one of `words` in any letter case."""
        return self.lower_forms.is_in(words).to_numpy().take(self._forms_at(at))

    def matches(self, pattern: str, at: Ints | None = None) -> Flags:
        if at is not None and len(at) < len(self.forms):
            return self.forms.gather(self._forms_at(at)).str.contains(pattern).to_numpy()
        return self.forms.str.contains(pattern).to_numpy().take(self._forms_at(at))

    def find(self, wordings: list[str]) -> tuple[Ints, Ints]:
        """The starts and ends of wordings such as "and_so_on", in which * stands for any word."""
        if not wordings:
            return self.form[:0], self.form[:0]
        split = [wording.split("_") for wording in wordings]
        words = sorted({word for wording in split for word in wording})
        numbers = self.lower_forms.cast(pl.Enum(words), strict=False).to_physical().cast(pl.Int16).fill_null(-1)
        number = numbers.to_numpy()
        possible = np.flatnonzero(np.isin(number, [words.index(wording[0]) for wording in split]).take(self.form))
        first = number[self.form[possible]]
        starts, ends = [], []
        for wording in split:
            found = possible[first == words.index(wording[0])]
            for offset, word in enumerate(wording[1:], 1):
                found = found[(number[self._forms_at(found + offset)] == words.index(word)) | (word == "*")]
            starts.append(found)
            ends.append(np.minimum(found + len(wording), len(self)))
        return np.concatenate(starts), np.concatenate(ends)

    def _forms_at(self, positions: Ints | None) -> Ints:
        return self.form if positions is None else self.form.take(positions, mode="clip")


def read_tokens(shard: Path, language: Language) -> Tokens:
    tokens = _split(shard)
    tokens.opens_sentence[_after_sentence_ends(tokens, language)] = True
    positions, spellings = ordinary_spellings(tokens, language)
    forms, numbers = _numbered(pl.concat([tokens.forms, spellings]))
    tokens.form[positions] = numbers[len(tokens.forms) :]
    return replace(tokens, forms=forms)


def _split(shard: Path) -> Tokens:
    lines = pl.Series(shard.read_bytes().decode().split("\n")[:-1])
    fields = lines.str.splitn("\t", 2).struct.rename_fields(["line", "text"]).struct.unnest()
    pieces = fields["text"].str.extract_all(TOKEN)
    paragraph = np.repeat(np.arange(len(lines), dtype=np.int32), pieces.list.len().to_numpy())
    # Before each paragraph stand its line number, a tab and the previous paragraph's line break.
    margins = np.cumsum(fields["line"].str.len_bytes().to_numpy() + 2, dtype=np.int32) - 1
    spaced, piece = _numbered(pieces.explode())
    end = np.cumsum(spaced.str.len_bytes().to_numpy()[piece], dtype=np.int32) + margins[paragraph]
    bare = spaced.str.strip_chars_start(" ")
    start = end - bare.str.len_bytes().to_numpy().astype(np.int32)[piece]
    plain = bare.str.replace_many(RESPELLED).str.replace(f"^{NOTE_MARK}$", "")
    forms, form = _numbered(plain)

    lengths = fields["text"].str.len_bytes().to_numpy().astype(np.int32)
    bullet = fields["text"].str.extract(BULLET, 0).str.len_bytes().fill_null(0).to_numpy().astype(np.int32)
    text_starts = np.cumsum(lengths, dtype=np.int32) - lengths + margins + bullet
    kept = (plain != "").to_numpy()[piece] & (start >= text_starts[paragraph])
    paragraph = paragraph[kept]
    opens = np.diff(paragraph, prepend=-1) > 0
    line = fields["line"].cast(pl.Int32).to_numpy()[paragraph]
    return Tokens(
        forms, form[piece[kept]], start[kept], end[kept], line, opens.copy(), opens, opens & (bullet > 0)[paragraph]
    )


def _numbered(texts: pl.Series) -> tuple[pl.Series, Ints]:
    """The distinct texts in the order in which they come, and each text's place among them."""
    distinct = texts.unique(maintain_order=True)
    return distinct, texts.cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.int32)


def _after_sentence_ends(tokens: Tokens, language: Language) -> Ints:
    stops = np.flatnonzero(tokens.among(STOPS))
    closed = tokens.matches(r"""^["'”’)]$""", stops + 1) & ~following(tokens.spaced)[stops]
    after = np.minimum(stops + 1 + closed, len(tokens) - 1)
    # "J. Smith" goes on, and "vitamin C. It" does not.
    initial = tokens.matches(r"^\p{Lu}$", stops - 1) & ~(
        tokens.among(language.closed_words, after) & tokens.matches("..", after)
    )
    shortened = initial | tokens.among(language.abbreviations, stops - 1)
    return after[~shortened & tokens.spaced[after] & tokens.matches(r"""^[\p{Lu}\p{N}"“‘¿¡]""", after)]
