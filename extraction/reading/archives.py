"""The files in zip and tar archives. Nothing is unpacked under its own name, so no path can lead anywhere."""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO, cast

from extraction.errors import InputError
from extraction.files import damage_named
from extraction.reading.paragraphs import clean
from extraction.reading.sources import Source, uncompressed

MAX_NAME_CHARACTERS = 300
SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}

#: Opens one file of an archive. It works only until the next is asked for.
Member = Callable[[], Source]


def is_zip(source: Source) -> bool:
    return source.head.startswith((b"PK\3\4", b"PK\5\6"))


def is_tar(source: Source) -> bool:
    return source.head[257:263] in (b"ustar\0", b"ustar ")


def zip_members(source: Source, archive: zipfile.ZipFile) -> Iterator[Member]:
    source.reading.count_members(len(archive.infolist()))
    for entry in archive.infolist():
        is_link = entry.external_attr >> 28 == 0xA
        if not entry.filename.endswith("/") and not is_link and not _is_hidden(entry.filename):
            yield partial(zip_member, source, archive, entry)


def zip_member(source: Source, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str = "") -> Source:
    name = name or _name(source, entry.filename)
    if entry.flag_bits & 1:
        raise InputError(f"{name}: it needs a password. Pack it again without one.")
    try:
        with damage_named(name):
            return uncompressed(source.inner(archive.open(entry), name))
    except NotImplementedError as error:
        raise InputError(f"{name}: its kind of compression can't be read. Pack it again as .tar.gz.") from error


def tar_members(source: Source) -> Iterator[Member]:
    def member(entry: tarfile.TarInfo) -> Source:
        return uncompressed(source.inner(cast(IO[bytes], archive.extractfile(entry)), _name(source, entry.name)))

    stream = source.stream()
    with damage_named(source.label), tarfile.open(fileobj=stream, mode="r|") as archive:
        while entry := archive.next():
            # It would otherwise remember every entry.
            archive.members.clear()  # type: ignore[attr-defined]
            source.reading.count_members(1)
            if entry.isfile() and not _is_hidden(entry.name):
                yield partial(member, entry)
        # A compressed archive's checksum comes last.
        while stream.read(len(source.head)):
            pass


def _name(source: Source, path: str) -> str:
    return f"{source.label}/{clean(str(PurePosixPath(path)).lstrip('/'))[-MAX_NAME_CHARACTERS:]}"


def _is_hidden(path: str) -> bool:
    parts = PurePosixPath(path.lower()).parts
    return any(part in SYSTEM_FILES or (part.startswith((".", "~$")) and part != "..") for part in parts)
