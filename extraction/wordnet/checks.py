"""Checking a WN-LMF export as the merged lexicon that its users will have. Only the faults that we add count."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, cast

from wn import lmf, validate

from extraction.wordnet.additions import Relation
from extraction.wordnet.document import Element, Source, read_lexicon
from extraction.wordnet.graph import cycles, parents_by_child, reachable
from extraction.wordnet.growth import Growth
from extraction.wordnet.splicing import combine, load_extension, spliced


class Fault(NamedTuple):
    #: One of `wn.validate`'s, or one of ours. An error starts with E, and a warning with W.
    code: str
    text: str

    @property
    def is_error(self) -> bool:
        return self.code.startswith("E")


def check_export(export: Source, base: Source | None, added: Element, growth: Growth) -> list[Fault]:
    """Read an export back. If it is an extension, `base` is what it extends. `added` is what the writer returned."""
    batches = spliced(base, combine([load_extension(export)])) if base else read_lexicon(export)
    elements = (element for _, batch in batches for element in batch)
    return sorted([*_validate(export.id, elements, added), *graph_faults(growth)])


def graph_faults(growth: Growth) -> Iterator[Fault]:
    """What `wn.validate` doesn't look for. Borrowed links count too."""
    index, name = growth.index, growth.name
    added = parents_by_child(growth.links)
    parents = cache(lambda synset: [*index.parents(synset), *added.get(synset, ())])
    involved = reachable(added, parents)
    groups = cycles((child, parent) for child in involved for parent in parents(child))
    group_of = {synset: number for number, group in enumerate(groups) for synset in group}
    instances = {child for (child, _), addition in growth.links.items() if addition.relation == Relation.INSTANCE}
    instances |= {child for (child,) in index.rows("SELECT child FROM link WHERE instance")}
    classes = {child for (child, _), addition in growth.links.items() if addition.relation != Relation.INSTANCE}
    classes |= {child for (child,) in index.rows("SELECT child FROM link WHERE NOT instance")}
    for child, parent in growth.links:
        link = f"“{name(child)}” under “{name(parent)}”"
        if child == parent or group_of.get(child, -1) == group_of.get(parent, -2):
            yield Fault("E-cycle", f"{link} makes a cycle")
        elif parent in reachable((other for other in parents(child) if other != parent), parents):
            yield Fault("W-implied", f"{link} is implied by other links")
        if parent in instances:
            yield Fault("W-instance", f"{link} has an instance as its hypernym")
        if child in instances and child in classes:
            yield Fault("W-both", f"{link} leaves it both a kind and an instance")


def _validate(lexicon_id: str, elements: Iterable[Element], added: Element) -> Iterator[Fault]:
    #: The elements that we add, by id, with a lemma to call each by.
    ours = {element.get("id", ""): "" for element in added.iter("Synset")}
    senses = set()
    for entry in added.iter("LexicalEntry", "ExternalLexicalEntry"):
        lemma = next((each.get("writtenForm", "") for each in entry.iter("Lemma")), "")
        ours |= {element.get("id", ""): lemma for element in entry.iter("LexicalEntry", "Sense")}
        for sense in entry.iter("Sense"):
            senses.add((lemma, sense.get("synset")))
            if ours.get(sense.get("synset", "")) == "":
                ours[sense.get("synset", "")] = lemma
    links = {(s.get("id"), r.get("relType"), r.get("target")) for s in added for r in s.iter("SynsetRelation")}
    wordless = {synset.get("id") for synset in added if synset.get("lexicalized") == "false"}
    lexicon = _as_wn_lexicon(lexicon_id, elements, links)
    # `wn.validate` crashes on a dangling hypernym when it gets to the warnings.
    for level in "EW":
        faults = [
            Fault(code, f"{f'“{ours[key]}” ({key})' if ours.get(key) else key}: {check['message']}")
            for code, check in validate.validate(lexicon, [level], progress_handler=None).items()
            for key, detail in check["items"].items()
            if key in ours
            or (key, detail.get("type"), detail.get("target")) in links
            or (key, detail.get("synset")) in senses
            if not (code == "W301" and key in wordless)
        ]
        yield from faults
        if faults:
            return


def _as_wn_lexicon(lexicon_id: str, elements: Iterable[Element], links: set[Any]) -> lmf.Lexicon:
    """As much as `wn.validate` reads. Of the relations, only ours and any twins of them can show a fault of ours."""
    entries: list[Any] = []
    synsets: list[Any] = []
    frames: list[Any] = []
    for element in elements:
        own, tag = element.get("id"), element.tag
        if tag == "LexicalEntry":
            entry: Any = {"id": own, "lemma": {"writtenForm": ""}, "senses": [], "forms": []}
            for child in element:
                if child.tag == "Sense":
                    entry["senses"].append({"id": child.get("id"), "synset": child.get("synset")})
                elif child.tag == "Lemma":
                    entry["lemma"]["writtenForm"] = child.get("writtenForm")
                elif child.tag == "Form":
                    entry["forms"].append({"id": child.get("id")})
            entries.append(entry)
        elif tag == "Synset":
            synsets.append(_as_wn_synset(element, links))
        elif tag == "SyntacticBehaviour":
            frames.append({"id": own})
    return cast(lmf.Lexicon, {"id": lexicon_id, "entries": entries, "synsets": synsets, "frames": frames})


def _as_wn_synset(element: Element, links: set[Any]) -> dict[str, Any]:
    own = element.get("id")
    texts: dict[str, list[Any]] = {"Definition": [], "Example": []}
    relations = []
    for child in element:
        if child.tag in texts:
            texts[child.tag].append({"text": child.text or ""})
        elif (own, child.get("relType"), child.get("target")) in links:
            relations.append({"relType": child.get("relType"), "target": child.get("target")})
    return {
        "id": own,
        "ili": element.get("ili"),
        "partOfSpeech": element.get("partOfSpeech", "n"),
        "definitions": texts["Definition"],
        "examples": texts["Example"],
        "relations": relations,
    }


def first_errors(faults: Sequence[Fault], most: int = 3) -> str:
    errors = [fault.text for fault in faults if fault.is_error]
    return "; ".join(errors[:most]) + (f"; and {len(errors) - most:,} more" if len(errors) > most else "")
