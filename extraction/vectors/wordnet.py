"""The encoder's vectors for a base wordnet. They are computed once, and shared by every project on that wordnet."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from extraction.arrays import Floats, slices, unit
from extraction.files import replacing
from extraction.progress import Progress, between, in_parallel, quietly
from extraction.vectors.encoder import Encoder
from extraction.wordnet.index import WordnetIndex
from extraction.wordnet.taxonomy import base_tables

# The wordnet's own main axes keep nearly all that matters, and make every later step twice as fast.
DIMENSIONS = 160
LEAST_TEXTS_FOR_AXES = 5000
BLOCK_ROWS = 2000


@dataclass(frozen=True)
class WordnetVectors:
    encoder: Encoder
    keys: pl.Series
    axes: Floats
    #: A row for each of `keys`.
    words: Floats
    #: A row for each synset in the order of their ids, of zeros if it has no gloss.
    glosses: Floats

    def encode(self, texts: Sequence[str], progress: Progress = quietly) -> Floats:
        return _project(self.encoder.encode(texts, progress), self.axes)


def encode_wordnet(
    index: WordnetIndex, encoder: Encoder, cache: Path | None, progress: Progress = quietly
) -> WordnetVectors:
    synsets, senses, _ = base_tables(index)
    keys, glosses = senses["key"].unique(maintain_order=True), synsets["gloss"]
    texts = "\n".join([encoder.checksum, str(DIMENSIONS), keys.str.join("\n").item(), glosses.str.join("\n").item()])
    path = cache and cache / f"{hashlib.sha256(texts.encode()).hexdigest()}.npy"
    if path and path.exists():
        rows = np.asarray(np.load(path, mmap_mode="r"))
    else:
        rows = np.vstack(_reduced(keys.to_list(), glosses.to_list(), encoder, cache, progress))
        if path:
            with replacing(path) as scratch:
                np.save(scratch, rows)
    return WordnetVectors(encoder, keys, *np.split(rows, len(rows) - len(glosses) - np.array([len(keys), 0])))


def _reduced(
    keys: list[str], glosses: list[str], encoder: Encoder, cache: Path | None, progress: Progress
) -> tuple[Floats, Floats, Floats]:
    # Apart, because wordnets that borrow from one lender share its glosses.
    for_words = encoder.encode_once(keys, cache, between(progress, 0, 0.3))
    for_glosses = encoder.encode_once(glosses, cache, between(progress, 0.3, 1))
    for_glosses[np.array([not gloss for gloss in glosses], dtype=bool)] = 0
    axes = np.eye(for_words.shape[1], dtype=np.float32)
    if len(keys) >= LEAST_TEXTS_FOR_AXES:
        sample = np.vstack([for_words[::4], for_glosses[::4]], dtype=np.float32)
        axes = np.linalg.eigh(np.cov(sample.T, dtype=np.float32))[1][:, -DIMENSIONS:]
    return axes, _project(for_words, axes), _project(for_glosses, axes)


def _project(vectors: Floats, axes: Floats) -> Floats:
    blocks = slices(len(vectors), BLOCK_ROWS)
    return np.concatenate(in_parallel(lambda rows: unit(vectors[rows].astype(np.float32) @ axes), blocks))
