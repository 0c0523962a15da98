"""Building a project's wordnet index: its base lexicon, with whatever that borrows through the ILI."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from extraction.errors import InputError
from extraction.files import replacing
from extraction.wordnet.index import word_key
from extraction.wordnet.reader import Lexicon

SCHEMA = """
CREATE TABLE synset (id PRIMARY KEY, ili, words, gloss, words_from, gloss_from, local, instance) WITHOUT ROWID;
CREATE TABLE sense (key, rank, synset, lemma, entry, PRIMARY KEY (key, synset)) WITHOUT ROWID;
CREATE TABLE link (child, parent, instance, PRIMARY KEY (child, parent)) WITHOUT ROWID;
"""


def choose_base(lexicons: Sequence[Lexicon], language: str) -> Lexicon | None:
    """The lexicon that a project extends. Any others lend it their relations."""
    if not lexicons:
        return None
    own = [lexicon for lexicon in lexicons if lexicon.language.lower().split("-")[0] == language]
    if not own:
        first = lexicons[0]
        raise InputError(
            f"{first.source}: this wordnet's language is '{first.language}', but the project's is '{language}'."
        )
    if len(own) > 1:
        raise InputError(
            f"{own[1].source}: {own[0].id} and {own[1].id} are both in '{language}'. Give only one of them."
        )
    base = own[0]
    if not base.senses:
        raise InputError(f"{base.source}: this wordnet has no nouns.")
    return base


def missing_lenders(base: Lexicon, lexicons: Sequence[Lexicon]) -> list[str]:
    """The wordnets that `base` needs, if none of those given has any relations."""
    return [] if any(lexicon.links for lexicon in lexicons) else base.requires


def write_index(path: Path, base: Lexicon | None, lexicons: Sequence[Lexicon]) -> None:
    synsets: dict[str, list[str | bool]] = {}
    links: dict[tuple[str, str], bool] = {}
    by_ili: dict[str, str] = {}
    for lexicon in sorted(lexicons, key=lambda lexicon: lexicon is not base):
        lender = "" if lexicon is base else lexicon.id
        words = _words_by_synset(lexicon)
        same: dict[str, str] = {}
        for synset, (ili, gloss, _) in lexicon.synsets.items():
            same[synset] = by_ili.get(ili, synset) if lender else synset
            if ili:
                by_ili.setdefault(ili, synset)
            row = synsets.setdefault(same[synset], [same[synset], ili, "", "", "", "", not lender])
            if not row[2] and synset in words:
                row[2], row[4] = words[synset], lender
            if not row[3] and gloss:
                row[3], row[5] = gloss, lender
        for (child, parent), instance in lexicon.links.items():
            if child in same and parent in same and same[child] != same[parent]:
                links.setdefault((same[child], same[parent]), instance)
    instances = {child for (child, _), instance in links.items() if instance}
    # Lower-case entries first, so that "turkey" the bird outranks "Turkey" the country.
    senses = sorted((word_key(s.lemma), not s.lemma.islower(), s.rank, s) for s in (base.senses if base else ()))
    ranks: dict[str, int] = defaultdict(int)
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as index, index:
        index.executescript(SCHEMA)
        index.executemany(
            "INSERT INTO synset VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            ([*synsets[synset], synset in instances] for synset in sorted(synsets)),
        )
        for key, _, _, sense in senses:
            if sense.synset in synsets:
                ranks[key] += 1
                row_values = (key, ranks[key], sense.synset, sense.lemma, sense.entry)
                index.execute("INSERT OR IGNORE INTO sense VALUES (?, ?, ?, ?, ?)", row_values)
        index.executemany("INSERT INTO link VALUES (?, ?, ?)", ((*link, links[link]) for link in sorted(links)))
        index.execute("CREATE INDEX link_parent ON link (parent)")


def _words_by_synset(lexicon: Lexicon) -> dict[str, str]:
    """Each synset's lemmas, separated by tabs, in the order of its `members` if it has any."""
    found: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for sense in lexicon.senses:
        if synset := lexicon.synsets.get(sense.synset):
            places = (place for place, member in enumerate(synset.members) if member in (sense.id, sense.entry))
            found[sense.synset].append((next(places, len(synset.members)), sense.lemma))
    return {
        synset: "\t".join(lemma for _, lemma in sorted(words, key=lambda w: w[0])) for synset, words in found.items()
    }
