"""One file, of an upload or inside one, as a stream whose start can be looked at first."""

import io
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any

from xopen import xopen

from extraction.errors import InputError
from extraction.files import ENCODING_SAMPLE_BYTES, damage_named, decoded, encoding_of, open_file
from extraction.progress import Progress, quietly
from extraction.reading import limits
from extraction.reading.ahead import decompressed_ahead

MAX_PROBLEMS = 100
SAMPLE_BYTES = 400_000
TRIAL_BYTES = 200_000
COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
COMPRESSION = re.compile(rb"\x1f\x8b|BZh[1-9][1\x17]|\xfd7zXZ\0|\x28\xb5\x2f\xfd")


@dataclass
class Report:
    """What reading an upload has shown so far."""

    #: How many files of each format gave text.
    formats: dict[str, int] = field(default_factory=dict)
    #: The columns of the first table, and the one that its text was taken from.
    columns: list[str] = field(default_factory=list)
    column: str = ""
    #: What was left out, and why. Past MAX_PROBLEMS they are only counted.
    problems: list[str] = field(default_factory=list)
    more_problems: int = 0

    @property
    def contents(self) -> str:
        """Such as "PDF (3 files), XLSX, from the column “body”"."""
        formats = [f"{name} ({count:,} files)" if count > 1 else name for name, count in self.formats.items()]
        return ", ".join(formats + [f"from the column “{self.column}”"] * bool(self.column))

    @property
    def problem_count(self) -> int:
        return len(self.problems) + self.more_problems

    def note(self, problem: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(problem)
        else:
            self.more_problems += 1


class Reading:
    """What all the files of one upload share: the user's choice of column, the report, and the limits."""

    def __init__(self, file: IO[bytes], name: str, column: str, report: Report, progress: Progress) -> None:
        self.file, self.name, self.column, self.report, self.progress = file, name, column, report, progress
        self._size = max(1, file.seek(0, io.SEEK_END))
        file.seek(0)
        self._unpacked = self._members = 0

    def count_bytes(self, count: int) -> None:
        self.expect_bytes(count)
        self._unpacked += count

    def expect_bytes(self, count: int) -> None:
        """Refuse now what would be refused once this many more bytes had been read."""
        if self._unpacked + count > limits.UNPACKED_BYTES:
            raise self._past(f"it unpacks to more than {limits.UNPACKED_BYTES // limits.GB} GB. Split it")
        if self._unpacked + count > max(limits.FREE_BYTES, limits.EXPANSION * self._size):
            raise self._past(
                f"it unpacks to more than {limits.EXPANSION} times its size, which text does only if it repeats "
                "itself. If it is sound, add it unpacked"
            )

    def count_members(self, count: int) -> None:
        self._members += count
        if self._members > limits.ARCHIVE_MEMBERS:
            raise self._past(f"it holds more than {limits.ARCHIVE_MEMBERS:,} files. Split it")

    def check_depth(self, depth: int) -> None:
        if depth > limits.LAYERS:
            raise self._past(f"it is packed more than {limits.LAYERS} layers deep. Unpack it first")

    def tell_progress(self, share: float | None = None) -> None:
        """Unless a share is given, the place reached in the upload."""
        self.progress(min(0.99, self.file.tell() / self._size if share is None else share))

    def _past(self, cause: str) -> limits.PastLimit:
        return limits.PastLimit(f"{self.name}: {cause}.")


class Source(io.RawIOBase):
    """It can be read once. `depth` counts the archives and compressions around it."""

    def __init__(self, file: IO[bytes], name: str, reading: Reading, depth: int = 0) -> None:
        reading.check_depth(depth)
        self._file, self.label, self.reading, self.depth = file, name, reading, depth
        self._failure: InputError | None = None
        self.head = self._take(ENCODING_SAMPLE_BYTES + 4)
        self._unread_head = io.BytesIO(self.head)

    def inner(self, file: IO[bytes], name: str) -> Source:
        return Source(file, name, self.reading, self.depth + 1)

    @property
    def suffix(self) -> str:
        """That of "Notes.TXT.gz" is ".txt"."""
        suffixes = PurePosixPath(self.label.lower()).suffixes
        return next((suffix for suffix in reversed(suffixes) if suffix not in COMPRESSED), "")

    @cached_property
    def encoding(self) -> str:
        return encoding_of(self.head, self.label)

    @cached_property
    def sample(self) -> str:
        """The start of the text, for telling its format."""
        text = self.head[:SAMPLE_BYTES].decode(self.encoding, errors="ignore").lstrip("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread_head.read(len(buffer)) or self._take(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def stream(self) -> IO[bytes]:
        return io.BufferedReader(self, min(limits.MB, len(self.head) + 1024))

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        with decoded(self.stream(), self.encoding, self.label) as file:
            yield file

    def whole_text(self) -> str:
        with self.text() as file:
            text = file.read(limits.WHOLE_CHARACTERS + 1)
        if len(text) > limits.WHOLE_CHARACTERS:
            raise InputError(f"{self.label}: it has more than {limits.WHOLE_CHARACTERS:,} characters. Split it.")
        return text

    @contextmanager
    def whole(self) -> Iterator[IO[bytes]]:
        """For formats that are read out of order. A copy has no name on disk, so not even a kill leaves it behind."""
        if not self.depth:
            self._file.seek(0)
            yield self._file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self.stream(), copy)
            copy.seek(0)
            yield copy

    @contextmanager
    def zip(self) -> Iterator[zipfile.ZipFile]:
        with self.whole() as file:
            with damage_named(self.label):
                archive = zipfile.ZipFile(file)
            with archive:
                self.reading.expect_bytes(sum(entry.file_size for entry in archive.infolist()))
                yield archive

    def _take(self, size: int) -> bytes:
        # An archive reports a member's failure and reads on. If the failure was its own, it must meet it again.
        if self._failure:
            raise self._failure
        try:
            with damage_named(self.label):
                data = self._file.read(size)
        except InputError as error:
            self._failure = error
            raise
        self.reading.count_bytes(len(data) if self.depth else 0)
        self.reading.tell_progress()
        return data


@contextmanager
def open_source(
    path: Path, name: str, *, column: str = "", report: Report | None = None, progress: Progress = quietly
) -> Iterator[Source]:
    """A file on disk, with any compression taken off. `name` is what its owner calls it."""
    with open_file(path, name) as file:
        source = Source(file, name, Reading(file, name, column, report or Report(), progress))
        if COMPRESSION.match(source.head):
            _try_if_repetitive(source, file)
            with decompressed_ahead(file) as content:
                yield uncompressed(source.inner(content, name))
        else:
            yield source


def _try_if_repetitive(source: Source, file: IO[bytes]) -> None:
    """Millions of tiny lines take minutes to read, but a moment to measure. Sound text stops the trial at once."""
    file.seek(0)
    size = 0
    with damage_named(source.label), xopen(file, "rb", threads=0) as content:
        while (block := content.read(TRIAL_BYTES)) and 20 * len(zlib.compress(block, 1)) < len(block):
            source.reading.expect_bytes(size := size + len(block))


def uncompressed(source: Source) -> Source:
    while COMPRESSION.match(source.head):
        source = source.inner(xopen(source.stream(), "rb", threads=0), source.label)
    return source
