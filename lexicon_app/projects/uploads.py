"""Keeping users' files, unchanged and by checksum."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.core.files import File
from django.core.files.storage import default_storage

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


def store(project: Project, file: "File[Any]") -> Upload:
    checksum = hashlib.sha256()
    for chunk in file.chunks():
        checksum.update(chunk)
    stored = f"{project.folder.name}/uploads/{checksum.hexdigest()}"
    # A copy of another size was left by a process that was killed.
    if default_storage.exists(stored) and default_storage.size(stored) != file.size:
        default_storage.delete(stored)
    if not default_storage.exists(stored):
        stored = default_storage.save(stored, file)
    return Upload(clean(Path(file.name or "upload").name.encode(errors="replace").decode()), stored)


@contextmanager
def opened(paths: Sequence[Path]) -> Iterator[list["File[bytes]"]]:
    """Files on disk, in the form that a browser's uploads have."""
    with ExitStack() as stack:
        files = []
        for path in paths:
            try:
                files.append(File(stack.enter_context(path.open("rb")), path.name))
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}.") from error
        yield files
