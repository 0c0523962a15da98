"""The page about a project's wordnets, their flaws, and moves to other releases."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from extraction.errors import InputError
from extraction.wordnet.index import word_key
from lexicon_app.projects.forms import MoveForm
from lexicon_app.projects.models import Outcome
from lexicon_app.projects.moving import move_project
from lexicon_app.teams.access import project_for, user_of
from lexicon_app.teams.models import Role

PAGE_ROWS = 50


def page(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    index = project.open_index()
    counts = index.flaw_counts()
    kind = request.GET.get("flaw") if request.GET.get("flaw") in counts else next(iter(counts), "")
    listed = Paginator(range(counts.get(kind or "", 0)), PAGE_ROWS).get_page(request.GET.get("page"))
    context = {
        "project": project,
        "flaw_counts": counts,
        "kind": kind,
        "page": listed,
        "flaws": index.flaws(kind, PAGE_ROWS, listed.start_index() - 1) if kind else [],
        "has_extensions": project.wordnets.filter(is_extension=True).exists(),
        "form": MoveForm(),
    }
    return render(request, "projects/wordnet.html", context)


@require_POST
def move(request: HttpRequest, slug: str) -> HttpResponse:
    """Only the result is swapped in, so that the chosen files are still there after a preview."""
    project = project_for(request, slug, Role.OWNER)
    form = MoveForm(request.POST)
    context: dict[str, Any] = {"project": project}
    try:
        if not form.is_valid():
            raise InputError("An id can’t hold such characters.")
        report = move_project(
            project=project,
            files=request.FILES.getlist("wordnets"),
            wordnet_ids=form.wordnet_ids,
            base=form.cleaned_data["base"],
            drop_extensions=form.cleaned_data["drop_extensions"],
            editor=user_of(request).get_username(),
            only_to=request.POST.get("confirmed", ""),
        )
    except InputError as error:
        context["error"] = f"{error} Nothing was changed."
    else:
        if report.move.pk:
            return HttpResponseClientRedirect(reverse("moved", args=[slug, report.move.pk]))
        context |= {"move": report.move, "rows": report.stranded[:PAGE_ROWS], "more": report.stranded[PAGE_ROWS:]}
    return render(request, "projects/move_preview.html", context)


def moved(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    project = project_for(request, slug)
    chosen = get_object_or_404(project.moves, pk=pk)
    outcome = request.GET.get("outcome") if request.GET.get("outcome") in Outcome.values else Outcome.STRANDED
    rows = Paginator(chosen.decisions.filter(outcome=outcome), PAGE_ROWS).get_page(request.GET.get("page"))
    keys = {word_key(row.word) for row in rows if row.outcome == Outcome.STRANDED}
    since = project.decisions.accepted().filter(key__in=keys, decided_at__gt=chosen.created_at)
    placed = set(since.values_list("key", flat=True))
    context = {"project": project, "move": chosen, "shown": outcome, "page": rows}
    listed = [(row, word_key(row.word) in placed) for row in rows]
    return render(request, "projects/moved.html", {**context, "rows": listed})
