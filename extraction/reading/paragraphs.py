"""Paragraphs, which every format is read into, and plain text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import IO, NamedTuple

from extraction.errors import InputError
from extraction.reading import limits

STRETCH_CHARACTERS = 1_000_000
# A terminal's colour codes, and characters that show as nothing.
INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)
MAX_TITLE_CHARACTERS = 120
#: Opens an item in a format that keeps its bullets out of the text.
ITEM = "• "


class Document(NamedTuple):
    name: str = ""
    #: What a paragraph's place counts: "line", "page", "row" or "paragraph".
    unit: str = "line"

    def titled(self, title: str) -> Document:
        """One of several texts in a file."""
        title = clean(title)[:MAX_TITLE_CHARACTERS].strip()
        return Document(f"{self.name}: {title}", self.unit) if title else self

    def cite(self, place: int) -> str:
        return f"{self.name}, {self.unit} {place}"


class Annotation(NamedTuple):
    #: A `WordClass` for each character of the text.
    classes: str
    #: The plural nouns with their lemmas.
    lemmas: tuple[tuple[str, str], ...]


class Paragraph(NamedTuple):
    place: int
    text: str
    document: Document = Document()
    annotation: Annotation | None = None
    #: If it runs on to other pages: where in the text each page's first sentence starts, and that page.
    turns: tuple[tuple[int, int], ...] = ()


def clean(text: str) -> str:
    """One spelling for text that looks the same: composed accents, single spaces, no control characters."""
    if text.isprintable() and "  " not in text:
        return unicodedata.normalize("NFC", text.strip())
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))


def stretches(file: IO[str], name: str) -> Iterator[list[str]]:
    """A file's lines, without their ends, many at a time."""
    while text := file.read(STRETCH_CHARACTERS):
        lines = (text + file.readline(limits.LINE_CHARACTERS + 1)).removesuffix("\n").split("\n")
        check_length(max(map(len, lines)), name, "line")
        yield lines


def lines_of(file: IO[str], name: str) -> Iterator[str]:
    return chain.from_iterable(stretches(file, name))


def check_length(length: int, name: str, what: str) -> None:
    if length > limits.LINE_CHARACTERS:
        raise InputError(f"{name}: a {what} is longer than {limits.LINE_CHARACTERS:,} characters. Break it up.")
