"""Opening users' files, and writing our own so that a crash never leaves half of one."""

import errno
import io
import lzma
import uuid
import zlib
from collections.abc import Iterator
from compression.zstd import ZstdError
from contextlib import contextmanager
from pathlib import Path
from tarfile import TarError
from typing import IO, Any
from zipfile import BadZipFile

import chardet
from isal.igzip_lib import IsalError
from xopen import xopen

from extraction.errors import InputError

ENCODING_SAMPLE_BYTES = 4_000_000
# isal's stubs declare its error as an instance.
DAMAGE: tuple[Any, ...] = (OSError, EOFError, lzma.LZMAError, zlib.error, ZstdError, IsalError, BadZipFile, TarError)


@contextmanager
def damage_named(name: str) -> Iterator[None]:
    """Turn what decompressors and archives raise into a message. `name` is what the file's owner calls it."""
    try:
        yield
    except DAMAGE as error:
        # Decompressors raise OSError with no number. A full disk has one, and is no fault of this file.
        if getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise
        raise InputError(f"{name}: the compressed data is damaged or cut short. Get or pack it again.") from error


def open_file(path: Path, name: str) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"{name}: can't be read ({error.strerror}).") from error


@contextmanager
def open_bytes(path: Path, name: str) -> Iterator[IO[bytes]]:
    """Open a file that may be compressed."""
    with open_file(path, name) as raw, damage_named(name), xopen(raw, "rb", threads=0) as file:
        yield file


def encoding_of(start: bytes, name: str) -> str:
    found = chardet.detect(start, max_bytes=ENCODING_SAMPLE_BYTES, prefer_superset=False, compat_names=False)
    if found["encoding"] is None:
        raise InputError(f"{name}: this is a binary file ({found['mime_type']}), not text.")
    return found["encoding"].replace("ascii", "utf-8")


@contextmanager
def decoded(file: IO[bytes], encoding: str, name: str) -> Iterator[IO[str]]:
    try:
        with io.TextIOWrapper(file, encoding=encoding) as text:
            yield text
    except UnicodeError as error:
        raise InputError(f"{name}: it starts as {encoding} text and then changes. Save it as UTF-8.") from error


@contextmanager
def full_disk_named() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise InputError("The disk that Genus writes to is full. Make room, and try again.") from error
        raise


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
