"""Looking things up in a base wordnet without loading it. The index is a read-only SQLite file."""

import sqlite3
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple


def word_key(lemma: str) -> str:
    """What two spellings must share to be the same word. `extraction.analysis.terms.key_of` is its twin for columns."""
    return lemma.lower().replace("’", "'").replace("_", " ")


class Synset(NamedTuple):
    id: str
    words: tuple[str, ...]
    gloss: str = ""
    ili: str = ""
    # The lexicon that lent the words or the gloss, if they are not the project's own.
    words_from: str = ""
    gloss_from: str = ""
    local: bool = True
    instance: bool = False

    @property
    def lemma(self) -> str:
        return self.words[0] if self.words else "(unnamed)"


class Sense(NamedTuple):
    synset: str
    lemma: str
    entry: str


class FlawKind(StrEnum):
    CYCLE = "cycle"
    DANGLING_ID = "dangling id"
    DUPLICATE_ID = "duplicate id"
    INCOMPLETE = "incomplete element"
    REPEATED_ILI = "repeated ILI"
    SELF_LOOP = "self-loop"


class Flaw(NamedTuple):
    kind: str
    subject: str
    detail: str


class WordnetIndex:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)

    def __del__(self) -> None:
        self._database.close()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        return self._database.execute(query, parameters).fetchall()

    def synset(self, synset: str) -> Synset | None:
        return next(self._synsets("WHERE id = ?", synset), None)

    def senses(self, lemma: str) -> list[Sense]:
        """A word's senses, commonest first."""
        rows = self.rows("SELECT synset, lemma, entry FROM sense WHERE key = ? ORDER BY rank", word_key(lemma))
        return [Sense(*row) for row in rows]

    def starting_with(self, text: str, limit: int) -> list[str]:
        """The synsets of the first words, in alphabetical order, that start with the text."""
        query = "SELECT synset FROM sense WHERE key >= ? AND key < ? ORDER BY key, rank LIMIT ?"
        return [synset for (synset,) in self.rows(query, word_key(text), word_key(text) + chr(0x10FFFF), limit)]

    def parents(self, synset: str) -> list[str]:
        return [parent for (parent,) in self.rows("SELECT parent FROM link WHERE child = ?", synset)]

    def children(self, synset: str) -> list[Synset]:
        return list(self._synsets("JOIN link ON child = id WHERE parent = ? ORDER BY synset.instance, words", synset))

    def has_id(self, any_id: str) -> bool:
        """Whether an entry, sense or synset of any part of speech has this id."""
        return bool(self.rows("SELECT 1 FROM taken WHERE id = ?", any_id))

    def flaw_counts(self) -> dict[str, int]:
        return dict(self.rows("SELECT kind, count FROM flaw_count ORDER BY kind"))

    def flaws(self, kind: str, limit: int, offset: int = 0) -> list[Flaw]:
        query = "SELECT * FROM flaw WHERE kind = ? ORDER BY subject, detail LIMIT ? OFFSET ?"
        return [Flaw(*row) for row in self.rows(query, kind, limit, offset)]

    def _synsets(self, clause: str, parameter: str) -> Iterator[Synset]:
        columns = "id, words, gloss, ili, words_from, gloss_from, local, synset.instance"
        for synset, words, *rest, local, instance in self.rows(f"SELECT {columns} FROM synset {clause}", parameter):
            gloss, ili, words_from, gloss_from = rest
            lemmas = tuple(words.split("\t")) if words else ()
            yield Synset(synset, lemmas, gloss, ili, words_from, gloss_from, bool(local), bool(instance))
