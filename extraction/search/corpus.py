"""A project's own corpora as a search source. Each shard has a full-text index of its sentences."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from extraction.files import replacing
from extraction.search.source import Snippet, quoted

SENTENCE_BREAK = re.compile(r"(?<=[^ .]{2}[.!?।؟]) (?![a-z])")
OPEN_INDEXES = 200


class IndexedShard(NamedTuple):
    path: Path
    #: Says in words where a line came from.
    source: Callable[[int], str]


def index_shard(shard: Path, index: Path) -> None:
    lines = (line.split("\t", 1) for line in shard.read_bytes().decode().split("\n")[:-1])
    with replacing(index) as scratch, closing(sqlite3.connect(scratch)) as database, database:
        database.execute(
            "CREATE VIRTUAL TABLE sentence USING fts5(text, line UNINDEXED, columnsize=0, "
            "tokenize='unicode61 remove_diacritics 0')"
        )
        rows = ((sentence, int(line)) for line, text in lines for sentence in SENTENCE_BREAK.split(text))
        database.executemany("INSERT INTO sentence VALUES (?, ?)", rows)
        database.execute("INSERT INTO sentence(sentence) VALUES ('optimize')")


class CorpusSource:
    def __init__(self, shards: Sequence[IndexedShard]) -> None:
        self._shards = shards
        # Opening an index takes longer than a search, but a process may hold only so many files.
        self._open = {shard.path: _connect(shard.path) for shard in shards[:OPEN_INDEXES]}

    def search(self, phrases: Sequence[str], limit: int) -> list[Snippet]:
        query, found = quoted(phrases), list[Snippet]()
        for shard in self._shards:
            if query and len(found) < limit:
                database = self._open.get(shard.path) or _connect(shard.path)
                rows = database.execute("SELECT text, line FROM sentence(?) LIMIT ?", (query, limit - len(found)))
                found += [Snippet(text, shard.source(line)) for text, line in rows]
        return found


def _connect(index: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{index.resolve().as_uri()}?immutable=1", uri=True)
