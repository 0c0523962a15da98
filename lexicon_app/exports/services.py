"""Asking for exports, and what to see to first."""

import shutil
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from extraction.errors import InputError
from lexicon_app.exports.formats import FORMATS
from lexicon_app.exports.models import Export
from lexicon_app.projects.models import Project
from lexicon_app.review.models import LookState
from lexicon_app.runs.models import ACTIVE, Kind
from lexicon_app.runs.services import cancel_run
from lexicon_app.runs.tasks import send

GAPS_COUNTED = 1000
GAPS_NAMED = 12
GAP_HEADINGS = {
    "parent": "New synsets with no parent",
    "definition": "New synsets with no definition",
    "example": "New synsets with no example",
    "disputed": "Disputed decisions, which stay out",
}


class Gap(NamedTuple):
    """Something that is incomplete."""

    #: A key of `GAP_HEADINGS`.
    kind: str
    #: How many, up to `GAPS_COUNTED`.
    number: int
    #: The newest few.
    lemmas: list[str]

    @property
    def heading(self) -> str:
        return GAP_HEADINGS[self.kind]

    @property
    def is_capped(self) -> bool:
        return self.number == GAPS_COUNTED


@transaction.atomic
def start_export(*, project: Project, format_name: str, editor: str = "") -> Export:
    """Have a worker make it. Requests for a format share the one that is waiting, which has yet to look at anything."""
    project.lock()
    if waiting := project.exports.filter(format=format_name, run__state="waiting").first():
        return waiting
    export = _create(project, format_name, editor)
    export.run = project.runs.create(kind=Kind.EXPORT)
    export.save()
    send(export.run)
    return export


def export_now(*, project: Project, format_name: str, editor: str = "") -> Export:
    """Make it in this process. If it fails, nothing is kept."""
    from lexicon_app.exports.making import write

    export = _create(project, format_name, editor)
    try:
        write(export)
    except BaseException:
        delete_export(export=export)
        raise
    return export


def delete_export(*, export: Export) -> None:
    if export.run and export.run.state in ACTIVE:
        cancel_run(run=export.run)
    folder = export.folder
    export.delete()
    shutil.rmtree(folder, ignore_errors=True)


def gaps_of(project: Project) -> list[Gap]:
    synsets = project.new_synsets.order_by("-id")
    wordings = project.wordings.filter(synset=OuterRef("synset"))
    # `attached=False` becomes NOT attached, for which SQLite uses no index.
    loose = synsets.filter(attached__in=[False])
    lacking: dict[str, QuerySet[Any, str]] = {"parent": loose.values_list("lemma", flat=True)}
    for text in ("definition", "example"):
        written = Exists(wordings.exclude(**{text: ""}))
        lacking[text] = synsets.filter(~written, described__in=[False]).values_list("lemma", flat=True)
    lacking["disputed"] = project.looks.filter(state=LookState.DISPUTED).values_list("first__word", flat=True)
    found = {kind: list(lemmas[:GAPS_COUNTED]) for kind, lemmas in lacking.items()}
    return [Gap(kind, len(lemmas), lemmas[:GAPS_NAMED]) for kind, lemmas in found.items() if lemmas]


@transaction.atomic
def _create(project: Project, format_name: str, editor: str) -> Export:
    if format_name not in FORMATS:
        raise InputError(f"There is no format '{format_name}'. Choose one of: {', '.join(FORMATS)}.")
    export = project.exports.create(format=format_name, editor=editor)
    # `wn` silently skips a version that it has. With the time in it, not even two installations give the same one.
    export.version = f"{export.created_at:%Y.%m.%d.%H%M%S}.{export.pk}"
    export.file_name = f"{project.slug}-{format_name}-{export.version}.{FORMATS[format_name].suffix}"
    if format_name == "lmf" and (base := project.wordnets.filter(is_base=True).first()):
        export.version = f"{base.version}+{export.version}"
    export.save()
    return export
