"""Telling a full disk from other failures, and keeping its last few megabytes for editors' decisions."""

import errno
import shutil

from django.conf import settings

from extraction.errors import InputError

RESERVE_BYTES = 8 * 2**20
FULL = "The disk that Genus keeps its files on is full. Make room, and try again."
# Polars, SQLite and PostgreSQL give the system's error only as text.
SIGNS = ("No space left on device", "Disk quota exceeded", "database or disk is full")


def has_room() -> bool:
    folders = [settings.GENUS_HOME, settings.MEDIA_ROOT]
    return all(shutil.disk_usage(folder).free >= RESERVE_BYTES for folder in folders if folder.exists())


def require_room() -> None:
    if not has_room():
        raise InputError(FULL)


def is_cause_of(error: BaseException) -> bool:
    """Some libraries report only that a write was short, so any error counts while there is no room."""
    return getattr(error, "errno", None) == errno.ENOSPC or any(sign in str(error) for sign in SIGNS) or not has_room()
