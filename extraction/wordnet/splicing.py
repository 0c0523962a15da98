"""Merging extensions into their base. It works on the XML itself, so whatever Genus doesn't understand survives."""

import re
import shutil
import tempfile
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

from lxml import etree

from extraction.wordnet.document import DC, Element, Source, prolog, read_lexicon

#: One order of elements that satisfies the DTD in every parent.
ORDER = [
    *("Requires", "LexicalEntry", "Synset", "Lemma", "Form", "Pronunciation", "Tag", "Sense", "Definition"),
    *("ILIDefinition", "SynsetRelation", "SenseRelation", "Example", "Count", "SyntacticBehaviour"),
]
PLACES = {prefix + tag: place for place, tag in enumerate(ORDER) for prefix in ("", "External")}
ATTRIBUTES_SINCE = {"n": "1.4", "index": "1.4", "members": "1.1", "lexfile": "1.1"}
DC_OF_LMF_1_0 = "http://purl.org/dc/elements/1.1/"
# lxml declares the prefix on each element that it writes alone, and the DTD allows that only on the root.
DC_DECLARATION = re.compile(rb'(<\w+(?: xmlns:\w+="[^"]*")*?) xmlns:dc="[^"]*"')


def load_extension(source: Source) -> Element:
    """An extension's header, with its entries, synsets and frames."""
    extension = etree.Element("LexiconExtension", nsmap={"dc": DC})
    for lexicon, children in read_lexicon(source):
        extension.attrib.update(lexicon.attrib)
        extension.extend(deepcopy(child) for child in children if PLACES.get(child.tag))
    return extension


def combine(extensions: Sequence[Element]) -> list[Element]:
    """The content of one extension that says what these say. Each may name the elements of those before it."""
    elements: list[Element] = []
    by_id: dict[str | None, Element] = {}
    for extension in extensions:
        for element in deepcopy(extension):
            if _is_external(element) and element.get("id") in by_id:
                _graft(by_id[element.get("id")], element)
            else:
                by_id[element.get("id")] = element
                elements.append(element)
    return sorted(elements, key=lambda element: PLACES[element.tag])


def spliced(base: Source, extension: Sequence[Element]) -> Iterator[tuple[Element, list[Element]]]:
    """The base lexicon's batches, as `read_batches` gives them, with the extension's content in its places."""
    grafts = {element.get("id"): element for element in extension if _is_external(element)}
    waiting = [element for element in reversed(extension) if not _is_external(element)]
    members = _new_members(extension)
    entries: set[str | None] = set()
    lexicon = None
    for lexicon, children in read_lexicon(base):
        batch = []
        for child in children:
            while waiting and PLACES[waiting[-1].tag] < PLACES.get(child.tag, 0):
                batch.append(waiting.pop())
            own = child.get("id")
            if own in grafts:
                _graft(child, grafts.pop(own))
            if child.tag == "LexicalEntry":
                entries.add(own)
            elif own in members:
                _admit(child, members.pop(own), entries)
            batch.append(child)
        yield lexicon, batch
    if lexicon is not None:
        yield lexicon, waiting[::-1]


def write_spliced(path: Path, base: Source, extension: Sequence[Element], version: str) -> None:
    """The file is in the base's version of WN-LMF, and has the base's lexicon alone."""
    lexicon, first_children = next(read_lexicon(base))
    lmf_version = _lmf_version(lexicon, first_children)
    adapted = [_adapted(element, lmf_version, lexicon.nsmap.get("dc", DC)) for element in extension]
    with tempfile.TemporaryFile(dir=path.parent) as body, path.open("wb") as file:
        for lexicon, batch in spliced(base, adapted):  # noqa: B007
            xml = b"".join(etree.tostring(element, encoding="utf-8") for element in batch)
            body.write(DC_DECLARATION.sub(rb"\1", xml))
        lexicon.set("version", version)
        before, after = _frame(lexicon)
        file.write(prolog(lmf_version) + before)
        body.seek(0)
        shutil.copyfileobj(body, file)
        file.write(after)


def _adapted(element: Element, lmf_version: str, dc: str) -> Element:
    """A copy for a file in that version of WN-LMF, with that namespace for Dublin Core."""
    declaration = f" xmlns:dc={quoteattr(dc)}".encode()
    copy = etree.fromstring(DC_DECLARATION.sub(lambda match: match[1] + declaration, etree.tostring(element)))
    etree.strip_attributes(copy, *(name for name, since in ATTRIBUTES_SINCE.items() if lmf_version < since))
    etree.indent(copy, level=2)
    copy.tail = "\n    "
    return copy


def _is_external(element: Element) -> bool:
    return str(element.tag).startswith("External")


def _graft(element: Element, external: Element) -> None:
    """Move what an External element adds into the element that it stands for."""
    for child in list(external):
        if (place := PLACES.get(child.tag)) is None:
            continue
        if _is_external(child):
            same = (own for own in element if PLACES.get(own.tag) == place and own.get("id") == child.get("id"))
            if (counterpart := next(same, None)) is not None:
                _graft(counterpart, child)
                continue
            if not _is_external(element):
                continue
        earlier = (own for own in element.iterchildren(reversed=True) if PLACES.get(own.tag, len(ORDER)) <= place)
        if (previous := next(earlier, None)) is None:
            child.tail = element.text
            element.insert(0, child)
        else:
            child.tail, previous.tail = previous.tail, element.text
            previous.addnext(child)


def _new_members(extension: Sequence[Element]) -> dict[str | None, list[tuple[str, str]]]:
    """The (entry, sense) pairs that join each synset."""
    members = defaultdict(list)
    for entry in extension:
        for sense in entry.iterchildren("Sense"):
            members[sense.get("synset")].append((entry.get("id", ""), sense.get("id", "")))
    return members


def _admit(synset: Element, joining: Sequence[tuple[str, str]], entries: set[str | None]) -> None:
    """Keep a synset's own account of its words true. Some wordnets list entries as members, and some list senses."""
    if synset.get("lexicalized") == "false":
        del synset.attrib["lexicalized"]
    if listed := synset.get("members", "").split():
        added = [entry if listed[0] in entries else sense for entry, sense in joining]
        synset.set("members", " ".join(listed + added))


def _lmf_version(lexicon: Element, first_children: Sequence[Element]) -> str:
    tree: Any = lexicon.getroottree()
    if stated := re.search(r"-(1\.[0-4])\.dtd", tree.docinfo.system_url or ""):
        return stated[1]
    if tree.getroot().nsmap.get("dc") == DC_OF_LMF_1_0:
        return "1.0"
    return "1.3" if any(child.tag == "Requires" and child.get("id") for child in first_children) else "1.4"


def _frame(lexicon: Element) -> tuple[bytes, bytes]:
    """What stands before and after the children of a lexicon that has been read to its end, comments included."""
    root = lexicon.getroottree().getroot()
    for other in list(root.iterchildren("Lexicon", "LexiconExtension")):
        if other is not lexicon:
            root.remove(other)
    if "dc" not in root.nsmap:
        etree.cleanup_namespaces(root, top_nsmap={"dc": DC}, keep_ns_prefixes=["dc"])
    marker = uuid.uuid4().hex
    lexicon.text = (lexicon.text or "") + marker
    nodes = [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]
    before, after = b"".join(etree.tostring(node, encoding="utf-8") + b"\n" for node in nodes).split(marker.encode())
    return before, after
