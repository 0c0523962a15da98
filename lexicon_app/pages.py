"""What the pages have in common."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from extraction.errors import InputError


@contextmanager
def refusals_shown(request: HttpRequest, outcome: str = "") -> Iterator[None]:
    """Turn a service's refusal into a message on the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, f"{error} {outcome}".strip())


@contextmanager
def on_disk(upload: UploadedFile[Any]) -> Iterator[Path]:
    """A file that is read once and not kept."""
    with tempfile.NamedTemporaryFile() as copy:
        copy.writelines(upload.chunks())
        copy.flush()
        yield Path(copy.name)
