"""Writing accepted relations as WN-LMF: an extension, a merged wordnet or, if there is no base, a whole lexicon."""

import unicodedata
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from lxml import etree

from extraction.errors import InputError
from extraction.reading.paragraphs import clean
from extraction.wordnet.additions import MINTED, Addition, Relation
from extraction.wordnet.document import DC, Element, Source, prolog
from extraction.wordnet.growth import Growth, Header, NewSense, serial
from extraction.wordnet.splicing import combine, load_extension, write_spliced

RELATION_TYPES = {
    Relation.HYPERNYM.value: ("hypernym", "hyponym"),
    Relation.INSTANCE.value: ("instance_hypernym", "instance_hyponym"),
}


def write_extension(path: Path, header: Header, growth: Growth, bases: Sequence[Source]) -> Element:
    """`bases` are the base and its extensions, or none. Returns what the additions alone came to.

    In `wn` an extension can name only the elements of the one lexicon that it extends, so this one takes in the others.
    """
    if not growth.senses and not bases:
        raise InputError("There is nothing to export yet: a lexicon needs at least one accepted relation.")
    added, carried = _Builder(header.id, growth).build(), list(map(load_extension, bases[1:]))
    root = etree.Element("LexicalResource", nsmap={"dc": DC})
    # `wn.add` scans the header with a regular expression, which would take this for an attribute.
    attributes = {key: clean(value).replace("='", "=’") for key, value in vars(header).items() if value}
    lexicon = etree.SubElement(root, "LexiconExtension" if bases else "Lexicon", attributes)
    lexicon.set(f"{{{DC}}}description", "Relations proposed by Genus and accepted by editors")
    if carried:
        credits = (f"{each.get('id')}:{each.get('version')} ({each.get('license')})" for each in carried)
        lexicon.set(f"{{{DC}}}source", f"Includes {', '.join(credits)}")
    if bases:
        etree.SubElement(lexicon, "Extends", ref=bases[0].id, version=bases[0].version)
    lexicon.extend(combine([*carried, added]))
    etree.indent(root)
    path.write_bytes(prolog("1.4") + etree.tostring(root, encoding="utf-8") + b"\n")
    return added


def write_merged(path: Path, header: Header, growth: Growth, bases: Sequence[Source]) -> Element:
    """The base's own XML with a new version, and with its extensions and the additions spliced in."""
    if not bases:
        return write_extension(path, header, growth, bases)
    # Ids start with the id of the lexicon that they are in.
    added = _Builder(f"{bases[0].id}-{header.id}", growth).build()
    write_spliced(path, bases[0], combine([*map(load_extension, bases[1:]), added]), header.version)
    return added


def escape(lemma: str) -> str:
    """A part of an XML id. Different lemmas give different parts, and dots come only in pairs."""

    def escaped(character: str) -> str:
        if character == " ":
            return "_"
        if character.isascii():
            plain = character.isalnum() or character == "-"
        else:
            plain = "À" <= character < "\u2000" or "\u3040" <= character <= "\ud7ff"
            plain &= unicodedata.category(character)[0] == "L"
        return character if plain else f".{ord(character):x}."

    return "".join(map(escaped, lemma))


class _Builder:
    def __init__(self, prefix: str, growth: Growth) -> None:
        self._prefix = prefix
        self._growth = growth
        self._index = growth.index
        self._entries: dict[str, Element] = {}
        self._synsets: dict[str, Element] = {}

    def build(self) -> Element:
        for sense in self._growth.senses:
            self._sense(sense)
        for (child_id, parent_id), addition in self._growth.links.items():
            child, parent = self._synset(child_id), self._synset(parent_id)
            up, down = RELATION_TYPES[addition.relation]
            for source, kind, target in ((child, up, parent), (parent, down, child)):
                attributes = {"relType": kind, "target": target.get("id", ""), **_provenance(addition)}
                etree.SubElement(source, "SynsetRelation", attributes)
        for synset_id in self._growth.minted:
            description, synset = self._growth.description(synset_id), self._synset(synset_id)
            if definition := clean(description.definition):
                synset.insert(0, element := etree.Element("Definition"))
                element.text = definition
            if example := clean(description.example):
                etree.SubElement(synset, "Example").text = example
        extension = etree.Element("LexiconExtension", nsmap={"dc": DC})
        extension.extend([*self._entries.values(), *self._synsets.values()])
        return extension

    def _free(self, wanted: str) -> str:
        """Our ids differ from one another by their shape. This keeps them apart from the wordnet's too."""
        options = (wanted + (f".{number}" if number > 1 else "") for number in count(1))
        return next(option for option in options if not self._index.has_id(option))

    def _synset(self, synset_id: str) -> Element:
        if synset_id not in self._synsets:
            known = self._index.synset(synset_id)
            if synset_id.startswith(MINTED) or (known and not known.local):
                # A synset that only a lender has becomes a local one with the same ILI.
                own = self._free(f"{self._prefix}-s.{serial(synset_id)}-n")
                element = etree.Element("Synset", id=own, ili=known.ili if known else "", partOfSpeech="n")
                if synset_id not in self._growth.lemmas:
                    element.set("lexicalized", "false")
            else:
                element = etree.Element("ExternalSynset", id=synset_id)
            self._synsets[synset_id] = element
        return self._synsets[synset_id]

    def _sense(self, sense: NewSense) -> None:
        lemma, known = sense.lemma, self._index.senses(sense.lemma)
        stem = f"{self._prefix}-{escape(lemma)}-n"
        if lemma not in self._entries:
            if own := [each.entry for each in known if each.lemma == lemma]:
                self._entries[lemma] = etree.Element("ExternalLexicalEntry", id=own[0])
            else:
                self._entries[lemma] = etree.Element("LexicalEntry", id=self._free(stem))
                etree.SubElement(self._entries[lemma], "Lemma", writtenForm=clean(lemma), partOfSpeech="n")
        entry = self._entries[lemma]
        attributes = {
            "id": self._free(f"{stem}.{serial(sense.synset)}"),
            "synset": self._synset(sense.synset).get("id", ""),
            # Without it, a new sense would sort ahead of the word's older ones.
            "n": str(len(known) + len(entry.findall("Sense")) + 1),
        }
        etree.SubElement(entry, "Sense", attributes | _provenance(sense.cause))


def _provenance(addition: Addition) -> dict[str, str]:
    texts = {"contributor": addition.editor, "date": addition.date, "source": addition.source}
    score = f"{1 if addition.probability is None else addition.probability:.3f}"
    return {f"{{{DC}}}{key}": clean(text) for key, text in texts.items() if text} | {"confidenceScore": score}
