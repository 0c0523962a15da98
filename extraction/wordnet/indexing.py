"""Building a project's wordnet index: its base lexicon and extensions, with whatever they borrow through the ILI."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from extraction.files import replacing
from extraction.wordnet.choosing import check_extensions, extensions_of, lenders_of
from extraction.wordnet.flaws import find_flaws
from extraction.wordnet.index import word_key
from extraction.wordnet.reader import Lexicon, SenseRecord

# `origin` is the lexicon that a synset's id is from. `taken` has every id that an export must not use again.
SCHEMA = """
CREATE TABLE synset (
    id PRIMARY KEY, ili, words, gloss, words_from, gloss_from, local, instance, lexfile, origin
) WITHOUT ROWID;
CREATE TABLE sense (key, rank, synset, lemma, entry, PRIMARY KEY (key, synset)) WITHOUT ROWID;
CREATE TABLE link (child, parent, instance, PRIMARY KEY (child, parent)) WITHOUT ROWID;
CREATE TABLE taken (id PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE flaw (kind, subject, detail, PRIMARY KEY (kind, subject, detail)) WITHOUT ROWID;
CREATE TABLE flaw_count (kind, count);
"""


@dataclass(slots=True)
class _Row:
    ili: str
    local: bool
    origin: str
    words: str = ""
    gloss: str = ""
    words_from: str = ""
    gloss_from: str = ""
    lexfile: str = ""


def write_index(path: Path, base: Lexicon | None, lexicons: Sequence[Lexicon]) -> None:
    """Of `lexicons`, only the base, its extensions and its lenders are used."""
    if base:
        check_extensions(base, lexicons)
    own = [base, *extensions_of(base, lexicons)] if base else []
    lenders = lenders_of(base, lexicons) if base else []
    senses = list(_senses(own))
    rows, same = _synsets(own, senses, lenders)
    links: dict[tuple[str, str], bool] = {}
    for lexicon in [*own, *lenders]:
        for (child, parent), instance in lexicon.links.items():
            if child in same and parent in same and same[child] != same[parent]:
                links.setdefault((same[child], same[parent]), instance)
    instances = {child for (child, _), instance in links.items() if instance}
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as index, index:
        index.executescript(SCHEMA)
        index.executemany(
            "INSERT INTO synset VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (
                    key,
                    r.ili,
                    r.words,
                    r.gloss,
                    r.words_from,
                    r.gloss_from,
                    r.local,
                    key in instances,
                    r.lexfile,
                    r.origin,
                )
                for key, r in sorted(rows.items())
            ),
        )
        ranked = _ranked([sense for sense in senses if sense.synset in rows])
        index.executemany("INSERT OR IGNORE INTO sense VALUES (?, ?, ?, ?, ?)", ranked)
        index.executemany("INSERT INTO link VALUES (?, ?, ?)", ((*link, links[link]) for link in sorted(links)))
        index.execute("CREATE INDEX link_parent ON link (parent)")
        index.executemany("INSERT OR IGNORE INTO taken VALUES (?)", zip(sorted(i for each in own for i in each.ids)))
        index.executemany("INSERT OR IGNORE INTO flaw VALUES (?, ?, ?)", find_flaws([*own, *lenders]))
        index.execute("INSERT INTO flaw_count SELECT kind, count(*) FROM flaw GROUP BY kind")


def _senses(lexicons: Sequence[Lexicon]) -> Iterator[SenseRecord]:
    """An extension's senses of an earlier entry get that entry's lemma, if it is a noun."""
    lemmas: dict[str, str] = {}
    for lexicon in lexicons:
        for sense in lexicon.senses:
            if sense.lemma:
                lemmas[sense.entry] = sense.lemma
                yield sense
            elif sense.entry in lemmas:
                yield sense._replace(lemma=lemmas[sense.entry])


def _synsets(
    own: Sequence[Lexicon], senses: Sequence[SenseRecord], lenders: Sequence[Lexicon]
) -> tuple[dict[str, _Row], dict[str, str]]:
    """The rows by id, and the id that stands for each synset: a lender's yields to an earlier one with its ILI."""
    rows: dict[str, _Row] = {}
    same: dict[str, str] = {}
    by_ili: dict[str, str] = {}
    own_words = _words_by_synset(own, senses)
    for lexicon in [*own, *lenders]:
        lender = "" if lexicon in own else lexicon.id
        words = _words_by_synset([lexicon], lexicon.senses) if lender else own_words
        for synset, (ili, gloss, _, lexfile) in lexicon.synsets.items():
            same[synset] = by_ili.get(ili, synset) if lender else synset
            if ili:
                by_ili.setdefault(ili, synset)
            row = rows.setdefault(same[synset], _Row(ili, not lender, lexicon.id))
            if not row.words and synset in words:
                row.words, row.words_from = words[synset], lender
            if not row.gloss and gloss:
                row.gloss, row.gloss_from = gloss, lender
            row.lexfile = row.lexfile or lexfile
        for synset, gloss in lexicon.external.items():
            if synset in rows:
                rows[synset].gloss = rows[synset].gloss or gloss
    return rows, same


def _words_by_synset(lexicons: Sequence[Lexicon], senses: Sequence[SenseRecord]) -> dict[str, str]:
    """Each synset's lemmas, separated by tabs, in the order of its `members` if it has any."""
    members = {synset: record.members for lexicon in lexicons for synset, record in lexicon.synsets.items()}
    found: dict[str, list[SenseRecord]] = defaultdict(list)
    for sense in senses:
        found[sense.synset].append(sense)
    for synset, own in found.items():
        if len(own) > 1 and members.get(synset):
            places = {member: place for place, member in enumerate(members[synset])}
            own.sort(key=lambda sense: places.get(sense.id, places.get(sense.entry, len(places))))
    return {synset: "\t".join(dict.fromkeys(sense.lemma for sense in own)) for synset, own in found.items()}


def _ranked(senses: Sequence[SenseRecord]) -> Iterator[tuple[str, int, str, str, str]]:
    ranks: dict[str, int] = defaultdict(int)
    # Lower-case entries first, so that "turkey" the bird outranks "Turkey" the country.
    for key, _, _, sense in sorted((word_key(s.lemma), not s.lemma.islower(), s.rank, s) for s in senses):
        ranks[key] += 1
        yield key, ranks[key], sense.synset, sense.lemma, sense.entry
