"""TEI XML: the running text, as its editor would have it read."""

import re
from collections.abc import Iterator

from extraction.reading.formats.xml import XmlReader
from extraction.reading.paragraphs import Document, Paragraph, clean
from extraction.reading.sources import Source

BLOCKS = {"p", "ab", "head", "item", "cell", "lg", "u", "sp", "def", "entry", "trailer", "label", "stage", "text"}
BLOCKS |= {"div", "body", "front", "back", "list", "table", "opener", "closer", "byline", "dateline", "sense"}
LEFT_OUT = {"teiHeader", "facsimile", "standOff", "fw", "del", "rdg", "listBibl", "formula", "speaker", "binaryObject"}
# A <choice> offers each of these beside its correction.
UNEDITED = {"sic", "abbr", "orig"}
# These interrupt a sentence, so they become paragraphs of their own.
ASIDES = {"note", "figure"}
BREAKS = {"lb", "pb", "cb"}
SPACED = {"l", "s"}
# Stands for a break inside a word. XML can't hold this character.
GLUE = "\0"
GLUED = re.compile(rf"[-‐¬]?\s*{GLUE}[\s{GLUE}]*")


def read(source: Source) -> Iterator[Paragraph]:
    return _Tei(source, Document(source.label)).paragraphs()


class _Tei(XmlReader):
    def __init__(self, source: Source, document: Document) -> None:
        super().__init__(source, document)
        self._after_word = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        is_pointer = name == "ref" and attributes.get("type") in ("bibr", "foot", "noteAnchor")
        if name in LEFT_OUT or is_pointer or (name in UNEDITED and "choice" in self.path[-2:]):
            self.skip()
        elif name in ASIDES:
            self.interrupt()
        elif name in BLOCKS:
            self.finish_paragraph()
        elif name in BREAKS:
            self.keep(GLUE if attributes.get("break") == "no" else " ")
        elif name in SPACED or (name == "w" and attributes.get("join") not in ("left", "both") and self._after_word):
            self.keep(" ")

    def end(self, name: str) -> None:
        self._after_word = name == "w"
        if name in BLOCKS or name in ASIDES:
            self.finish_paragraph()
        if name in ASIDES:
            self.resume()

    def text(self, text: str) -> None:
        if self.path[-1] not in ("choice", "app", "subst"):
            self.keep(text)

    def finish_paragraph(self, place: int = 0) -> None:
        line, text = self.take()
        if text:
            text = GLUED.sub("", re.sub(r"\s+", " ", text)) if GLUE in text else text
            self.found.append(Paragraph(line, clean(text), self.document))
