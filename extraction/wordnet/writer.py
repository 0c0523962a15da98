"""Writing accepted relations as WN-LMF: an extension of the base wordnet or, if there is none, a whole lexicon."""

import hashlib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from wn import lmf

from extraction.errors import InputError
from extraction.reading.paragraphs import clean
from extraction.wordnet.additions import MINTED, Addition, Relation
from extraction.wordnet.index import WordnetIndex

RELATION_TYPES = {
    Relation.HYPERNYM.value: ("hypernym", "hyponym"),
    Relation.INSTANCE.value: ("instance_hypernym", "instance_hyponym"),
}


@dataclass(frozen=True)
class Header:
    id: str
    version: str
    label: str
    language: str
    license: str
    email: str
    #: The base wordnet's id and version.
    extends: tuple[str, str] | None


def write_additions(path: Path, header: Header, index: WordnetIndex, additions: Sequence[Addition]) -> None:
    if not additions and not header.extends:
        raise InputError("There is nothing to export yet: a lexicon needs at least one accepted relation.")
    builder = _Builder(header.id, index)
    for addition in additions:
        builder.add(addition)
    lexicon: dict[str, Any] = {
        "id": header.id,
        "version": header.version,
        # `wn.add` scans the header with a regular expression that stops at ">".
        "label": clean(header.label).replace(">", "›"),
        "language": header.language,
        "license": header.license,
        "email": header.email,
        "meta": {"description": "Relations proposed by Genus and accepted by editors"},
        "entries": list(builder.entries.values()),
        "synsets": list(builder.synsets.values()),
    }
    if header.extends:
        lexicon["extends"] = dict(zip(("id", "version"), header.extends, strict=True))
    lmf.dump({"lmf_version": "1.4", "lexicons": [cast(lmf.Lexicon, lexicon)]}, path)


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
    def __init__(self, lexicon_id: str, index: WordnetIndex) -> None:
        self._id = lexicon_id
        self._index = index
        self.entries: dict[str, dict[str, Any]] = {}
        self.synsets: dict[str, dict[str, Any]] = {}

    def add(self, addition: Addition) -> None:
        provenance = {"contributor": addition.editor, "date": addition.date, "source": addition.source}
        meta = {key: clean(value) for key, value in provenance.items() if value}
        meta["confidenceScore"] = f"{1 if addition.probability is None else addition.probability:.3f}"
        if addition.target_synset.startswith(MINTED):
            self._sense(addition.target, addition.target_synset, meta)
        self._sense(addition.word, addition.word_synset, meta)
        if addition.relation != Relation.SYNONYM:
            up, down = RELATION_TYPES[addition.relation]
            child, parent = self._synset(addition.word_synset), self._synset(addition.target_synset)
            child["relations"].append({"relType": up, "target": parent["id"], "meta": meta})
            parent["relations"].append({"relType": down, "target": child["id"], "meta": meta})

    def _synset(self, synset_id: str) -> dict[str, Any]:
        if synset_id not in self.synsets:
            base = self._index.synset(synset_id)
            if base and base.local:
                self.synsets[synset_id] = {"id": synset_id, "external": True, "relations": []}
            else:
                # A synset that only a lender has becomes a local one with the same ILI.
                self.synsets[synset_id] = {
                    "id": f"{self._id}-s.{_short(synset_id)}-n",
                    "ili": base.ili if base else "",
                    "partOfSpeech": "n",
                    "lexicalized": False,
                    "relations": [],
                }
        return self.synsets[synset_id]

    def _sense(self, lemma: str, synset_id: str, meta: dict[str, str]) -> None:
        """Make the lemma a member of the synset, unless it is one."""
        synset = self._synset(synset_id)
        known = self._index.senses(lemma)
        members = synset.setdefault("words", set())
        if lemma.lower() in members or any(sense.synset == synset_id for sense in known):
            return
        members.add(lemma.lower())
        synset["lexicalized"] = True
        own = [sense for sense in known if sense.lemma == lemma]
        entry_id = f"{self._id}-{escape(lemma)}-n"
        new = {"id": entry_id, "lemma": {"writtenForm": lemma, "partOfSpeech": "n"}}
        entry = self.entries.setdefault(lemma, {"id": own[0].entry, "external": True} if own else new)
        senses = entry.setdefault("senses", [])
        number = len(own) + len(senses) + 1
        senses.append({"id": f"{entry_id}.{_short(synset_id)}", "synset": synset["id"], "n": number, "meta": meta})


def _short(synset_id: str) -> str:
    if synset_id.startswith(MINTED):
        return synset_id.removeprefix(MINTED)
    return hashlib.sha256(synset_id.encode()).hexdigest()[:12]
