"""Cutting corpora into shards, and deleting them.

Both change which paragraphs a project has, so one process at a time does either. Files are written first and count
only once the database names them. Whatever it doesn't name is swept away, at once or, after a kill, by the next comer.
"""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from django.conf import settings
from django.db import transaction
from filelock import FileLock, Timeout

from extraction.errors import InputError
from extraction.files import full_disk_named
from extraction.progress import Progress, quietly
from extraction.reading.corpus import read_corpus as paragraphs_of
from extraction.reading.languages import LanguageTally
from extraction.reading.shards import write_shards
from extraction.reading.sources import Report
from lexicon_app.corpora.models import UPLOAD_FOLDER, Corpus, Shard, analyses_folder
from lexicon_app.projects.models import Project

PATIENCE_SECONDS = 3


@full_disk_named()
def read_corpus(corpus: Corpus, progress: Progress = quietly) -> None:
    """Shard the paragraphs that the project doesn't have yet. A new corpus that proves unreadable is removed."""
    with _turn(corpus.project, lambda: progress(0)):
        if not Corpus.objects.filter(pk=corpus.pk, is_read=False).exists():
            return
        corpus.refresh_from_db()
        try:
            _read(corpus, progress)
        except InputError as error:
            if corpus.found:
                raise
            Corpus.objects.filter(pk=corpus.pk).delete()
            raise InputError(f"{error} It was not added.") from error


def delete_corpus(corpus: Corpus, *, wait: bool = False) -> None:
    """Delete a corpus and its text. Decisions keep their own copy of the sentences that they cite.

    The next extraction takes any paragraph that another corpus also has from that one.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS

    def give_up_in_time() -> None:
        if not wait and time.monotonic() > deadline:
            raise InputError("A corpus of this project is being read. Try again when that has ended.")

    with _turn(corpus.project, give_up_in_time):
        with transaction.atomic():
            Corpus.objects.filter(repeats_from=corpus.pk).update(is_read=False)
            Corpus.objects.filter(pk=corpus.pk).delete()
        _sweep(corpus.project)


def _read(corpus: Corpus, progress: Progress) -> None:
    from extraction.reading.repeats import Repeats

    project, folder = corpus.project, corpus.project.shard_folder
    earlier = {checksum: pk for pk, own in project.corpora.values_list("pk", "fingerprints") for checksum in own}
    report, tally, repeats = Report(), LanguageTally(), Repeats(folder, earlier)
    reading = paragraphs_of(Path(corpus.file.path), corpus.name, column=corpus.column, report=report, progress=progress)
    with closing(reading):
        shards = [
            Shard(corpus=corpus, places=f"{project.folder.name}/{folder.name}/{new.checksum}.places", **new._asdict())
            for new in write_shards(repeats.left_out_of(tally.watching(reading)), folder)
        ]
    corpus.is_read, corpus.found = True, asdict(report)
    corpus.other_language = tally.other_than(project.language_code)
    corpus.fingerprints += repeats.saved
    corpus.paragraphs += repeats.new
    corpus.repeats = max(0, repeats.total - corpus.paragraphs)
    with transaction.atomic():
        corpus.save(force_update=True)
        corpus.repeats_from.set(repeats.found_in - {corpus.pk})
        Shard.objects.bulk_create(shards, ignore_conflicts=True)


@contextmanager
def _turn(project: Project, while_waiting: Callable[[], None]) -> Iterator[None]:
    """The system frees the lock of a process that is killed, and the mark that it leaves asks for a sweep."""
    lock = FileLock(settings.GENUS_HOME / "locks" / f"{project.folder.name}.lock")
    mark = Path(lock.lock_file).with_suffix(".unswept")
    while not lock.is_locked:
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            break
        while_waiting()
    try:
        if mark.exists():
            _sweep(project)
        mark.touch()
        try:
            yield
        except BaseException:
            _sweep(project)
            raise
        mark.unlink()
    finally:
        lock.release()


def _sweep(project: Project) -> None:
    # An upload needs no turn. So its files are listed before their owners, and drafts before what they turn into.
    uploads = list((project.folder / UPLOAD_FOLDER).glob("*"))
    owned = {
        Path(name).name for rows in (project.drafts, project.corpora) for name in rows.values_list("file", flat=True)
    }
    kept = set(Shard.objects.filter(corpus__project=project).values_list("checksum", flat=True))
    kept.update(*project.corpora.values_list("fingerprints", flat=True))
    for path in [path for path in uploads if path.name not in owned]:
        path.unlink(missing_ok=True)
    for path in project.shard_folder.glob("*"):
        if path.stem not in kept:
            path.unlink(missing_ok=True)
    for path in analyses_folder(project).glob("[0-9a-f]" * 64):
        if path.name not in kept:
            shutil.rmtree(path, ignore_errors=True)
