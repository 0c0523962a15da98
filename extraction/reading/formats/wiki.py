"""MediaWiki dumps: the prose of each article's last revision."""

import re
from collections.abc import Collection, Iterator

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, Heading, HTMLEntity, Tag, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from extraction.reading.formats.xml import XmlReader
from extraction.reading.paragraphs import Document, Paragraph, clean
from extraction.reading.sources import Source

FIELDS = {"title", "ns", "text", "namespace"}
LEFT_OUT = {"ref", "references", "table", "gallery", "math", "chem", "timeline", "imagemap", "score", "pre"}
LEFT_OUT |= {"syntaxhighlight", "source", "graph", "mapframe", "templatedata", "includeonly"}
ITEMS = {"li", "dt", "dd"}
# Templates that only dress their last argument. All others need the wiki to expand them, and are left out.
WRAPPERS = {"lang", "nowrap", "nobr", "small", "em", "transl", "transliteration"}
FILE_OR_TRANSLATION = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*:|.*:.*\.(?i:jpe?g|png|gif|svg|tiff?|og[gv]|webm|pdf)$")
# Bold and italics are often left open, which the parser takes badly.
STYLE = re.compile(r"'{2,5}|__[A-Z]+__")
# What is left of "Paris ({{IPA|...}}; {{audio|...}})".
EMPTY_BRACKETS = re.compile(r" ?\([ ,;:]*\)|(?<=\()[ ,;:]+")


def read(source: Source) -> Iterator[Paragraph]:
    return _Dump(source, Document(source.label, "paragraph")).paragraphs()


class _Dump(XmlReader):
    def __init__(self, source: Source, document: Document) -> None:
        super().__init__(source, document)
        self._page: dict[str, str] = {}
        self._namespaces = {"file", "image", "category"}

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "redirect":
            self._page[name] = "yes"

    def text(self, text: str) -> None:
        if self.path[-1] in FIELDS:
            self.keep(text)

    def end(self, name: str) -> None:
        if name == "namespace":
            self._namespaces.add(self.take()[1].lower())
        elif name in FIELDS:
            self._page[name] = self.take()[1]
        elif name == "page":
            page, self._page = self._page, {}
            if page.get("ns", "0").strip() == "0" and "redirect" not in page:
                document = self.document.titled(page.get("title", ""))
                texts = _paragraphs(page.get("text", ""), self._namespaces - {""})
                self.found += [Paragraph(number, text, document) for number, text in enumerate(texts, 1)]


def _paragraphs(wikitext: str, namespaces: Collection[str]) -> list[str]:
    # A list item ends with its line, but a paragraph only at an empty one.
    wikitext = re.sub(r"(?m)^[*#:;].*", "\\g<0>\n", STYLE.sub("", wikitext))
    prose = "".join(_prose(mwparserfromhell.parse(wikitext, skip_style_tags=True), namespaces))
    return [text for block in re.split(r"\n\s*\n", prose) if (text := EMPTY_BRACKETS.sub("", clean(block)).strip())]


def _prose(code: Wikicode, namespaces: Collection[str]) -> Iterator[str]:
    for node in code.nodes:
        if isinstance(node, Text):
            yield node.value
        elif isinstance(node, HTMLEntity):
            yield node.normalize()
        elif isinstance(node, Heading):
            yield from ("\n\n", *_prose(node.title, namespaces), "\n\n")
        elif isinstance(node, Wikilink):
            title = str(node.title).strip()
            in_namespace = ":" in title and title.partition(":")[0].strip().lower() in namespaces
            if not in_namespace and not (FILE_OR_TRANSLATION.match(title) and ("." in title or not node.text)):
                yield from _prose(node.text or node.title, namespaces)
        elif isinstance(node, ExternalLink) and node.title:
            yield from _prose(node.title, namespaces)
        elif isinstance(node, Template):
            yield from _expanded(node, namespaces)
        elif isinstance(node, Tag) and (tag := str(node.tag).lower()) not in LEFT_OUT:
            yield "\n\n" if tag in ITEMS else " " * (tag == "br")
            if node.contents:
                yield from _prose(node.contents, namespaces)


def _expanded(template: Template, namespaces: Collection[str]) -> Iterator[str]:
    name = str(template.name).strip().lower()
    values = [parameter.value for parameter in template.params if not parameter.showkey]
    if name in WRAPPERS and values:
        yield from _prose(values[-1], namespaces)
    elif name in ("convert", "cvt"):
        yield " ".join("".join(_prose(value, namespaces)) for value in values[:2])
