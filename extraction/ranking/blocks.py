"""Words are described a block at a time, on every core, and ahead of need while one core trains a network."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from extraction.arrays import Flags, Ints
from extraction.progress import Progress, in_parallel

BLOCK_WORDS = 2000
# A described block takes about 25 MB.
MOST_BLOCKS_AHEAD = 9


def blocks_of(flags: Flags) -> list[Ints]:
    words = np.flatnonzero(flags)
    return np.array_split(words, 1 + len(words) // BLOCK_WORDS)


def on_each[Result](work: Callable[[Ints], Result], blocks: list[Ints], progress: Progress) -> list[Result]:
    with threadpool_limits(1):
        return in_parallel(work, blocks, progress)


class Descriptions:
    """Keeps what was described early until it is taken."""

    def __init__(self, describe: Callable[[Ints], pl.DataFrame]) -> None:
        self._describe = describe
        self._kept: dict[bytes, pl.DataFrame] = {}

    def take(self, block: Ints) -> pl.DataFrame:
        kept = self._kept.pop(block.tobytes(), None)
        return self._describe(block) if kept is None else kept

    def keep(self, block: Ints) -> pl.DataFrame:
        kept = self._kept[block.tobytes()] = self.take(block)
        return kept

    @contextmanager
    def working_ahead(self, blocks: list[Ints]) -> Iterator[None]:
        over = Event()
        with ThreadPoolExecutor(1) as beside:
            done = beside.submit(self._keep_until, blocks[:MOST_BLOCKS_AHEAD], over)
            try:
                yield
            finally:
                over.set()
        done.result()

    def _keep_until(self, blocks: Iterable[Ints], over: Event) -> None:
        for block in blocks:
            if not over.is_set():
                self.keep(block)
