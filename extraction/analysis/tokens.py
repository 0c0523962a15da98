"""Splitting a shard into tokens and sentences, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import polars as pl

from extraction.analysis.capitals import ordinary_spellings
from extraction.analysis.language import Language
from extraction.arrays import Flags, Ints, distinct_rows, flags_at, following, spread
from extraction.reading.characters import MARKS, NOTE_MARK, RESPELLED

_LETTER = rf"[\p{{L}}\p{{N}}\p{{M}}{MARKS}--⁰¹²³⁴-⁹]"
_HYPHEN = "[-‐‑]"
#: The Latin word for a species, and that with the initial of its genus: "E. coli", but not "Plan B. then".
EPITHET = r"[a-z]{3,}(?:[aiox]|ae|[aiou]s|um|[ae]ns|[ai]le|ense|[oi]ides|genes|olor)"
SPECIES = rf"[A-Z]\. {EPITHET}"
# It is the only token with a space in it. Until the text is split, that space is a tie.
_SPECIES_IN_TEXT, _TIE = rf"""((?:^|[ (\["“‘])[A-Z]\.) ({EPITHET}(?-u:\b))""", "\x01"
_KINDS = (
    r"(?:\p{L}\.){2,}",  # e.g., U.S.
    rf"[A-Z]\.{_TIE}[a-z]+",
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
TOKEN = "|".join(_KINDS)
# On ASCII text this finds the same tokens, and is many times quicker to set up.
_ASCII_TOKEN = TOKEN.replace(r"\p{L}", "[A-Za-z]").replace(r"\p{N}\p{M}", "0-9")
# Up to this many words are found sooner by comparing than by looking up.
FEW_WORDS = 6
STOPS = [".", "!", "?"]
BULLET = r"^(?:[-–—*+•◦▪▫‣⁃·●○■□►▶➢✓\x{f0a7}\x{f0b7}]|\(?(?:[0-9]{1,2}|[a-z]|[ivx]{2,4})\)|(?:[0-9]{1,2}|[a-z])\.) "


class Numbered(NamedTuple):
    """Some texts: the distinct ones in the order in which they come, and each text's place among those."""

    distinct: pl.Series
    number: Ints


class Words(NamedTuple):
    """A number for each form in lower case, and each token's number."""

    numbers: dict[str, int]
    of_token: Ints

    @classmethod
    def of(cls, forms: pl.Series, form: Ints) -> Self:
        lower = forms.str.to_lowercase().to_list()
        numbers = dict(zip(lower, range(len(lower)), strict=True))
        return cls(numbers, np.fromiter(map(numbers.get, lower), np.int32, len(lower)).take(form))


@dataclass(frozen=True)
class Tokens:
    """Arrays with one item a token. `form` indexes `forms`; `start` and `end` are byte offsets in the shard.

    A form is spelled as in ordinary prose, so it may differ from the bytes: "ﬁsh" and a heading's "FISH" are "fish".
    """

    forms: pl.Series
    form: Ints
    words: Words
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

    def among(self, words: Sequence[str], at: Ints | None = None) -> Flags:
        """Whether each token, or each of those `at` some positions, is one of `words` in any letter case."""
        numbers, word = self.words
        wanted = [numbers[each] for each in words if each in numbers]
        word = word if at is None else word.take(at, mode="clip")
        if len(wanted) > FEW_WORDS:
            return flags_at(np.array(wanted), len(self.forms)).take(word)
        found = np.zeros(word.shape, dtype=bool)
        for number in wanted:
            found |= word == number
        return found

    def matches(self, pattern: str, at: Ints | None = None) -> Flags:
        """Whether a regular expression is found in each token, or in each of those `at` some positions."""
        form = self.form if at is None else self.form.take(at, mode="clip")
        if not len(form):
            return np.zeros(0, dtype=bool)
        # Each form is tried once, and only when it is asked about.
        verdicts = self._verdicts.setdefault(pattern, np.full(len(self.forms), -1, dtype=np.int8))
        untried = np.flatnonzero((verdicts < 0) & (at is None or flags_at(form, len(verdicts))))
        if len(untried):
            verdicts[untried] = self.forms.gather(untried).str.contains(pattern).to_numpy()
        return verdicts.take(form).view(bool)

    def find(self, wordings: list[str]) -> tuple[Ints, Ints]:
        """The starts and ends of wordings such as "and_so_on", in which * stands for any word."""
        split = [wording.split("_") for wording in wordings]
        possible = np.flatnonzero(self.among([wording[0] for wording in split]))
        starts, ends = [possible[:0]], [possible[:0]]
        for wording in split:
            found = possible
            for offset, word in enumerate(wording):
                found = found if word == "*" else found[self.among([word], found + offset)]
            starts.append(found)
            ends.append(np.minimum(found + len(wording), len(self)))
        return np.concatenate(starts), np.concatenate(ends)

    @cached_property
    def _verdicts(self) -> dict[str, Ints]:
        """For each regular expression and each form: 1 if it matches, 0 if not, and -1 until that is known."""
        return {}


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
    texts, paragraph, start, end = _pieces(fields["text"])
    plain = texts.distinct.str.replace_many(RESPELLED | {_TIE: " "}).str.replace(f"^{NOTE_MARK}$", "")
    forms, form = _numbered(plain)

    bullet = fields["text"].str.extract(BULLET, 0).str.len_bytes().fill_null(0).to_numpy().astype(np.int32)
    lengths = fields["text"].str.len_bytes().to_numpy().astype(np.int32) + 1
    text_starts = np.cumsum(lengths, dtype=np.int32) - lengths + bullet
    kept = (plain != "").to_numpy().take(texts.number) & (start >= text_starts.take(paragraph))
    paragraph = paragraph[kept]
    # Before each paragraph stand its line number and a tab.
    margin = np.cumsum(fields["line"].str.len_bytes().to_numpy() + 1, dtype=np.int32).take(paragraph)
    opens = np.diff(paragraph, prepend=-1) > 0
    form = form.take(texts.number[kept])
    return Tokens(
        forms=forms,
        form=form,
        words=Words.of(forms, form),
        start=start[kept] + margin,
        end=end[kept] + margin,
        line=fields["line"].cast(pl.Int32).to_numpy().take(paragraph),
        opens_sentence=opens.copy(),
        opens_paragraph=opens,
        bulleted=opens & (bullet > 0).take(paragraph),
    )


def _pieces(paragraphs: pl.Series) -> tuple[Numbered, Ints, Ints, Ints]:
    """Each match of `TOKEN`: its text, its paragraph, and its bytes if the paragraphs stood one to a line.

    The regular expression is slow, so it sees only the distinct stretches between spaces.
    """
    stretches = paragraphs.str.replace_all(_SPECIES_IN_TEXT, "${1}" + _TIE + "${2}").str.split(" ")
    distinct, stretch = _numbered(stretches.explode())
    is_ascii = distinct.str.len_bytes() == distinct.str.len_chars()
    pieces = distinct.set(is_ascii, None).str.extract_all(TOKEN).fill_null(distinct.str.extract_all(_ASCII_TOKEN))
    counts, texts = pieces.list.len().to_numpy().astype(np.int32), pieces.explode().drop_nulls()
    sizes, lengths = (each.str.len_bytes().to_numpy().astype(np.int32) for each in (distinct, texts))
    # The pieces of a stretch fill it, so each one's place in it follows from their lengths.
    within = np.cumsum(lengths, dtype=np.int32) - np.repeat(np.cumsum(sizes, dtype=np.int32) - sizes, counts)
    steps = sizes.take(stretch) + 1
    owner, place = spread(counts.take(stretch))
    piece = (np.cumsum(counts) - counts).take(stretch).take(owner) + place
    end = (np.cumsum(steps, dtype=np.int32) - steps).take(owner) + within.take(piece)
    paragraph = np.repeat(np.arange(len(paragraphs), dtype=np.int32), stretches.list.len().to_numpy()).take(owner)
    distinct, number = _numbered(texts)
    return Numbered(distinct, number.take(piece)), paragraph, end - lengths.take(piece), end


def _numbered(texts: pl.Series) -> Numbered:
    # Hashes of 64 bits are quicker to compare than texts, and a shard has far too few for two to clash.
    firsts, number = distinct_rows([texts.hash().to_numpy()])
    return Numbered(texts.gather(firsts), number)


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
