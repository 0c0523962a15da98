"""Adding corpora. A file is first a draft, which can be previewed, and then a corpus or nothing."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from extraction.errors import InputError
from extraction.files import full_disk_named
from extraction.progress import Progress, between
from extraction.reading.paragraphs import clean
from extraction.reading.preview import Preview, preview
from lexicon_app.corpora.models import UPLOAD_FOLDER, Corpus, Draft
from lexicon_app.corpora.reading import delete_corpus as delete_corpus
from lexicon_app.corpora.reading import read_corpus
from lexicon_app.projects.models import Project
from lexicon_app.projects.uploads import identify, keep

MAX_COLUMN_CHARACTERS = 200
MAX_PASTED_CHARACTERS = 10_000_000


class OtherLanguage(InputError):
    """A file is clearly not in the project's language. `any_language` adds it all the same."""

    def __init__(self, project: Project, name: str, language: str) -> None:
        super().__init__(f"{name}: this looks like {language}, and the project is in {project.language.name}.")


def add_corpora(
    *,
    project: Project,
    files: Sequence[File[Any]],
    column: str = "",
    any_language: bool = False,
    read_now: Progress | None = None,
) -> tuple[list[Corpus], list[str]]:
    """Add all of the files or none. Returns the new corpora, and the names of files that the project already had.

    `column` names or numbers the text column of any tables. Unless `read_now` is given, to report to, only the start
    of each file is checked. The next extraction then reads the rest.
    """
    drafts = upload_drafts(project=project, files=files, column=column)
    try:
        return add_drafts(project=project, drafts=drafts, any_language=any_language, read_now=read_now)
    finally:
        discard_drafts(drafts=drafts)


def preview_files(*, project: Project, files: Sequence[File[Any]], column: str = "") -> list[Preview]:
    """How the start of each file would be read. Nothing is kept."""
    before = set(project.drafts.values_list("pk", flat=True))
    drafts = upload_drafts(project=project, files=files, column=column)
    discard_drafts(drafts=[draft for draft in drafts if draft.pk not in before])
    return [draft.preview for draft in drafts]


def pasted(text: str, name: str = "") -> File[bytes]:
    """Pasted text as a file to add. Without a name, its first words name it."""
    if len(text) > MAX_PASTED_CHARACTERS:
        raise InputError(f"That is more than {MAX_PASTED_CHARACTERS:,} characters to paste. Upload it as a file.")
    opening = " ".join(clean(text[:200]).replace("/", " ").replace(".", "").split()[:5])[:40]
    # The mark leaves no doubt about the encoding.
    data = text.encode("utf-8-sig", errors="replace")
    return ContentFile(data, name.replace("/", " ").strip(". ")[:100] or f"Pasted text “{opening}…”")


@full_disk_named()
def upload_drafts(*, project: Project, files: Sequence[File[Any]], column: str = "") -> list[Draft]:
    """Store the files and preview each. What is wrong with a file is in its preview."""
    if not files:
        raise InputError("Choose a file, or paste some text.")
    drafts = []
    try:
        for file in files:
            name, stored = identify(project, file, UPLOAD_FOLDER)
            draft, _ = project.drafts.update_or_create(file=stored, defaults={"name": name, "size": file.size})
            drafts.append(draft)
            keep(file, stored)
            choose_column(draft=draft, column=column)
    except BaseException:
        discard_drafts(drafts=drafts)
        raise
    return drafts


def choose_column(*, draft: Draft, column: str) -> None:
    """Preview a draft with this text column. With none, Genus chooses if the choice is clear."""
    draft.column = clean(column)[:MAX_COLUMN_CHARACTERS]
    draft.found = asdict(preview(Path(draft.file.path), draft.name, draft.project.language_code, draft.column))
    Draft.objects.filter(pk=draft.pk).update(column=draft.column, found=draft.found)


def add_drafts(
    *, project: Project, drafts: Sequence[Draft], any_language: bool = False, read_now: Progress | None = None
) -> tuple[list[Corpus], list[str]]:
    """`add_corpora` for files that are uploaded already."""
    for draft in drafts:
        found = draft.preview
        if found.error:
            raise InputError(found.error)
        # If all of the file is about to be read, all of it decides.
        if found.other_language and not any_language and (found.complete or not read_now):
            raise OtherLanguage(project, draft.name, found.other_language)
    added, repeated = _turn_into_corpora(project, drafts, unread_are_new=read_now is not None)
    if read_now:
        try:
            for number, corpus in enumerate(added):
                read_corpus(corpus, between(read_now, number / len(added), (number + 1) / len(added)))
                corpus.refresh_from_db()
                if corpus.other_language and not any_language:
                    raise OtherLanguage(project, corpus.name, corpus.other_language)
        except BaseException:
            for corpus in reversed(added):
                delete_corpus(corpus, wait=True)
            raise
    return added, repeated


def discard_drafts(*, drafts: Sequence[Draft]) -> None:
    for draft in drafts:
        # The file goes first: a kill then leaves a draft that can be seen and discarded, and a full disk has room.
        if not draft.project.corpora.filter(file=draft.file.name).exists():
            default_storage.delete(str(draft.file))
        Draft.objects.filter(pk=draft.pk).delete()


@transaction.atomic
def _turn_into_corpora(
    project: Project, drafts: Sequence[Draft], unread_are_new: bool
) -> tuple[list[Corpus], list[str]]:
    added, repeated = list[Corpus](), []
    for draft in drafts:
        column = draft.column if draft.preview.report.columns or not draft.preview.complete else ""
        corpus, created = project.corpora.get_or_create(
            file=draft.file.name, column=column, defaults={"name": draft.name}
        )
        # A command that was killed is run again.
        if created or (unread_are_new and not corpus.found and corpus not in added):
            added.append(corpus)
        else:
            repeated.append(draft.name)
        Draft.objects.filter(pk=draft.pk).delete()
    return added, repeated
