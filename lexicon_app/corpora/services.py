import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from extraction.errors import InputError
from extraction.progress import Progress, quietly
from extraction.reading.paragraphs import read_paragraphs
from extraction.reading.shards import write_shards
from lexicon_app.corpora.models import Corpus, Shard
from lexicon_app.projects.models import Project
from lexicon_app.projects.uploads import store

# About how many words a byte of upload holds, for a progress bar. Compressed files hold more.
WORDS_PER_BYTE = 0.3


def add_corpora(
    *, project: Project, files: Sequence["File[Any]"], read_now: Progress | None = None
) -> tuple[list[Corpus], list[str]]:
    """Add all of the files or none. Returns the new corpora, and the names of files that the project already had.

    Unless `read_now` is given, to report to, only the start of each file is checked.
    The next extraction then reads the rest.
    """
    uploads = [store(project, file) for file in files]
    added, repeated = [], []
    try:
        for upload in uploads:
            with closing(read_paragraphs(upload.path, upload.name)) as paragraphs:
                next(paragraphs)
        for upload in uploads:
            corpus, created = project.corpora.get_or_create(file=upload.stored, defaults={"name": upload.name})
            if created:
                added.append(corpus)
            else:
                repeated.append(upload.name)
        if read_now:
            for corpus in added:
                read_corpus(corpus, read_now)
    except BaseException:
        for corpus in added:
            delete_corpus(corpus)
        for upload in uploads:
            _delete_if_unused(project, upload.stored)
        raise
    return added, repeated


def read_corpus(corpus: Corpus, progress: Progress = quietly) -> None:
    """Cut a corpus into shards. One that turns out to be unreadable is removed."""
    project = corpus.project
    shards: list[Shard] = []
    try:
        for shard in write_shards(read_paragraphs(Path(corpus.file.path), corpus.name), project.shard_folder):
            shards.append(Shard(corpus=corpus, checksum=shard.checksum, words=shard.words))
            words = sum(shard.words for shard in shards)
            progress(words / (words + WORDS_PER_BYTE * corpus.file.size / 2))
    except InputError:
        delete_corpus(corpus, shards)
        raise
    Shard.objects.bulk_create(shards, ignore_conflicts=True)


def delete_corpus(corpus: Corpus, unsaved_shards: Sequence[Shard] = ()) -> None:
    """Delete a corpus and its text. Decisions keep their own copy of the sentences that they cite."""
    project = corpus.project
    with transaction.atomic():
        shards = [*Shard.objects.filter(corpus_id=corpus.pk), *unsaved_shards]
        Corpus.objects.filter(pk=corpus.pk).delete()
    shared = set(Shard.objects.filter(corpus__project=project).values_list("checksum", flat=True))
    for shard in shards:
        if shard.checksum not in shared:
            shard.path(project).unlink(missing_ok=True)
            shutil.rmtree(shard.analysis_folder(project), ignore_errors=True)
    _delete_if_unused(project, str(corpus.file))


def _delete_if_unused(project: Project, stored: str) -> None:
    if not project.corpora.filter(file=stored).exists() and not project.wordnets.filter(file=stored).exists():
        default_storage.delete(stored)
