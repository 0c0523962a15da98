"""The array types and the few array idioms that the whole package shares."""

from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

type Ints = npt.NDArray[np.integer[Any]]
type Floats = npt.NDArray[np.floating[Any]]
type Flags = npt.NDArray[np.bool_]
type Matrix = sparse.csr_array


def matrix(rows: npt.ArrayLike, columns: npt.ArrayLike, values: npt.ArrayLike, shape: tuple[int, int]) -> Matrix:
    """A sparse matrix from coordinates. Values at the same place are summed."""
    places = (np.asarray(rows, dtype=np.int32), np.asarray(columns, dtype=np.int32))
    return sparse.csr_array(
        (np.broadcast_to(np.asarray(values, dtype=np.float32), len(places[0])), places), shape=shape
    )


def cells(source: Matrix, rows: Ints, columns: Ints) -> Floats:
    """The values at (rows[i], columns[i])."""
    if not len(rows) or not source.nnz:
        return np.zeros(len(rows), dtype=np.float32)
    source.sort_indices()
    return np.asarray(source[rows.astype(np.int32), columns.astype(np.int32)])


def row_numbers(source: Matrix) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(source.shape[0], dtype=np.int32), np.diff(source.indptr))


def scale_rows(source: Matrix, factors: Floats) -> Matrix:
    scaled = source.copy()
    scaled.data *= factors[row_numbers(source)]
    return scaled


def shares(source: Matrix) -> Matrix:
    """Each value as a share of its row's sum."""
    return scale_rows(source, 1 / np.maximum(source.sum(axis=1), 1e-9))


def strongest(source: Matrix, count: int) -> Matrix:
    """Only the `count` largest values of each row. Ties go to the lowest column."""
    source.sort_indices()
    rows = row_numbers(source)
    # Positive floats sort as their bits do, so one integer holds both keys.
    bits = source.data.astype(np.float32).view(np.uint32)
    order = np.argsort((rows.astype(np.int64) << 32) - bits, kind="stable")
    kept = np.sort(order.compress(np.arange(len(order)) - source.indptr.take(rows) < count))
    starts = np.searchsorted(kept, source.indptr).astype(np.int32)
    return sparse.csr_array((source.data.take(kept), source.indices.take(kept), starts), source.shape, np.float32)


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """Repeat item i counts[i] times. Returns each copy's item, and its number among that item's copies."""
    items = np.repeat(np.arange(len(counts)), counts)
    return items, np.arange(len(items)) - np.repeat(np.cumsum(counts) - counts, counts)


def tile(tags: Ints, breaks: Flags, pattern: str) -> tuple[Ints, Ints]:
    """The starts and ends of a pattern's matches in a string of ASCII codes. No match runs across a break."""
    text = np.insert(tags.astype(np.uint8), np.flatnonzero(breaks), ord("|")).tobytes().decode()
    pieces = pl.Series([text]).str.extract_all(f"(?:{pattern})|.").explode()
    lengths = pieces.str.len_bytes().to_numpy().astype(np.int64) * (pieces != "|").to_numpy()
    ends = np.cumsum(lengths)
    matched = pieces.str.contains(f"^(?:{pattern})$").to_numpy()
    return (ends - lengths)[matched], ends[matched]


def distinct_rows(columns: list[Ints]) -> tuple[Ints, Ints]:
    """For a table of integer columns: the first row of each distinct kind, and every row's kind."""
    table = pl.DataFrame({str(place): column for place, column in enumerate(columns)})
    firsts = table.with_row_index().select(pl.col("index").min().over(table.columns)).to_series().to_numpy()
    is_first = firsts == np.arange(len(firsts))
    return np.flatnonzero(is_first), (np.cumsum(is_first, dtype=np.int32) - 1)[firsts]


def dots(first: Floats, second: Floats) -> Floats:
    """The dot product of each row with its counterpart."""
    return np.asarray(np.vecdot(first, second))


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros stays one."""
    vectors = vectors.astype(np.float32, copy=False)
    return vectors / np.maximum(np.sqrt(dots(vectors, vectors)), np.float32(1e-9))[:, None]


def discounted(chance: pl.Expr, doubts: list[tuple[pl.Expr, float]]) -> pl.Expr:
    """A chance, multiplied by the factor of each doubt that holds."""
    for doubt, factor in doubts:
        chance *= pl.when(doubt).then(factor).otherwise(1.0)
    return chance


def sums(places: npt.ArrayLike, values: npt.ArrayLike, size: int) -> Floats:
    """The sum of the values at each of `size` places."""
    return np.bincount(np.asarray(places), np.asarray(values), size).astype(np.float64, copy=False)


def row_maxima(source: Matrix) -> Floats:
    """The largest value of each row, for a matrix with none below 0."""
    maxima = np.zeros(source.shape[0], dtype=np.float32)
    filled = np.diff(source.indptr) > 0
    maxima[filled] = np.maximum.reduceat(source.data, source.indptr[:-1][filled])
    return maxima


def slices(length: int, size: int) -> list[slice]:
    """Consecutive parts of at most `size` items. There is always one."""
    return [slice(start, start + size) for start in range(0, max(1, length), size)]


def preceding[Array: (Ints, Flags)](values: Array, distance: int = 1) -> Array:
    """For each item the value so many places before it. The first items get zero or False."""
    return np.concatenate([np.zeros(distance, values.dtype), values])[: len(values)]


def following[Array: (Ints, Flags)](values: Array, distance: int = 1) -> Array:
    """For each item the value so many places after it. The last items get zero or False."""
    return np.concatenate([values, np.zeros(distance, values.dtype)])[distance:]


def flags_at(positions: Ints, size: int) -> Flags:
    """True at the given positions, leaving out any past the end."""
    flags = np.zeros(size, dtype=bool)
    flags[positions[positions < size]] = True
    return flags


def ranges(starts: Ints, ends: Ints) -> Ints:
    """Every position from each start up to its end."""
    item, offset = spread(ends - starts)
    return starts[item] + offset
