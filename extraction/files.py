"""Opening users' files, and writing our own so that a crash never leaves half of one."""

import io
import lzma
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import chardet
from isal.igzip_lib import IsalError
from xopen import xopen

from extraction.errors import InputError

ENCODING_SAMPLE_BYTES = 4_000_000


@contextmanager
def open_bytes(path: Path, name: str) -> Iterator[IO[bytes]]:
    """Open a file that may be compressed. `name` is what its owner calls it."""
    try:
        with path.open("rb") as raw, xopen(raw, "rb", threads=0) as file:
            yield file
    except (EOFError, lzma.LZMAError, zlib.error, IsalError) as error:  # type: ignore[misc]
        raise InputError(f"{name}: the compressed data is damaged or cut short. Compress it again.") from error
    except OSError as error:
        # Decompressors raise OSError with no number. A full disk has one, and is no fault of this file.
        if error.errno is not None and error.filename != str(path):
            raise
        raise InputError(f"{name}: can't be read ({error.strerror or error}).") from error


@contextmanager
def open_text(path: Path, name: str) -> Iterator[IO[str]]:
    """Open a text file, compressed or not, in whichever encoding it was saved."""
    with open_bytes(path, name) as file:
        sample = file.read(ENCODING_SAMPLE_BYTES + 4)
    found = chardet.detect(sample, max_bytes=ENCODING_SAMPLE_BYTES, prefer_superset=False, compat_names=False)
    if found["encoding"] is None:
        raise InputError(f"{name}: this is a binary file ({found['mime_type']}), not text. Save it as plain text.")
    encoding = found["encoding"].replace("ascii", "utf-8")
    try:
        with open_bytes(path, name) as file, io.TextIOWrapper(file, encoding=encoding) as text:
            yield text
    except UnicodeError as error:
        raise InputError(f"{name}: it starts as {encoding} text and then changes. Save it as UTF-8.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
