"""Remembering slow work from one ranking of a body of evidence to the next."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from extraction.arrays import Floats, Ints
from extraction.files import replacing


class Memo:
    """Keeps a row of numbers for each word. With no folder it keeps nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def rows(self, name: str, keys: pl.Series, compute: Callable[[Ints], Floats]) -> Floats:
        """A row for each key. `compute` is given the places of the keys that the first such call lacked."""
        path = self._folder and self._folder / f"{name}.npz"
        if path is None or not path.exists():
            values = compute(np.arange(len(keys)))
            if path and len(keys):
                with replacing(path) as scratch:
                    np.savez(scratch, keys=np.frombuffer("\n".join(keys).encode(), dtype=np.uint8), values=values)
            return values
        with np.load(path) as saved:
            known = pl.Series(saved["keys"].tobytes().decode().split("\n"))
            places = keys.replace_strict(known, np.arange(len(known)), default=-1, return_dtype=pl.Int32).to_numpy()
            values = saved["values"][places]
        if len(missing := np.flatnonzero(places < 0)):
            values[missing] = compute(missing)
        return values
