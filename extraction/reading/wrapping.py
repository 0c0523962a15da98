"""Putting hard-wrapped lines, and words that were split across them, together again."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from extraction.reading.characters import NOTE_MARK

# Text that an editor or a mail program wrapped has lines of about this length.
WIDTHS = range(25, 161)
MAX_JOINED_LINES = 1_000
SOFT_HYPHEN = "\xad"
BULLET = re.compile(r"(?:[-*+•◦▪‣]|\d{1,2}[.)])\s")
# The start of a glossary's entry, or of a lettered item.
_ENTRY = re.compile(r"[\w'’()/+#-]+(?: [\w'’()/+#-]+){0,4}(?: \([\w. ]+\))?(?::| [-–—]) |\(?(?:[a-z]|[ivx]{2,4})\) ")
_STOP = re.compile(rf"""[.!?。]["'”’»)\]]*{NOTE_MARK}?$""")
_ABBREVIATION = re.compile(r"\b(?:[A-Z][a-z]{0,2}|[a-z]\.[a-z])\.$")
_WORD = re.compile(r"\w+")
_COMPOUND = re.compile(r"\b(?=(\w+-\w+))")
_BROKEN = re.compile(r"\b(\w+)[-‐]$")
# As in "pre- and post-war".
_AFTER_HANGING_HYPHEN = {"and", "or", "to", "en", "of", "und", "oder", "y", "o", "et", "ou", "och", "og"}


def ends_sentence(line: str) -> bool:
    return bool(_STOP.search(line[-8:])) and not _ABBREVIATION.search(line[-8:])


def are_entries(first: str, later: str) -> bool:
    """Whether a paragraph's first line and a later one each start an entry, however they were wrapped."""
    return bool(_ENTRY.match(first) and _ENTRY.match(later))


class Joiner:
    """Joins lines. Whether "mono-" and "saccharide" keep their hyphen is judged by the rest of the text."""

    def __init__(self, lines: Sequence[str], *, typeset: bool = False) -> None:
        self._lines = lines
        self._typeset = typeset

    def join(self, lines: Sequence[str]) -> str:
        return "".join(self._ending(line, following) for line, following in pairwise(lines)) + lines[-1]

    def _ending(self, line: str, following: str) -> str:
        if line.endswith(SOFT_HYPHEN) or (line.endswith("—") and not line.endswith(" —")):
            return line
        if not (halves := _halves(line, following)):
            return line + " "
        first, second = halves
        if f"{first}-{second}" in self._words:
            return line
        if first + second in self._words:
            return line[:-1]
        if second in _AFTER_HANGING_HYPHEN:
            return line + " "
        is_compound = "-" in line[:-1].rpartition(" ")[2] or not (following[0].islower() and line[-2].islower())
        return line if is_compound or not self._is_one_word(first, second) else line[:-1]

    def _is_one_word(self, first: str, second: str) -> bool:
        """For a word that stands nowhere else in the text."""
        standing_alone = sum(len(half) > 2 and self._words[half] > self._halves[half] for half in (first, second))
        if self._splits_words:
            return standing_alone < 2
        # Nothing shows that this text splits words. A few breaks are too few to tell.
        return self._typeset and len(self._breaks) < 5 and not standing_alone

    @cached_property
    def _splits_words(self) -> bool:
        """Whether more of the broken words stand elsewhere without a hyphen than with one."""
        return sum((a + b in self._words) - (f"{a}-{b}" in self._words) for a, b in self._breaks) > 0

    @cached_property
    def _words(self) -> Counter[str]:
        text = "\n".join(self._lines).lower().replace("‐", "-")
        return Counter(_WORD.findall(text) + _COMPOUND.findall(text))

    @cached_property
    def _breaks(self) -> list[tuple[str, str]]:
        return [halves for pair in pairwise(self._lines) if (halves := _halves(*pair))]

    @cached_property
    def _halves(self) -> Counter[str]:
        return Counter(half for halves in self._breaks for half in halves)


def _halves(line: str, following: str) -> tuple[str, str] | None:
    if line.endswith(("-", "‐")) and (first := _BROKEN.search(line[-60:])) and (second := _WORD.match(following)):
        return first[1].lower(), second[0].lower()
    return None


class _Layout:
    """How a stretch of plain text is broken into lines."""

    def __init__(self, lines: Sequence[str]) -> None:
        filled = [line for line in lines if line]
        lengths = sorted(
            len(line) for line, following in pairwise(lines) if len(line) in WIDTHS and _runs_on(line, following)
        )
        width = lengths[len(lengths) * 9 // 10] if lengths else 0
        even = bool(lengths) and lengths[len(lengths) // 4] > 0.75 * width
        self.width = width if even and 10 * len(lengths) >= len(filled) else 0
        self.spaced = any(not line and following for line, following in pairwise(lines))
        # Where nothing is punctuated, as in a list or a lower-cased corpus, a small letter continues nothing.
        self.punctuated = bool(lengths) and 20 * sum(map(ends_sentence, filled[:500])) >= len(filled[:500])

    def continues(self, line: str, following: str, indented: bool) -> bool:
        if line.endswith(SOFT_HYPHEN) or ((self.width or self.punctuated) and _runs_on(line, following)):
            return True
        if not self.width or max(len(line), len(following)) >= WIDTHS.stop:
            return False
        is_full = len(line) + 1 + len(following.partition(" ")[0]) > 0.85 * self.width
        if BULLET.match(following) and (line.endswith(":") or ends_sentence(line) or not following[0].isdigit()):
            return False
        return is_full and (not ends_sentence(line) or following[0].islower() or (self.spaced and not indented))


def _runs_on(line: str, following: str) -> bool:
    fits = len(line) in WIDTHS and len(following) < WIDTHS.stop
    return fits and following[:1].islower() and not (line.endswith(":") or ends_sentence(line))


def unwrap(stretches: Iterable[Sequence[str]]) -> Iterator[tuple[int, str]]:
    """Each paragraph with the number of its first line. A line that continues no other starts a paragraph."""
    first = count = margin = 0
    held: list[str] = []
    for stretch in stretches:
        if not any(stretch) and not held:
            count += len(stretch)
            continue
        lines = [line.strip() for line in stretch]
        layout, joiner = _Layout(lines), Joiner(lines)
        for number, (raw, line) in enumerate(zip(stretch, lines, strict=True), count + 1):
            if len(line) >= WIDTHS.stop and line[-1] != SOFT_HYPHEN and not held:
                yield number, line
                continue
            indent = raw.find(line[:1])
            if held and not (
                line
                and len(held) < MAX_JOINED_LINES
                and layout.continues(held[-1], line, indent > margin)
                and not are_entries(held[0], line)
            ):
                yield first, held[0] if len(held) == 1 else joiner.join(held)
                held = []
            if line:
                first, margin = first if held else number, indent
                held.append(line)
        count += len(stretch)
    if held:
        yield first, joiner.join(held)
