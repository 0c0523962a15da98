"""DOCX and ODT, with tracked changes accepted. Neither format has fixed pages, so paragraphs are counted."""

import re
import zipfile
from collections.abc import Iterator

from extraction.reading.archives import zip_member
from extraction.reading.characters import as_superscript
from extraction.reading.formats.xml import XmlReader
from extraction.reading.paragraphs import ITEM, Document, Paragraph
from extraction.reading.sources import Source


def read_docx(source: Source, archive: zipfile.ZipFile) -> Iterator[Paragraph]:
    for part, unit in [("document", "paragraph"), ("footnotes", "footnote"), ("endnotes", "endnote")]:
        for entry in archive.infolist():
            if re.fullmatch(rf"word/{part}\d*\.xml", entry.filename):
                inner = zip_member(source, archive, entry, source.label)
                yield from _Docx(inner, Document(source.label, unit)).paragraphs()


def read_odt(source: Source, archive: zipfile.ZipFile) -> Iterator[Paragraph]:
    inner = zip_member(source, archive, archive.getinfo("content.xml"), source.label)
    return _Odt(inner, Document(source.label, "paragraph")).paragraphs()


class _Office(XmlReader):
    """A paragraph may hold others, in a text box or a note."""

    PARAGRAPHS: set[str]
    LEFT_OUT: set[str]
    CHARACTERS: dict[str, str]
    _count = 0
    _bullet = ""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in self.LEFT_OUT:
            self.skip()
        elif name in self.PARAGRAPHS:
            self.interrupt()
        elif name in self.CHARACTERS:
            self.keep(self.CHARACTERS[name])

    def keep(self, text: str) -> None:
        if text.strip():
            text, self._bullet = self._bullet + text, ""
        super().keep(text)

    def end(self, name: str) -> None:
        if name in self.PARAGRAPHS:
            self._bullet = ""
            before = len(self.found)
            self.finish_paragraph(self._count + 1)
            self.resume()
            self._count += len(self.found) > before and self.document.unit == "paragraph"
        elif name == self.document.unit:
            self._count += 1


class _Docx(_Office):
    PARAGRAPHS = {"p"}
    # A Fallback repeats a text box for older programs, and "rt" is a pronunciation guide.
    LEFT_OUT = {"del", "moveFrom", "Fallback", "rt", "oMath"}
    CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
    _in_contents = _raised = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        # Each part of notes starts with the rules that are drawn above them.
        if name == self.document.unit and attributes.get("w:type", "normal") != "normal":
            self.skip()
        elif name == "pStyle" and re.match(r"(?i)(toc|contents) ?\d", attributes.get("w:val", "")):
            self._in_contents = True
        elif name == "numPr" or (name == "pStyle" and re.match("List(Bullet|Number)", attributes.get("w:val", ""))):
            self._bullet = ITEM
        elif name == "vertAlign":
            self._raised = attributes.get("w:val") == "superscript"
        else:
            self._raised &= name != "r"
            self._in_contents &= name != "p"
            super().start(name, attributes)

    def text(self, text: str) -> None:
        if self.path[-1] == "t" and not self._in_contents:
            self.keep(as_superscript(text) if self._raised else text)


class _Odt(_Office):
    PARAGRAPHS = {"p", "h"}
    LEFT_OUT = {"tracked-changes", "annotation", "table-of-content", "note-citation"}
    CHARACTERS = {"s": " ", "tab": " ", "line-break": " "}

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "p" and self.path[-2:-1] == ["list-item"]:
            self._bullet = ITEM
        super().start(name, attributes)
