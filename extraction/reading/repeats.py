"""Telling whether a paragraph came before, in memory that doesn't grow with the corpus.

A paragraph's fingerprint is a 64-bit hash. Fingerprints are kept in sorted files, which are searched where they lie.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from extraction.files import replacing
from extraction.reading.paragraphs import Paragraph

BATCH_CHARACTERS = 2_000_000
FILE_FINGERPRINTS = 2_000_000
# Files of fewer bytes than this are searched together, in memory, since a project may have thousands.
SMALL_FILE_BYTES = 50_000
Fingerprints = NDArray[np.uint64]


def fingerprints_path(folder: Path, checksum: str) -> Path:
    return folder / f"{checksum}.fingerprints"


class Repeats:
    """`earlier` maps the checksum of each file of fingerprints in `folder` to the number of its corpus."""

    def __init__(self, folder: Path, earlier: Mapping[str, int]) -> None:
        self._folder = folder
        #: The checksums of the files that hold the new fingerprints.
        self.saved: list[str] = []
        #: The earlier corpora that had some of the paragraphs.
        self.found_in: set[int] = set()
        #: How many paragraphs were looked at, and how many of them were new.
        self.total = self.new = 0
        self._unsaved = np.empty(0, np.uint64)
        paths = {fingerprints_path(folder, checksum): corpus for checksum, corpus in earlier.items()}
        small = {path: np.fromfile(path, np.uint64) for path in paths if path.stat().st_size < SMALL_FILE_BYTES}
        self._large = {path: corpus for path, corpus in paths.items() if path not in small}
        together = np.concatenate([self._unsaved, *small.values()])
        order = np.argsort(together)
        self._small = together[order]
        self._small_corpora = np.repeat([paths[path] for path in small], [len(own) for own in small.values()])[order]

    def left_out_of(self, paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
        """The paragraphs that never came before. Their fingerprints are on disk when the last has been taken."""
        batch, size = [], 0
        for paragraph in paragraphs:
            batch.append(paragraph)
            size += len(paragraph.text) + 20
            if size >= BATCH_CHARACTERS:
                yield from self._new(batch)
                batch, size = [], 0
        yield from self._new(batch)
        self._save()

    def _new(self, batch: Sequence[Paragraph]) -> list[Paragraph]:
        hashes = np.array([xxh3_64_intdigest(paragraph.text.encode()) for paragraph in batch], np.uint64)
        distinct, places = np.unique(hashes, return_index=True)
        known = _among(distinct, self._small)
        self.found_in.update(self._small_corpora[np.searchsorted(self._small, distinct[known])].tolist())
        for path, corpus in self._large.items():
            if (found := _among(distinct, np.memmap(path, np.uint64, "r"))).any():
                self.found_in.add(corpus)
                known |= found
        for checksum in self.saved:
            known |= _among(distinct, np.memmap(fingerprints_path(self._folder, checksum), np.uint64, "r"))
        new = ~(known | _among(distinct, self._unsaved))
        self._unsaved = np.insert(self._unsaved, np.searchsorted(self._unsaved, distinct[new]), distinct[new])
        if len(self._unsaved) >= FILE_FINGERPRINTS:
            self._save()
        self.total += len(batch)
        self.new += int(new.sum())
        return [batch[place] for place in np.sort(places[new]).tolist()]

    def _save(self) -> None:
        if data := self._unsaved.tobytes():
            checksum = hashlib.sha256(data).hexdigest()
            with replacing(fingerprints_path(self._folder, checksum)) as scratch:
                scratch.write_bytes(data)
            self.saved.append(checksum)
            self._unsaved = np.empty(0, np.uint64)


def _among(wanted: Fingerprints, ordered: Fingerprints) -> NDArray[np.bool_]:
    if not len(ordered):
        return np.zeros(len(wanted), bool)
    return ordered.take(np.searchsorted(ordered, wanted), mode="clip") == wanted
