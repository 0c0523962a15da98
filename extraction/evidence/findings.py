"""What the searching methods found. They go by words, not numbers, since a search may find words of its own."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import polars as pl

from extraction.tables import Tables


class Finding(NamedTuple):
    """One snippet that relates two words."""

    vote: str
    pattern: str
    word: str
    other: str
    source: str
    pieces: Sequence[tuple[str, str]]
    weight: float = 1.0


@dataclass(frozen=True)
class Findings(Tables):
    #: A row for each `Finding`, with its pieces as JSON.
    pairs: pl.DataFrame
    #: The seed pairs that patterns were discovered from: hyponym, hypernym.
    seeds: pl.DataFrame

    @classmethod
    def of(cls, findings: Iterable[Finding], seeds: Sequence[Sequence[str]] = ()) -> Self:
        rows = [(*finding[:-2], json.dumps(finding.pieces, ensure_ascii=False), finding.weight) for finding in findings]
        pairs = pl.DataFrame(rows, dict.fromkeys(Finding._fields, pl.String) | {"weight": pl.Float64}, orient="row")
        return cls(pairs, pl.DataFrame(list(seeds), {"hyponym": pl.String, "hypernym": pl.String}, orient="row"))

    @classmethod
    def none(cls) -> Self:
        return cls.of([])
