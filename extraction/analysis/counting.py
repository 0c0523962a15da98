"""Adding up the shards' counts in bounded memory, however many shards there are."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from extraction.analysis.shard import Analysis
from extraction.analysis.spellings import PLACE
from extraction.arrays import Ints

SHARDS_AT_ONCE = 20
BUCKETS = 2**26


def in_groups(analyses: Sequence[Path], table: str, columns: list[str] | None = None) -> Iterator[list[pl.DataFrame]]:
    for start in range(0, len(analyses), SHARDS_AT_ONCE):
        yield [Analysis.read(folder, table, columns) for folder in analyses[start : start + SHARDS_AT_ONCE]]


def add_up(analyses: Sequence[Path], table: str, least: int, kept: pl.Expr) -> pl.DataFrame:
    """Sum a table's columns by `text`. A text that occurs fewer than `least` times may be left out, unless `kept`."""
    at_most = _upper_bounds(analyses, table) if least > 1 else None
    total: list[pl.DataFrame] = []
    for group in in_groups(analyses, table):
        rows = pl.concat(group).drop(PLACE, strict=False)
        if at_most is not None:
            rows = rows.filter(pl.lit(at_most[_buckets(rows)] >= least) | kept)
        total = [pl.concat([*total, rows]).group_by("text").agg(pl.all().sum())]
    return total[0]


def _upper_bounds(analyses: Sequence[Path], table: str) -> Ints:
    """Counts by hash. Texts that share a bucket share a count, so none is counted too low."""
    counts = np.zeros(BUCKETS, dtype=np.uint32)
    for rows in map(pl.concat, in_groups(analyses, table, ["text", "count"])):
        np.add.at(counts, _buckets(rows), rows["count"].to_numpy().astype(np.uint32))
    return counts


def _buckets(rows: pl.DataFrame) -> Ints:
    return (rows["text"].hash() % BUCKETS).to_numpy()
