"""Reading the nouns of a WN-LMF file.

`wn.lmf.load` refuses many ordinary files (a byte-order mark, a comment on line 2), so this reads the XML itself.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from extraction.errors import InputError
from extraction.files import open_bytes
from extraction.reading.paragraphs import clean

UPWARD = {"hypernym": False, "instance_hypernym": True}
DOWNWARD = {"hyponym": False, "instance_hyponym": True}


class SenseRecord(NamedTuple):
    lemma: str
    entry: str
    id: str
    synset: str
    rank: int


class SynsetRecord(NamedTuple):
    ili: str
    gloss: str
    members: list[str]


@dataclass
class Lexicon:
    source: str
    id: str
    version: str
    label: str
    language: str
    license: str
    requires: list[str] = field(default_factory=list)
    senses: list[SenseRecord] = field(default_factory=list)
    synsets: dict[str, SynsetRecord] = field(default_factory=dict)
    # (child, parent) to whether the child is an instance
    links: dict[tuple[str, str], bool] = field(default_factory=dict)


def read_lexicons(path: Path, name: str) -> list[Lexicon]:
    """The lexicons in a file, which may be compressed. `name` is what its owner calls the file."""
    lexicons: list[Lexicon] = []
    readers = {"LexicalEntry": _read_entry, "Synset": _read_synset, "Requires": _read_requirement}
    with open_bytes(path, name) as file:
        elements = etree.iterparse(file, tag=[*readers, "Extends"], resolve_entities=False, no_network=True)
        current = None
        try:
            for _, element in elements:
                if element.tag == "Extends":
                    raise InputError(f"{name}: this is an extension of a wordnet. Give the wordnet that it extends.")
                parent = element.getparent()
                if parent is None or parent.tag != "Lexicon":
                    break
                if parent is not current:
                    current = parent
                    lexicons.append(_read_header(parent, name))
                readers[element.tag](element, lexicons[-1])
                element.clear()
        except etree.XMLSyntaxError as error:
            cause = f"the XML is broken: {error.msg}" if error.lineno else "the file is empty"
            raise InputError(f"{name}: {cause}. A wordnet must be a WN-LMF file.") from error
        except KeyError as error:
            raise InputError(
                f"{name}: an element near line {element.sourceline} lacks the attribute {error}."
            ) from error
    if not lexicons:
        raise InputError(f"{name}: this XML has no Lexicon with entries, so it is not a WN-LMF wordnet.")
    return lexicons


def _read_header(element: etree._Element, name: str) -> Lexicon:
    own, version, language = (str(element.attrib[key]) for key in ("id", "version", "language"))
    return Lexicon(name, own, version, element.get("label") or own, language, element.get("license", ""))


def _read_requirement(element: etree._Element, lexicon: Lexicon) -> None:
    lexicon.requires.append(f"{element.get('ref') or element.get('id')}:{element.get('version')}")


def _read_entry(element: etree._Element, lexicon: Lexicon) -> None:
    lemma = element.find("Lemma")
    if lemma is None or lemma.get("partOfSpeech") != "n":
        return
    form, entry = clean(str(lemma.attrib["writtenForm"])), str(element.attrib["id"])
    for position, sense in enumerate(element.iterchildren("Sense"), 1):
        number = sense.get("n", "")
        rank = int(number) if number.isdecimal() else position
        lexicon.senses.append(SenseRecord(form, entry, sense.get("id", ""), str(sense.attrib["synset"]), rank))


def _read_synset(element: etree._Element, lexicon: Lexicon) -> None:
    if element.get("partOfSpeech", "n") != "n":
        return
    synset, gloss = str(element.attrib["id"]), ""
    for child in element:
        kind = child.get("relType")
        if kind in UPWARD:
            lexicon.links[synset, str(child.attrib["target"])] = UPWARD[kind]
        elif kind in DOWNWARD:
            lexicon.links.setdefault((str(child.attrib["target"]), synset), DOWNWARD[kind])
        elif child.tag == "Definition" and not gloss:
            gloss = clean(child.text or "")
    ili = element.get("ili", "")
    lexicon.synsets[synset] = SynsetRecord("" if ili == "in" else ili, gloss, element.get("members", "").split())
