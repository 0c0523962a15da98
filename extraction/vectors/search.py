"""Approximate nearest neighbours: the items are grouped into cells, and a query looks only in the nearest cells."""

import numpy as np
from threadpoolctl import threadpool_limits

from extraction.arrays import Floats, Ints, matrix, slices, unit
from extraction.progress import cores, in_parallel

CELL_ITEMS = 256
PROBES = 14
# The cells are fitted in this many rounds, on every so many items.
ROUNDS, SAMPLE_STRIDE = 3, 4
BLOCK_QUERIES, BLOCK_ITEMS = 8000, 1000
# Up to this many comparisons, looking at every item is quick enough.
EXACT_COMPARISONS = 50_000_000
# A cosine times this fits in 32 bits.
SCALE = 2**30


def nearest(queries: Floats, items: Floats, count: int) -> tuple[Ints, Floats]:
    """For each unit vector in `queries`, the rows of up to `count` near `items` and their cosines, in no order."""
    count = min(count, len(items))
    items = items.astype(np.float32, copy=False)
    if len(queries) * len(items) <= EXACT_COMPARISONS or len(items) <= PROBES * CELL_ITEMS:
        return _top(queries.astype(np.float32) @ items.T, count)
    centres, cell = _cells(items)
    members = _groups(cell, len(centres))
    contents = [items[rows].T for rows in members]

    def search(block: Floats) -> tuple[Ints, Floats]:
        block = block.astype(np.float32, copy=False)
        probed = _top(block @ centres.T, PROBES)[0].ravel()
        found = np.zeros((len(probed), count), dtype=np.int32)
        cosines = np.full(found.shape, -1, dtype=np.float32)
        for rows, vectors, probes in zip(members, contents, _groups(probed, len(centres)), strict=True):
            best, values = _top(block.take(probes // PROBES, axis=0) @ vectors, min(count, len(rows)))
            found[probes, : best.shape[1]], cosines[probes, : best.shape[1]] = rows.take(best), values
        best, values = _top(cosines.reshape(len(block), -1), count)
        return np.take_along_axis(found.reshape(len(block), -1), best, axis=1), values

    with threadpool_limits(1):
        parts = in_parallel(search, np.array_split(queries, max(cores(), len(queries) // BLOCK_QUERIES)))
    return np.concatenate([rows for rows, _ in parts]), np.concatenate([values for _, values in parts])


def _top(cosines: Floats, count: int) -> tuple[Ints, Floats]:
    """The columns and values of each row's `count` largest cosines. `cosines` is overwritten.

    Each is rounded to make room for its column, since partitioning values is much quicker than finding their places.
    """
    columns = (1 << cosines.shape[1].bit_length()) - 1
    cosines *= SCALE
    packed = cosines.astype(np.int32)
    packed &= ~columns
    packed |= np.arange(cosines.shape[1], dtype=np.int32)
    if count:
        packed.partition(-count, axis=1)
    best = packed[:, packed.shape[1] - count :]
    return best & columns, (best & ~columns).astype(np.float32) / SCALE


def _groups(cell: Ints, cells: int) -> list[Ints]:
    """The places that hold each cell's number."""
    return np.split(np.argsort(cell, kind="stable"), np.cumsum(np.bincount(cell, minlength=cells))[:-1])


def _cells(items: Floats) -> tuple[Floats, Ints]:
    """Spherical k-means: the cells' centres, and each item's cell."""
    centres, sample = items[::CELL_ITEMS], np.ascontiguousarray(items[::SAMPLE_STRIDE])
    for _ in range(ROUNDS):
        cell = _nearest_centres(sample, centres)
        centres = unit(matrix(cell, np.arange(len(sample)), 1, (len(centres), len(sample))) @ sample)
    return centres, _nearest_centres(items, centres)


def _nearest_centres(items: Floats, centres: Floats) -> Ints:
    blocks = slices(len(items), BLOCK_ITEMS)
    return np.concatenate(in_parallel(lambda rows: (items[rows] @ centres.T).argmax(axis=1), blocks))
