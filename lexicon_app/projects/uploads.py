"""Keeping users' files, unchanged and by checksum."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile

from extraction.errors import InputError
from extraction.reading.paragraphs import clean
from lexicon_app.projects.models import Project


class Upload(NamedTuple):
    #: What its owner calls it.
    name: str
    #: Its name in Django's storage.
    stored: str

    @property
    def path(self) -> Path:
        return Path(default_storage.path(self.stored))


def store(project: Project, file: File[Any]) -> Upload:
    upload = identify(project, file, "uploads")
    keep(file, upload.stored)
    return upload


def name_of(file: File[Any]) -> str:
    return clean(Path(file.name or "upload").name.encode(errors="replace").decode())


def identify(project: Project, file: File[Any], folder: str) -> Upload:
    """The names that a file will have. Nothing is written yet."""
    name = name_of(file)
    if isinstance(file, UploadedFile) and (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        raise InputError(f"{name}: it is larger than {settings.MAX_UPLOAD_BYTES // 2**30} GB. Compress it or split it.")
    checksum = hashlib.sha256()
    for chunk in file.chunks():
        checksum.update(chunk)
    return Upload(name, f"{project.folder.name}/{folder}/{checksum.hexdigest()}")


def keep(file: File[Any], stored: str) -> None:
    # A copy of another size was left by a process that was killed.
    if default_storage.exists(stored) and default_storage.size(stored) != file.size:
        default_storage.delete(stored)
    # If another request got there first, this copy is given another name, and isn't needed.
    if not default_storage.exists(stored) and (saved := default_storage.save(stored, file)) != stored:
        default_storage.delete(saved)


@contextmanager
def opened(paths: Sequence[Path]) -> Iterator[list[File[bytes]]]:
    """Files on disk, in the form that a browser's uploads have."""
    with ExitStack() as stack:
        files = []
        for path in paths:
            if path.exists() and not path.is_file():
                raise InputError(f"{path}: this is not a file. Give the files in a folder, or an archive of them.")
            try:
                files.append(File(stack.enter_context(path.open("rb")), path.name))
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}.") from error
        yield files
