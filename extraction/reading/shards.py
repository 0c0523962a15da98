"""Shards: pieces of a corpus that are small enough to analyse in memory.

A shard is a UTF-8 file named after its checksum. Each of its lines is a paragraph's line number in the original,
a tab, and the paragraph. Evidence points into it by byte offset, so showing a sentence costs one seek.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from extraction.files import replacing
from extraction.reading.paragraphs import Paragraph

SHARD_CHARACTERS = 4_000_000
PIECE_CHARACTERS = 5_000
# The longest run of whole sentences, or else of whole words, that fits in a piece.
PIECE = re.compile(rf".{{1,{PIECE_CHARACTERS}}}(?:$|(?<=[.!?]) )|.{{1,{PIECE_CHARACTERS}}} |.{{{PIECE_CHARACTERS}}}")


class Shard(NamedTuple):
    checksum: str
    words: int


def shard_path(folder: Path, checksum: str) -> Path:
    return folder / f"{checksum}.txt"


def write_shards(paragraphs: Iterable[Paragraph], folder: Path) -> Iterator[Shard]:
    """Write paragraphs into shards, leaving out any paragraph that came before."""
    seen: set[int] = set()
    batch: list[str] = []
    size = 0
    for line, text in paragraphs:
        if (fingerprint := hash(text)) in seen:
            continue
        seen.add(fingerprint)
        for piece in PIECE.findall(text) if len(text) > PIECE_CHARACTERS else [text]:
            batch.append(f"{line}\t{piece.strip()}\n")
            size += len(piece)
            if size >= SHARD_CHARACTERS:
                yield _write(batch, folder)
                batch, size = [], 0
    if batch:
        yield _write(batch, folder)


def _write(lines: list[str], folder: Path) -> Shard:
    data = "".join(lines).encode()
    checksum = hashlib.sha256(data).hexdigest()
    with replacing(shard_path(folder, checksum)) as scratch:
        scratch.write_bytes(data)
    return Shard(checksum, data.count(b" ") + len(lines))
