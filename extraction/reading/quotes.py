"""Reading evidence sentences back out of shards."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

# A longer sentence is cut to this many bytes on either side of its marked terms.
CONTEXT_BYTES = 220
# Between a lead-in and the items of its list, each of which has a line of the shard.
LINE_BREAK = re.compile(r"\n[0-9]+\t")


class Citation(NamedTuple):
    """Where a sentence stands. Offsets are bytes into the shard, and `other` is empty if only the word is marked."""

    shard: int
    line: int
    start: int
    end: int
    word_start: int
    word_end: int
    other_start: int
    other_end: int


def read_quote(path: Path, citation: Citation) -> list[tuple[str, str]]:
    """The sentence as (role, text) pieces. A role is "word", "other" or, for the text around them, ""."""
    spans = [(citation.word_start, citation.word_end, "word"), (citation.other_start, citation.other_end, "other")]
    marks = sorted(span for span in spans if span[0] < span[1])
    start = max(citation.start, marks[0][0] - CONTEXT_BYTES)
    end = min(citation.end, marks[-1][1] + CONTEXT_BYTES)
    with path.open("rb") as file:
        file.seek(start)
        data = file.read(end - start)
    pieces, position = [], start
    for mark_start, mark_end, role in marks:
        pieces += [
            ("", data[position - start : mark_start - start]),
            (role, data[mark_start - start : mark_end - start]),
        ]
        position = mark_end
    pieces.append(("", data[position - start :]))
    if start > citation.start:
        pieces[0] = ("", "… ".encode() + pieces[0][1].partition(b" ")[2])
    if end < citation.end:
        pieces[-1] = ("", pieces[-1][1].rpartition(b" ")[0] + " …".encode())
    return [(role, LINE_BREAK.sub(" ", text.decode())) for role, text in pieces if text]


def plain(pieces: Sequence[Sequence[str]]) -> str:
    return "".join(text for _, text in pieces)
