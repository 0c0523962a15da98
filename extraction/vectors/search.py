"""Approximate nearest neighbours: the items are grouped into cells, and a query looks only in the nearest cells."""

import numpy as np
from threadpoolctl import threadpool_limits

from extraction.arrays import Floats, Ints, matrix, unit
from extraction.progress import in_parallel

CELL_ITEMS = 256
PROBES = 14
# The cells are fitted in this many rounds, on every so many items.
ROUNDS, SAMPLE_STRIDE = 3, 4
BLOCK_QUERIES = 8000
# Up to this many comparisons, looking at every item is quick enough.
EXACT_COMPARISONS = 50_000_000


def nearest(queries: Floats, items: Floats, count: int) -> tuple[Ints, Floats]:
    """For each unit vector in `queries`, the rows of up to `count` near `items` and their cosines, in no order."""
    count = min(count, len(items))
    items = items.astype(np.float32, copy=False)
    if len(queries) * len(items) <= EXACT_COMPARISONS or len(items) <= PROBES * CELL_ITEMS:
        return _top(queries.astype(np.float32) @ items.T, count)
    centres, cell = _cells(items)
    members = [np.flatnonzero(cell == number) for number in range(len(centres))]

    def search(block: Floats) -> tuple[Ints, Floats]:
        block = block.astype(np.float32)
        probed = _top(block @ centres.T, PROBES)[0]
        found = np.zeros((len(block), PROBES, count), dtype=np.int32)
        cosines = np.full(found.shape, -1, dtype=np.float32)
        for number, rows in enumerate(members):
            query, probe = np.nonzero(probed == number)
            best, values = _top(block[query] @ items[rows].T, min(count, len(rows)))
            found[query, probe, : best.shape[1]], cosines[query, probe, : best.shape[1]] = rows[best], values
        best, values = _top(cosines.reshape(len(block), -1), count)
        return np.take_along_axis(found.reshape(len(block), -1), best, axis=1), values

    with threadpool_limits(1):
        parts = in_parallel(search, np.array_split(queries, 1 + len(queries) // BLOCK_QUERIES))
    return np.concatenate([rows for rows, _ in parts]), np.concatenate([values for _, values in parts])


def _top(values: Floats, count: int) -> tuple[Ints, Floats]:
    places = np.argpartition(values, -count, axis=1)[:, -count:] if count else np.zeros((len(values), 0), dtype=int)
    return places, np.take_along_axis(values, places, axis=1)


def _cells(items: Floats) -> tuple[Floats, Ints]:
    """Spherical k-means: the cells' centres, and each item's cell."""
    centres, sample = items[::CELL_ITEMS], np.ascontiguousarray(items[::SAMPLE_STRIDE])
    for _ in range(ROUNDS):
        cell = (sample @ centres.T).argmax(axis=1)
        centres = unit(matrix(cell, np.arange(len(sample)), 1, (len(centres), len(sample))) @ sample)
    return centres, np.concatenate(
        in_parallel(lambda block: (block @ centres.T).argmax(axis=1), np.array_split(items, 16))
    )
