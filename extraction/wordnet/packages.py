"""Wordnets in a tar or zip archive, as the Open Multilingual Wordnet publishes them."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from extraction.errors import InputError
from extraction.reading.archives import Member, is_tar, is_zip, tar_members, zip_members
from extraction.reading.sources import open_source
from extraction.wordnet.document import CHUNK_BYTES, NotAWordnet
from extraction.wordnet.reader import Lexicon, read_lexicons

MAX_UNPACKED_BYTES = 2 * 2**30
MAX_RECORDS = 15_000_000


def read_package(path: Path, name: str, folder: Path) -> list[Lexicon]:
    """The lexicons in a file or an archive. An archive's documents are copied to `folder`, under names of our own."""
    with open_source(path, name) as source:
        if is_tar(source):
            documents = list(_unpack(tar_members(source), name, folder))
        elif is_zip(source):
            with source.zip() as archive:
                documents = list(_unpack(zip_members(source, archive), name, folder))
        else:
            return read_lexicons(path, name)
    lexicons = []
    for document in documents:
        with suppress(NotAWordnet):
            lexicons += read_lexicons(*document)
        if sum(each.records for each in lexicons) > MAX_RECORDS:
            raise _too_much(name, f"{MAX_RECORDS:,} ids and references")
    if not lexicons:
        raise InputError(f"{name}: this archive holds no WN-LMF file.")
    for lexicon in lexicons:
        lexicon.package = path
    return lexicons


def _unpack(members: Iterator[Member], name: str, folder: Path) -> Iterator[tuple[Path, str]]:
    size = 0
    for member in members:
        if (source := member()).suffix != ".xml":
            continue
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as copy:
            while chunk := source.read(CHUNK_BYTES):
                if (size := size + len(chunk)) > MAX_UNPACKED_BYTES:
                    raise _too_much(name, f"{MAX_UNPACKED_BYTES // 2**20:,} MB of XML")
                copy.write(chunk)
        yield Path(copy.name), source.label


def _too_much(name: str, limit: str) -> InputError:
    return InputError(f"{name}: a package may hold {limit}. Give only the wordnets that you need.")
