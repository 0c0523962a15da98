"""Accepted relations as a list of changes for EWE, the editor of Open English WordNet."""

from collections import Counter
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from extraction.wordnet.additions import MINTED, Addition, Relation
from extraction.wordnet.graph import parents_by_child, parents_first
from extraction.wordnet.growth import Growth, Header, serial

# It holds the top synset of each of the other files, and nothing is added to it.
TOPS = "noun.Tops"
RELATION_NAMES = {Relation.HYPERNYM.value: "hypernym", Relation.INSTANCE.value: "instance_hypernym"}


class Listing(NamedTuple):
    #: Of the synsets that the additions name, those that EWE has once it has applied the list.
    synsets: set[str]
    #: A line for each thing that was left out.
    held_back: list[str]


def write_changes(path: Path, header: Header, growth: Growth, base_id: str) -> Listing:
    changes = _Changes(growth, base_id)
    with path.open("w", encoding="utf-8") as file:
        file.write(f"# {header.id} {header.version}\n")
        yaml.safe_dump(changes.actions, file, allow_unicode=True, sort_keys=False, explicit_start=True, width=2**20)
    named = {*growth.lemmas, *(synset for link in growth.links for synset in link)}
    return Listing(set(filter(changes.id_of, named)), changes.held_back)


class _Changes:
    def __init__(self, growth: Growth, base_id: str) -> None:
        self._growth, self._index, self._base_id = growth, growth.index, base_id
        self._parents = parents_by_child(growth.links)
        #: The id and lexicographer file of each new synset that is in the list.
        self._added: dict[str, tuple[str, str]] = {}
        self._used: set[str] = set()
        self.actions: list[dict[str, Any]] = []
        self.held_back: list[str] = []
        for synset in parents_first(growth.minted, lambda synset: self._parents.get(synset, ())):
            if synset.startswith(MINTED):
                self._add_synset(synset)
        for lemma, synset, _ in growth.senses:
            if not synset.startswith(MINTED):
                if own := self.id_of(synset):
                    self.actions.append({"add_entry": {"synset": own, "lemma": lemma, "pos": "n"}})
                else:
                    self.held_back.append(f"“{lemma}” joins a synset that is not in {base_id} itself")
        for (child, _), addition in growth.links.items():
            if not child.startswith(MINTED):
                self._add_relation(self.id_of(child), addition)

    def id_of(self, synset: str) -> str | None:
        """What EWE calls a synset, if it has it."""
        if synset in self._added:
            return self._added[synset][0]
        known = self._index.rows("SELECT 1 FROM synset WHERE id = ? AND origin = ?", synset, self._base_id)
        return synset.removeprefix(f"{self._base_id}-") if known else None

    def _lexfile_below(self, parent: str) -> str:
        if parent in self._added:
            return self._added[parent][1]
        ((own,),) = self._index.rows("SELECT lexfile FROM synset WHERE id = ?", parent)
        if own != TOPS:
            return own
        query = "SELECT lexfile FROM link JOIN synset ON id = child WHERE parent = ? AND lexfile NOT IN ('', ?)"
        below = Counter(lexfile for (lexfile,) in self._index.rows(query, parent, TOPS))
        return max(below, key=below.__getitem__, default=TOPS)

    def _add_synset(self, synset: str) -> None:
        description, lemmas = self._growth.description(synset), self._growth.lemmas[synset]
        parents = self._parents.get(synset, [])
        listed = [parent for parent in parents if self.id_of(parent)]
        lexfile = next(filter(None, map(self._lexfile_below, listed)), "")
        lacks = {
            "has no definition": not description.definition,
            "has no parent": not parents,
            "has a parent that is held back, or is not in the base wordnet itself": not listed,
            "has a parent with no lexicographer file": not lexfile,
        }
        if cause := next((cause for cause, holds in lacks.items() if holds), None):
            self.held_back.append(f"“{lemmas[0]}” {cause}")
            return
        # Eight digits, above any offset that a wordnet took over from Princeton's files.
        numbers = (f"{80_000_000 + number % 20_000_000}-n" for number in count(int(serial(synset), 16)))
        own = next(n for n in numbers if n not in self._used and not self._index.has_id(f"{self._base_id}-{n}"))
        self._used.add(own)
        self._added[synset] = own, lexfile
        fields = {"id": own, "definition": description.definition, "lexfile": lexfile, "pos": "n", "lemmas": lemmas}
        self.actions.append({"add_synset": fields})
        if description.example:
            self.actions.append({"add_example": {"synset": own, "example": description.example}})
        for parent in parents:
            self._add_relation(own, self._growth.links[synset, parent])

    def _add_relation(self, source: str | None, addition: Addition) -> None:
        if source and (target := self.id_of(addition.target_synset)):
            relation = RELATION_NAMES[addition.relation]
            self.actions.append({"add_relation": {"source": source, "relation": relation, "target": target}})
        else:
            self.held_back.append(f"“{addition.word}” under “{addition.target}” needs a synset that EWE won’t have")
