"""Taking nouns and links out of a wordnet, so that Genus can be scored on putting them back."""

import hashlib
from collections import Counter, defaultdict
from pathlib import Path

from lxml import etree

from extraction.files import open_bytes
from extraction.wordnet.reader import DOWNWARD, UPWARD


def is_hidden(name: str, salt: str) -> bool:
    """True for a fifth of all names."""
    return hashlib.sha256(f"{salt}:{name.casefold()}".encode()).digest()[0] < 51


def hide(source: Path, destination: Path, salt: str, *, links: bool = False) -> None:
    """Hide a fifth of the nouns. With `links`, also a fifth of the remaining later senses and second parents."""
    with open_bytes(source, source.name) as file:
        tree = etree.parse(file, etree.XMLParser(resolve_entities=False))
    doomed = []
    for entry in tree.iter("LexicalEntry"):
        lemma = entry.find("Lemma")
        if lemma is not None and lemma.get("partOfSpeech") == "n":
            senses = entry.findall("Sense")
            if is_hidden(lemma.get("writtenForm", ""), salt):
                doomed += [*senses, entry]
            elif links:
                doomed += [sense for sense in senses[1:] if is_hidden(sense.get("id", ""), salt)]
    lost = Counter(element.get("synset") for element in doomed)
    had = Counter(sense.get("synset") for sense in tree.iter("Sense"))
    for synset in tree.iter("Synset"):
        if 0 < had[synset.get("id")] == lost[synset.get("id")]:
            # A synset with hyponyms has to stay, but without the gloss that would give it away.
            needed = any(child.get("relType") in DOWNWARD for child in synset)
            doomed += [child for child in synset if child.tag != "SynsetRelation"] if needed else [synset]
    gone = {element.get("id") for element in doomed} - {None}
    doomed += [relation for relation in tree.iter("SynsetRelation", "SenseRelation") if relation.get("target") in gone]
    _remove(doomed + (_second_parents(tree, salt) if links else []))
    for synset in tree.iter("Synset"):
        if members := synset.attrib.pop("members", ""):
            synset.set("members", " ".join(member for member in str(members).split() if member not in gone))
    tree.write(destination, encoding="UTF-8", xml_declaration=True)


def _second_parents(tree: etree._ElementTree, salt: str) -> list[etree._Element]:
    """Both directions of the links to hide."""
    directions = defaultdict(list)
    hidden = []
    for synset in tree.iter("Synset"):
        own = synset.get("id", "")
        for relation in synset:
            if relation.get("relType") in UPWARD | DOWNWARD:
                directions[frozenset((own, relation.get("target")))].append(relation)
        parents = [relation.get("target") for relation in synset if relation.get("relType") in UPWARD]
        hidden += [frozenset((own, parent)) for parent in parents[1:] if is_hidden(f"{own} {parent}", salt)]
    return [relation for link in hidden for relation in directions[link]]


def _remove(elements: list[etree._Element]) -> None:
    for element in elements:
        if (parent := element.getparent()) is not None:
            parent.remove(element)
