import re
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.files import File
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from extraction.errors import InputError
from lexicon_app.corpora import services
from lexicon_app.corpora.models import Draft
from lexicon_app.pages import refusals_shown
from lexicon_app.projects.models import Project
from lexicon_app.runs.services import remove_corpus, start_extraction
from lexicon_app.teams.access import project_for
from lexicon_app.teams.models import Role

# More than this makes a run long enough to look at the text first.
PREVIEW_BYTES = 2_000_000
SHOWN_DRAFTS = 50


@require_POST
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    files: list[File[Any]] = list(request.FILES.getlist("files"))
    # The page sends pasted text as a file, since a form's fields may only be small.
    sent = request.FILES.getlist("text")
    text = (
        sent[0].read(4 * services.MAX_PASTED_CHARACTERS + 1).decode(errors="replace")
        if sent
        else request.POST.get("text", "")
    )
    with refusals_shown(request, "Nothing was added."):
        if text.strip():
            files.append(services.pasted(text, request.POST.get("name", "")))
        drafts = services.upload_drafts(project=project, files=files)
        previews = [draft.preview for draft in drafts]
        if error := next((found.error for found in previews if found.error and not found.report.columns), None):
            services.discard_drafts(drafts=drafts)
            raise InputError(error)
        has_question = any(found.error or found.other_language for found in previews)
        if has_question or "preview" in request.POST or sum(draft.size for draft in drafts) > PREVIEW_BYTES:
            return redirect("preview_corpora", slug)
        _add(request, project, drafts)
    return redirect("project", slug)


def preview(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    drafts = list(project.drafts.all())
    ready = [draft.pk for draft in drafts if not (draft.preview.error or draft.preview.other_language)]
    context = {
        "project": project,
        "drafts": drafts[:SHOWN_DRAFTS],
        "unshown": len(drafts[SHOWN_DRAFTS:]),
        "ready": ready,
    }
    return render(request, "corpora/preview.html", context)


@require_POST
def column(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    draft = get_object_or_404(project_for(request, slug, Role.EDITOR).drafts.exclude(found={}), pk=number)
    services.choose_column(draft=draft, column=request.POST.get("column", ""))
    return redirect("preview_corpora", slug)


@require_POST
def add(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    chosen = set(re.findall(r"\d+", request.POST.get("drafts", "")))
    with refusals_shown(request, "Nothing was added."):
        _add(request, project, [draft for draft in project.drafts.all() if str(draft.pk) in chosen])
    return _onward(project)


@require_POST
def discard(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    services.discard_drafts(drafts=list(project.drafts.filter(pk=number)))
    return _onward(project)


@require_POST
def remove(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    corpus = get_object_or_404(project_for(request, slug, Role.OWNER).corpora, pk=number)
    with refusals_shown(request):
        remove_corpus(corpus=corpus)
        messages.info(request, f"{corpus.name} was removed. Every decision is kept.")
    return redirect("project", slug)


def _add(request: HttpRequest, project: Project, drafts: Sequence[Draft]) -> None:
    # A draft in another language gets here only by its own "Add it anyway".
    added, repeated = services.add_drafts(project=project, drafts=drafts, any_language=True)
    for name in repeated:
        messages.info(request, f"{name} is already in this project, so it was not added again.")
    if added:
        start_extraction(project=project)


def _onward(project: Project) -> HttpResponse:
    return redirect("preview_corpora" if project.drafts.exists() else "project", project.slug)
