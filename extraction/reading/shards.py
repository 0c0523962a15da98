"""Shards: pieces of a corpus that are small enough to analyse in memory.

A shard is a UTF-8 file named after its checksum. Each of its lines is a number, a tab and a paragraph. Evidence points
into it by byte offset, so showing a sentence costs one seek. Files of the same name stand beside it:

.places   turns a number into a document and a place. Each line has the first number that it holds for, that
          number's place, the unit and the document's name. Up to the next line, places rise with the numbers.
.classes  if the corpus was annotated: a `WordClass` for each character of the shard.
.lemmas   if the corpus was annotated: on each line a plural noun and its lemma.
"""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from extraction.files import replacing
from extraction.reading.paragraphs import Document, Paragraph

SHARD_CHARACTERS = 4_000_000
PIECE_CHARACTERS = 5_000
# The longest run of whole sentences, or else of whole words, that fits in a piece.
PIECE = re.compile(rf".{{1,{PIECE_CHARACTERS}}}(?:$|(?<=[.!?]) )|.{{1,{PIECE_CHARACTERS}}} |.{{{PIECE_CHARACTERS}}}")
# Numbers never leap further than this, so that they fit in 32 bits however long the original is.
MAX_LEAP = 500


class Shard(NamedTuple):
    checksum: str
    words: int
    annotated: bool


def shard_path(folder: Path, checksum: str) -> Path:
    return folder / f"{checksum}.txt"


def cite(places: Path, number: int) -> str:
    """Where the paragraph with this number came from, in words."""
    lines = _lines_of(places)
    found = bisect_right(lines, number, lo=1, key=lambda line: int(line.partition(b"\t")[0])) - 1
    first, place, unit, name = lines[found].decode().split("\t", 3)
    return Document(name, unit).cite(int(place) + number - int(first))


@lru_cache(maxsize=256)
def _lines_of(places: Path) -> list[bytes]:
    """The file is named after its checksum, so it never changes."""
    return places.read_bytes().split(b"\n")[:-1]


def write_shards(paragraphs: Iterable[Paragraph], folder: Path) -> Iterator[Shard]:
    """Annotated text goes into shards of its own, since those need no tagger."""
    drafts = {False: _Unwritten(), True: _Unwritten()}
    for paragraph in paragraphs:
        annotated = paragraph.annotation is not None
        for place, start, end in _pieces(paragraph):
            drafts[annotated].add(paragraph, place, start, end)
            if drafts[annotated].size >= SHARD_CHARACTERS:
                yield drafts[annotated].write(folder)
                drafts[annotated] = _Unwritten()
    yield from (draft.write(folder) for draft in drafts.values() if draft.size)


def _pieces(paragraph: Paragraph) -> list[tuple[int, int, int]]:
    """The place, start and end of each part that gets a line: a paragraph is cut where a page turns, and if long."""
    length = len(paragraph.text)
    if length <= PIECE_CHARACTERS and not paragraph.turns:
        return [(paragraph.place, 0, length)]
    pages = pairwise([(0, paragraph.place), *paragraph.turns, (length, 0)])
    return [
        (place, *piece.span())
        for (start, place), (end, _) in pages
        for piece in PIECE.finditer(paragraph.text, start, end)
    ]


class _Unwritten:
    def __init__(self) -> None:
        self.size = 0
        self._lines: list[str] = []
        self._places: list[str] = []
        self._classes: list[str] = []
        self._lemmas: dict[str, str] = {}
        self._document: Document | None = None
        self._number = self._place = 0

    def add(self, paragraph: Paragraph, place: int, start: int, end: int) -> None:
        document, piece = paragraph.document, paragraph.text[start:end]
        if not (text := piece.strip()):
            return
        if document == self._document and 0 <= place - self._place <= MAX_LEAP:
            self._number += place - self._place
        else:
            self._number += 1
            self._places.append(f"{self._number}\t{place}\t{document.unit}\t{' '.join(document.name.split())}\n")
        self._document, self._place = document, place
        self._lines.append(f"{self._number}\t{text}\n")
        self.size += len(text)
        if paragraph.annotation:
            start += piece.index(text[0])
            self._classes.append(f"{self._number}\t{paragraph.annotation.classes[start : start + len(text)]}\n")
            self._lemmas.update(paragraph.annotation.lemmas)

    def write(self, folder: Path) -> Shard:
        parts = {".txt": self._lines, ".places": self._places}
        if self._classes:
            parts |= {
                ".classes": self._classes,
                ".lemmas": [f"{form}\t{lemma}\n" for form, lemma in self._lemmas.items()],
            }
        files = {suffix: "".join(lines).encode() for suffix, lines in parts.items()}
        checksum = hashlib.sha256(b"\0".join(files.values())).hexdigest()
        for suffix, data in files.items():
            with replacing(shard_path(folder, checksum).with_suffix(suffix)) as scratch:
                scratch.write_bytes(data)
        return Shard(checksum, files[".txt"].count(b" ") + len(self._lines), bool(self._classes))
