"""Deleting what killed processes and ended runs left behind. Nothing here can't be made again.

A project's folder is never deleted for having no project: the database may just be another one than before.
"""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.db.models import Q
from django.utils import timezone

from lexicon_app.corpora.models import analyses_folder
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Standing
from lexicon_app.runs.models import ACTIVE, SILENCE, Kind, State, Worker

logger = logging.getLogger(__name__)
# A scratch file that was touched more recently may be in use, on this machine or another.
ABANDONED_SECONDS = 24 * 3600
ROUND_SECONDS = 3600
# The first format kept a tagger apart from its analyses, and a model for each ranking.
FIRST_FORMAT_ONLY = ["tagger.npz", "models"]


def clean() -> int:
    """Safe while the server runs. Returns the number of bytes freed."""
    scratch = [
        *settings.FILE_UPLOAD_TEMP_DIR.iterdir(),
        *settings.VECTOR_CACHE.glob(".*"),
        *settings.MEDIA_ROOT.glob("*/**/.*"),
    ]
    freed = sum(_delete(path) for path in scratch if _is_abandoned(path))
    freed += sum(_delete(path) for project in Project.objects.all() for path in _unused(project))
    SessionStore.clear_expired()
    Worker.objects.filter(seen_at__lt=timezone.now() - 100 * SILENCE).delete()
    _forget_delivered_messages()
    return freed


def keep_clean() -> None:
    while True:
        try:
            if freed := clean():
                logger.info("Deleted %.1f MB of files that nothing uses.", freed / 1e6)
        except (OSError, Error) as error:
            logger.warning("The clean-up failed: %s", error)
        connection.close()
        time.sleep(ROUND_SECONDS)


def _unused(project: Project) -> Iterator[Path]:
    yield from (path for path in project.folder.glob("analyses-*") if path != analyses_folder(project))
    yield from (path for name in FIRST_FORMAT_ONLY for path in project.folder.glob(name))
    # Folders are listed before their runs, and runs before their users, so that one made meanwhile is not missed.
    folders = list((project.folder / "runs").glob("[0-9]*"))
    kept = set(
        project.runs.filter(Q(state__in=ACTIVE) | Q(state=State.DONE) & ~Q(kind=Kind.EXTRACT)).values_list(
            "pk", flat=True
        )
    )
    kept.update(project.rankings.filter(standing=Standing.CURRENT).values_list("extraction", flat=True))
    kept.update(project.runs.filter(state__in=ACTIVE).values_list("basis", flat=True))
    # A retraining that an extraction has overtaken still reads the older evidence.
    if not project.runs.filter(state=State.RUNNING).exclude(kind=Kind.EXTRACT).exists():
        yield from (folder for folder in folders if folder.name not in map(str, kept))


def _is_abandoned(path: Path) -> bool:
    # Making a hard link changes a file's ctime and leaves its mtime.
    return all(max(found.st_mtime, found.st_ctime) < time.time() - ABANDONED_SECONDS for found in _stats(path))


def _delete(path: Path) -> int:
    size = sum(found.st_size for found in _stats(path))
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
    return size


def _stats(path: Path) -> Iterator[os.stat_result]:
    for each in [path, *path.rglob("*")]:
        with suppress(FileNotFoundError):
            yield each.lstat()


def _forget_delivered_messages() -> None:
    """The embedded broker only hides them. Until a worker has started, it has no table."""
    if settings.EMBEDDED_BROKER and settings.BROKER_FILE.exists():
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(settings.BROKER_FILE)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
