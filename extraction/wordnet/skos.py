"""The nouns of a wordnet, with its accepted relations, as a SKOS concept scheme in Turtle."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.graph import parents_by_child, reachable
from extraction.wordnet.growth import Growth, Header, serial

PREFIXES = {
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dct": "http://purl.org/dc/terms/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "iso-thes": "http://purl.org/iso25964/skos-thes#",
}
ILI = "http://globalwordnet.org/ili/"


def write_scheme(path: Path, header: Header, growth: Growth, lender_languages: Mapping[str, str]) -> None:
    """A lender's synset is there only if it stands above a local one. Its text is tagged with the lender's language."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"@prefix {prefix}: <{address}> .\n" for prefix, address in PREFIXES.items())
        for subject, statements in _Scheme(header, growth, lender_languages).resources():
            file.write(f"\n{subject} " + " ;\n    ".join(statements) + " .\n")


def _literal(text: str, language: str = "") -> str:
    # Every escape that JSON writes means the same in Turtle.
    return json.dumps(text, ensure_ascii=False) + (f"@{language}" if language else "")


class _Scheme:
    def __init__(self, header: Header, growth: Growth, lender_languages: Mapping[str, str]) -> None:
        self._header, self._growth = header, growth
        self._languages = {"": header.language, **lender_languages}
        address = quote(header.url, safe="%/:#?=&@+,;") or f"urn:genus:{quote(header.id)}:"
        self._namespace = address if address.endswith(("/", "#", ":")) else f"{address}/"
        rows = growth.index.rows("SELECT id, local, ili, words, words_from, gloss, gloss_from FROM synset")
        self._known = {synset: rest for synset, _, *rest in rows}
        self._links = {(c, p): bool(instance) for c, p, instance in growth.index.rows("SELECT * FROM link")}
        self._links |= {link: addition.relation == Relation.INSTANCE for link, addition in growth.links.items()}
        self._parents = parents_by_child(self._links)
        own = [*(synset for synset, local, *_ in rows if local), *growth.lemmas]
        self._concepts = sorted(reachable(own, self._parents.__getitem__))
        self._children = parents_by_child((p, child) for child in self._concepts for p in self._parents[child])

    def resources(self) -> Iterator[tuple[str, list[str]]]:
        header, scheme = self._header, f"<{self._namespace}>"
        yield (
            scheme,
            [
                "a skos:ConceptScheme",
                f"skos:prefLabel {_literal(header.label, header.language)}",
                f"dct:license {_literal(header.license)}",
                f"owl:versionInfo {_literal(header.version)}",
                *(f"skos:hasTopConcept {self._iri(synset)}" for synset in self._concepts if not self._parents[synset]),
            ],
        )
        for synset in self._concepts:
            place = "inScheme" if self._parents[synset] else "topConceptOf"
            yield self._iri(synset), ["a skos:Concept", f"skos:{place} {scheme}", *self._statements(synset)]

    def _iri(self, synset: str) -> str:
        name = f"{self._header.id}-s.{serial(synset)}-n" if synset.startswith(MINTED) else synset
        return f"<{self._namespace}{quote(name, safe='')}>"

    def _statements(self, synset: str) -> Iterator[str]:
        description = self._growth.description(synset)
        ili, words, words_from, gloss, gloss_from = self._known.get(synset, ["", "", "", description.definition, ""])
        labels = {self._languages[words_from]: words.split("\t") if words else []}
        labels.setdefault(self._header.language, []).extend(self._growth.lemmas.get(synset, ()))
        for language, lemmas in labels.items():
            for place, lemma in enumerate(dict.fromkeys(lemmas)):
                yield f"skos:{'altLabel' if place else 'prefLabel'} {_literal(lemma, language)}"
        if gloss:
            yield f"skos:definition {_literal(gloss, self._languages[gloss_from])}"
        if description.example:
            yield f"skos:example {_literal(description.example, self._header.language)}"
        if ili:
            yield f"skos:exactMatch <{ILI}{quote(ili, safe='')}>"
        for parent in self._parents[synset]:
            yield f"skos:broader {self._iri(parent)}"
            if self._links[synset, parent]:
                yield f"iso-thes:broaderInstantial {self._iri(parent)}"
        for child in self._children[synset]:
            yield f"skos:narrower {self._iri(child)}"
