"""Reading the nouns of a WN-LMF file, and the ids of everything else."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from extraction.errors import InputError
from extraction.reading.paragraphs import clean
from extraction.wordnet.document import DC, Element, read_batches

UPWARD = {"hypernym": False, "instance_hypernym": True}
DOWNWARD = {"hyponym": False, "instance_hyponym": True}
# Before WN-LMF had `lexfile`, wordnets put the lexicographer file in dc:subject.
SUBJECTS = (f"{{{DC}}}subject", "{http://purl.org/dc/elements/1.1/}subject")
# A sense that an extension gives to an entry of its base comes after the entry's own.
LATE_RANK = 1000
# Open English WordNet has about a million.
MAX_RECORDS = 5_000_000


class SenseRecord(NamedTuple):
    #: Empty if the entry is in the lexicon that this one extends.
    lemma: str
    entry: str
    id: str
    synset: str
    rank: int


class SynsetRecord(NamedTuple):
    ili: str
    gloss: str
    members: list[str]
    lexfile: str


@dataclass(eq=False)
class Lexicon:
    path: Path
    source: str
    #: The file that was given: `path` itself, or the archive that it was in.
    package: Path
    id: str
    version: str
    label: str
    language: str
    license: str
    #: The id and version of the lexicon that this one is an extension of.
    extends: tuple[str, str] | None = None
    requires: list[tuple[str, str]] = field(default_factory=list)
    #: Of nouns only.
    senses: list[SenseRecord] = field(default_factory=list)
    synsets: dict[str, SynsetRecord] = field(default_factory=dict)
    #: (child, parent) to whether the child is an instance, for every part of speech.
    links: dict[tuple[str, str], bool] = field(default_factory=dict)
    #: Each element of the extended lexicon that this one names, with any definition that it gives it.
    external: dict[str, str] = field(default_factory=dict)
    ids: list[str] = field(default_factory=list)
    #: (an element, an id that it points to)
    references: list[tuple[str, str]] = field(default_factory=list)
    #: (line, what is missing there)
    gaps: list[tuple[int, str]] = field(default_factory=list)

    @property
    def specifier(self) -> str:
        return f"{self.id}:{self.version}"

    @property
    def records(self) -> int:
        """A measure of the memory that it takes."""
        return len(self.ids) + len(self.external) + len(self.references) + len(self.gaps)


def read_lexicons(path: Path, name: str) -> list[Lexicon]:
    """The lexicons in a file, which may be compressed. `name` is what its owner calls the file."""
    readers: dict[Element, _Reader] = {}
    for lexicon, children in read_batches(path, name):
        if lexicon not in readers:
            readers[lexicon] = _Reader(_read_header(lexicon, path, name))
        readers[lexicon].read(children)
        if sum(reader.lexicon.records for reader in readers.values()) > MAX_RECORDS:
            raise InputError(f"{name}: it has more than the limit of {MAX_RECORDS:,} ids and references.")
    return [reader.lexicon for reader in readers.values()]


def _read_header(element: Element, path: Path, name: str) -> Lexicon:
    if missing := [key for key in ("id", "version", "language") if not element.get(key)]:
        raise InputError(f"{name}: the {element.tag} near line {element.sourceline} has no {missing[0]}. Give it one.")
    own, version, language, label, licence = (
        element.get(key, "") for key in ("id", "version", "language", "label", "license")
    )
    return Lexicon(path, name, path, own, version, clean(label) or own, language, licence)


class _Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        # A synset need not state its part of speech. Then it has that of its words, which come first in the file.
        self._not_nouns: set[str] = set()

    def read(self, elements: list[Element]) -> None:
        for element in elements:
            tag = element.tag
            if tag in ("LexicalEntry", "ExternalLexicalEntry"):
                self._entry(element)
            elif tag in ("Synset", "ExternalSynset"):
                self._synset(element)
            elif tag in ("Requires", "Extends"):
                other = element.get("ref") or element.get("id", ""), element.get("version", "")
                if tag == "Extends":
                    self.lexicon.extends = other
                else:
                    self.lexicon.requires.append(other)

    def _required(self, element: Element, attribute: str) -> str:
        if not (value := element.get(attribute, "")):
            self.lexicon.gaps.append((element.sourceline or 0, f"{element.tag} has no {attribute}"))  # type: ignore[arg-type]
        return value

    def _declare(self, element: Element) -> str:
        if own := self._required(element, "id"):
            if element.tag.startswith("External"):
                self.lexicon.external[own] = ""
            else:
                self.lexicon.ids.append(own)
        return own

    def _point(self, source: str, element: Element, attribute: str) -> str:
        if target := self._required(element, attribute):
            self.lexicon.references.append((source, target))
        return target

    def _entry(self, element: Element) -> None:
        entry, lemma, position = self._declare(element), "", 0
        noun = external = element.tag != "LexicalEntry"
        for child in element:
            tag = child.tag
            if tag == "Lemma" and self._required(child, "partOfSpeech") == "n":
                noun = bool(lemma := clean(self._required(child, "writtenForm")))
            elif tag in ("Sense", "ExternalSense"):
                sense = self._declare(child)
                for relation in child.iterchildren("SenseRelation") if len(child) else ():
                    self._point(sense, relation, "target")
                if tag == "Sense" and (synset := self._point(sense, child, "synset")):
                    position += 1
                    if noun:
                        number = child.get("n", "")
                        rank = int(number) if number.isdecimal() and len(number) < 10 else position
                        self.lexicon.senses.append(
                            SenseRecord(lemma, entry, sense, synset, rank + LATE_RANK * external)
                        )
                    else:
                        self._not_nouns.add(synset)

    def _synset(self, element: Element) -> None:
        lexicon, synset, gloss = self.lexicon, self._declare(element), ""
        if not synset:
            return
        for child in element:
            tag = child.tag
            if tag == "SynsetRelation" and (target := self._point(synset, child, "target")):
                kind = child.get("relType")
                if kind in UPWARD:
                    lexicon.links[synset, target] = UPWARD[kind]
                elif kind in DOWNWARD:
                    lexicon.links.setdefault((target, synset), DOWNWARD[kind])
            elif tag == "Definition" and not gloss:
                gloss = clean("".join(child.itertext()) if len(child) else child.text or "")  # type: ignore[arg-type]
        part_of_speech = element.get("partOfSpeech")
        if element.tag != "Synset":
            lexicon.external[synset] = gloss
        elif part_of_speech == "n" or (not part_of_speech and synset not in self._not_nouns):
            ili, members = element.get("ili", ""), element.get("members", "").split()
            subjects = (subject for key in SUBJECTS if (subject := element.get(key, "")).startswith("noun."))
            lexfile = element.get("lexfile") or next(subjects, "")
            lexicon.synsets.setdefault(synset, SynsetRecord("" if ili == "in" else ili, gloss, members, lexfile))
