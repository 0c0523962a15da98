"""A WN-LMF document as a stream of elements, so that no wordnet is ever in memory as XML.

`wn.lmf.load` refuses many ordinary files (a byte-order mark, a comment on line 2), so Genus parses the XML itself.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from extraction.errors import InputError
from extraction.files import open_bytes

Element = etree._Element

DC = "https://globalwordnet.github.io/schemas/dc/"
CHUNK_BYTES = 2**16
# Open English WordNet has 100 MB and two million tags.
MAX_DOCUMENT_BYTES = 2**30
MAX_TAGS = 12_000_000
MAX_ELEMENT_BYTES = 32 * 2**20
MAX_LEXICONS = 1000


class NotAWordnet(InputError):
    """The file is sound XML of some other kind."""


class Source(NamedTuple):
    """Where a lexicon is kept."""

    path: Path
    id: str
    version: str


def prolog(lmf_version: str) -> bytes:
    """The first two lines, as `wn` insists on them."""
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-{lmf_version}.dtd">\n'
    ).encode()


def read_batches(path: Path, name: str) -> Iterator[tuple[Element, list[Element]]]:
    """Each lexicon with its children, a batch at a time. A batch leaves the tree when the next is asked for.

    The file may be compressed. `name` is what its owner calls it.
    """
    options: dict[str, Any] = {"resolve_entities": "internal", "no_network": True}
    parser: Any = etree.XMLPullParser(("start", "end"), tag=("Lexicon", "LexiconExtension"), **options)
    current: Element | None = None
    size = waiting = tags = lexicons = 0
    with open_bytes(path, name) as file:
        try:
            while True:
                chunk = file.read(CHUNK_BYTES)
                size, waiting, tags = size + len(chunk), waiting + len(chunk), tags + chunk.count(b"<")
                if not size:
                    raise InputError(f"{name}: the file is empty.")
                _check_limits(name, size, waiting, tags, lexicons)
                parser.feed(chunk) if chunk else parser.close()
                finished: list[tuple[Element, list[Element]]] = []
                for event, lexicon in parser.read_events():
                    current = lexicon if event == "start" else None
                    if current is None:
                        lexicons += 1
                        finished.append((lexicon, lexicon[:]))
                # The parser may still be in the last child.
                if current is not None and len(current) > 1:
                    finished.append((current, list(current)[:-1]))
                for lexicon, children in finished:
                    yield lexicon, children
                    count, waiting = len(children), 0
                    children.clear()
                    del lexicon[:count]
                if not chunk:
                    break
        except etree.XMLSyntaxError as error:
            raise InputError(f"{name}: the XML is broken: {error.msg}. {_remedy(error.msg)}") from error
    if not lexicons:
        raise NotAWordnet(f"{name}: this XML has no Lexicon, so it is not a WN-LMF wordnet.")


def read_lexicon(source: Source) -> Iterator[tuple[Element, list[Element]]]:
    """The batches of one lexicon in a file that may have several."""
    wanted = None
    for lexicon, children in read_batches(source.path, f"{source.id}:{source.version}"):
        if wanted is None and (lexicon.get("id"), lexicon.get("version")) == (source.id, source.version):
            wanted = lexicon
        if lexicon is wanted:
            yield lexicon, children


def _check_limits(name: str, size: int, waiting: int, tags: int, lexicons: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(f"{name}: unpacked, it is larger than the limit of {MAX_DOCUMENT_BYTES // 2**20:,} MB.")
    if waiting > MAX_ELEMENT_BYTES:
        raise InputError(f"{name}: it runs for over {MAX_ELEMENT_BYTES // 2**20} MB without a new entry or synset.")
    if tags > MAX_TAGS:
        raise InputError(f"{name}: it has more than the limit of {MAX_TAGS:,} XML tags.")
    if lexicons > MAX_LEXICONS:
        raise InputError(f"{name}: it has more than the limit of {MAX_LEXICONS:,} lexicons.")


def _remedy(message: str) -> str:
    if "Entity" in message:
        return "Write the character itself. Genus reads no entity from another file."
    if "encoding" in message:
        return "Save it in the encoding that its first line names, or as UTF-8 if that names none."
    return "A wordnet must be a WN-LMF file."
