"""The lines of one page of a PDF. PDFium gives characters in the order of drawing, which is put right here."""

import re
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from extraction.reading.characters import LIGATURES, RAISED
from extraction.reading.paragraphs import clean
from extraction.reading.wrapping import SOFT_HYPHEN

# PDFium puts U+FFFE in the place of a hyphen and the line break after it.
LINE = re.compile("[^\\s\ufffe][^\r\n\ufffe]*\ufffe?")
PLAIN = str.maketrans({**LIGATURES, "\ufffe": "-"})
# The dots that lead to a page number in a table of contents.
LEADER = re.compile(r"(?:\. ?){8}")
NUMBERS = re.compile(r"[0-9]+(?:[,–-] ?[0-9]+)*")
LONE_LIGATURE = re.compile(r"(?<!\S)(?:f[fil]|ff[il]|[ﬀ-ﬆ])+(?!\S)")
VISIBLE = re.compile(r"\S")
# Characters that are less than this share of their height apart belong to one word.
TOUCHING = 0.12


class Line(NamedTuple):
    """Measures are in points, and `bottom` grows up the page."""

    page: int
    text: str
    left: float
    right: float
    bottom: float
    height: float


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def is_level_with(self, other: Box) -> bool:
        return abs(self.bottom - other.bottom) < 0.2 * other.height

    def leads_into(self, other: Box) -> bool:
        return abs(other.left - self.right) < TOUCHING * other.height

    def is_superscript_of(self, other: Box) -> bool:
        raised = 0.2 * other.height < self.bottom - other.bottom < 0.9 * other.height
        return raised and self.height < 0.9 * other.height and self.left > other.left


class Page:
    """A place is an index into PDFium's text. What is read at a place may change, but its box stays."""

    def __init__(self, characters: pdfium.PdfTextPage) -> None:
        self._characters = characters
        self._text: str = characters.get_text_range()
        self._read = list(self._text)
        self._raise_numbers()
        self._place_ligatures()

    def lines(self, number: int) -> list[Line]:
        places = np.repeat(np.arange(len(self._read)), list(map(len, self._read))).tolist()
        lines = []
        for match in LINE.finditer("".join(self._read)):
            found = match[0].rstrip()
            words = clean(found.translate(PLAIN)) + SOFT_HYPHEN * found.endswith(SOFT_HYPHEN)
            if words and not LEADER.search(words):
                # A note's mark says nothing of where its line stands.
                end = len(found.rstrip("".join(RAISED.values())) or found)
                boxes = [self._box(places[match.start() + n]) for n in (0, end // 2, end - 1, len(found) - 1)]
                bottom = median_low(box.bottom for box in boxes[:3])
                height = median_low(box.height for box in boxes[:3])
                lines.append(Line(number, words, boxes[0].left, boxes[-1].right, bottom, height))
        return lines

    def _raise_numbers(self) -> None:
        """Write small raised digits as superscripts, and undo the line breaks that PDFium puts around them."""
        for match in NUMBERS.finditer(self._text):
            if (before := self._visible_before(match.start())) is None:
                continue
            word = self._box(before)
            raised = [place for place in range(*match.span()) if self._box(place).is_superscript_of(word)]
            if not raised:
                continue
            for place in range(raised[0], raised[-1] + 1):
                self._read[place] = RAISED.get(self._text[place], self._text[place].strip())
            if raised[0] == match.start():
                self._fill(before, raised[0], "")
            after = VISIBLE.search(self._text, raised[-1] + 1)
            if after and (box := self._box(after.start())).is_level_with(word):
                self._fill(raised[-1], after.start(), "" if self._box(raised[-1]).leads_into(box) else " ")

    def _place_ligatures(self) -> None:
        """Some programs draw a line with holes in it, and its ligatures afterwards."""
        for match in LONE_LIGATURE.finditer(self._text):
            first, last = self._box(match.start()), self._box(match.end() - 1)
            level = [(place, box) for place, box in self._boxes.items() if box.is_level_with(first)]
            level = [(place, box) for place, box in level if place not in range(*match.span())]
            before = next((place for place, box in level if box.leads_into(first)), None)
            after = next((place for place, box in level if last.leads_into(box)), None)
            if after is not None:
                self._read[after] = match[0] + self._read[after]
                if before is not None and before == self._visible_before(after):
                    self._fill(before, after, "")
            elif before is not None:
                self._read[before] += match[0]
            else:
                continue
            self._fill(match.start() - 1, match.end(), "")

    def _fill(self, before: int, after: int, text: str) -> None:
        """Replace what stands between two places, if anything does."""
        for place in range(before + 1, after):
            self._read[place] = text if place == before + 1 else ""

    def _visible_before(self, place: int) -> int | None:
        return next((each for each in range(place - 1, -1, -1) if not self._text[each].isspace()), None)

    def _box(self, place: int) -> Box:
        index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(self._characters, self._offsets[place])
        return Box(*self._characters.get_charbox(max(index, 0), loose=True))

    @cached_property
    def _boxes(self) -> dict[int, Box]:
        return {match.start(): self._box(match.start()) for match in VISIBLE.finditer(self._text)}

    @cached_property
    def _offsets(self) -> list[int]:
        """PDFium counts in UTF-16."""
        codes = np.frombuffer(self._text.encode("utf-32-le", errors="surrogatepass"), np.uint32)
        units = 1 + (codes > 0xFFFF)
        return list(map(int, np.cumsum(units) - units))
