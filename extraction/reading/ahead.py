"""Decompressing on a second core. With xz, that takes as long as all the rest of reading plain text."""

import io
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO, Any, cast

from xopen import xopen

BLOCK_BYTES = 8 * 2**20


class _LargeReads(io.BufferedReader):
    """The thread waits for the interpreter's lock after each read, so the decompressors' small ones won't do."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(BLOCK_BYTES // 2 if size == io.DEFAULT_BUFFER_SIZE else size)


class _Ahead:
    def __init__(self, file: IO[bytes], pool: ThreadPoolExecutor) -> None:
        self._file, self._pool = file, pool
        self._block: io.BytesIO | None = None
        self._next: Future[bytes] | None = None

    def read(self, size: int) -> bytes:
        # A preview needs no more than the first read.
        if self._block is None:
            self._block = io.BytesIO()
            return self._file.read(size)
        if data := self._block.read(size):
            return data
        self._block = io.BytesIO(self._next.result() if self._next else self._file.read(size))
        self._next = self._pool.submit(self._file.read, BLOCK_BYTES)
        return self._block.read(size)


@contextmanager
def decompressed_ahead(file: Any) -> Iterator[IO[bytes]]:
    file.seek(0)
    with ThreadPoolExecutor(1) as pool:
        yield cast(IO[bytes], _Ahead(xopen(_LargeReads(file), "rb", threads=0), pool))
