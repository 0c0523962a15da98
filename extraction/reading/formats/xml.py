"""XML as a stream of events, in flat memory however large the file. No DTD and no external entity is ever fetched."""

from collections.abc import Iterator
from html.entities import html5
from xml.parsers import expat

from extraction.errors import InputError
from extraction.reading import limits
from extraction.reading.paragraphs import Document, Paragraph, check_length, clean
from extraction.reading.sources import Source

CHUNK_CHARACTERS = 65_536


class XmlReader:
    """A format says what `start`, `end` and `text` do, and puts each finished paragraph in `found`."""

    def __init__(self, source: Source, document: Document) -> None:
        self.source, self.document = source, document
        self.found: list[Paragraph] = []
        #: The names of the open elements, without prefixes.
        self.path: list[str] = []
        self._skipping_from = 0
        self._pieces: list[str] = []
        self._interrupted: list[tuple[int, list[str], int]] = []
        self._length = self._first_line = self._blank_lines = 0
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.SkippedEntityHandler = self._undeclared_entity
        parser.ExternalEntityRefHandler = self._external_entity

    def start(self, name: str, attributes: dict[str, str]) -> None: ...

    def end(self, name: str) -> None: ...

    def text(self, text: str) -> None:
        self.keep(text)

    def skip(self) -> None:
        """Hear no more of the element that has just started."""
        self._skipping_from = len(self.path)

    def keep(self, text: str) -> None:
        if not self._pieces:
            if text.isspace():
                return
            self._first_line = self._parser.CurrentLineNumber + self._blank_lines
        self._pieces.append(text)
        self._length += len(text)
        check_length(self._length, self.source.label, "paragraph")

    def take(self) -> tuple[int, str]:
        """The text that was kept since the last call, and its first line."""
        text, self._pieces, self._length = "".join(self._pieces), [], 0
        return self._first_line, text

    def interrupt(self) -> None:
        """Set the kept text aside until `resume`, as for a footnote in the middle of a sentence."""
        self._interrupted.append((self._first_line, self._pieces, self._length))
        self._pieces, self._length = [], 0

    def resume(self) -> None:
        self._first_line, self._pieces, self._length = self._interrupted.pop()

    def finish_paragraph(self, place: int = 0) -> None:
        line, text = self.take()
        if text:
            self.found.append(Paragraph(place or line, clean(text), self.document))

    def paragraphs(self) -> Iterator[Paragraph]:
        with self.source.text() as file:
            start = file.read(CHUNK_CHARACTERS)
            chunk = start.lstrip("\ufeff \t\n")
            self._blank_lines = start[: len(start) - len(chunk)].count("\n")
            while chunk:
                following = file.read(CHUNK_CHARACTERS)
                try:
                    self._parser.Parse(chunk, not following)
                except expat.ExpatError as error:
                    raise InputError(
                        f"{self.source.label}, line {error.lineno + self._blank_lines}: "
                        f"the XML can't be read ({expat.ErrorString(error.code)})."
                    ) from error
                yield from self.found
                self.found, chunk = [], following

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.path.append(name.rpartition(":")[2])
        if len(self.path) > limits.XML_DEPTH:
            raise InputError(f"{self.source.label}: its elements are nested more than {limits.XML_DEPTH:,} deep.")
        if not self._skipping_from:
            self.start(self.path[-1], attributes)

    def _end(self, _: str) -> None:
        name = self.path.pop()
        if not self._skipping_from:
            self.end(name)
        elif len(self.path) < self._skipping_from:
            self._skipping_from = 0

    def _text(self, text: str) -> None:
        if not self._skipping_from:
            self.text(text)

    def _undeclared_entity(self, name: str, is_parameter: bool) -> None:
        """Older TEI takes &eacute; and its like from a DTD."""
        if f"{name};" in html5:
            self._text(html5[f"{name};"])
        elif not is_parameter and not self._skipping_from:
            raise InputError(f"{self.source.label}: the entity &{name}; is not defined in the file. Replace it.")

    def _external_entity(self, context: str | None, base: str | None, system: str | None, public: str | None) -> int:
        raise InputError(f"{self.source.label}: an entity points to another file. Put its text in this one.")
