"""Plain text as numbered paragraphs."""

import re
import unicodedata
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from extraction.errors import InputError
from extraction.files import open_text

MAX_LINE_CHARACTERS = 50_000_000
# Text that an editor or a mail program wrapped has lines of about this length.
WRAPPED_WIDTHS = range(25, 133)
SENTENCE_END = re.compile(r"""[.!?]["'”’)\]]*$""")
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff]")


class Paragraph(NamedTuple):
    line: int
    text: str


def clean(text: str) -> str:
    """One spelling for text that looks the same: composed accents, single spaces, no control characters."""
    if text.isprintable() and "  " not in text:
        return unicodedata.normalize("NFC", text.strip())
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))


def read_paragraphs(path: Path, name: str) -> Generator[Paragraph, None, None]:
    """Yield each paragraph with the number of its first line. A file without words is refused."""
    has_words = False
    with open_text(path, name) as file:
        for paragraph in unwrap(_lines(file, name)):
            if any(map(str.isalpha, paragraph.text)):
                has_words = True
                yield paragraph
    if not has_words:
        raise InputError(f"{name}: the file is empty, or has no words in it.")


def unwrap(lines: Iterable[str]) -> Iterator[Paragraph]:
    """Join the lines of a sentence that was wrapped. Any other line is a paragraph."""
    first = 0
    held: list[str] = []
    for number, line in enumerate(lines, 1):
        if held and not _continues(held[-1], line):
            yield Paragraph(first, " ".join(held))
            held = []
        if line:
            first = first if held else number
            held.append(line)
    if held:
        yield Paragraph(first, " ".join(held))


def _continues(previous: str, line: str) -> bool:
    if len(previous) not in WRAPPED_WIDTHS or not 0 < len(line) < WRAPPED_WIDTHS.stop:
        return False
    # A short line before a capital is more likely a heading than half a sentence.
    return line[0].islower() or (len(previous) > 50 and not SENTENCE_END.search(previous))


def _lines(file: IO[str], name: str) -> Iterator[str]:
    while line := file.readline(MAX_LINE_CHARACTERS + 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"{name}: a line is longer than {MAX_LINE_CHARACTERS:,} characters. Add line breaks.")
        yield clean(line.rstrip("\n"))
