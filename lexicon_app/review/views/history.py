"""Past decisions, by word and by editor, and undoing any of them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from extraction.wordnet.index import word_key
from lexicon_app.review import answering
from lexicon_app.review.forms import HistoryFilter
from lexicon_app.review.history import HasDependents, dependents_of, step_of, take_back, visible_to
from lexicon_app.review.views.paging import slice_of
from lexicon_app.teams.access import editors_of, project_for, user_of
from lexicon_app.teams.models import Role

MOST_LISTED = 100
RECENT_NOTES = 5


def decisions(request: HttpRequest, slug: str) -> HttpResponse:
    project, form = project_for(request, slug), HistoryFilter(request.GET)
    chosen = form.chosen()
    rows = visible_to(user_of(request), project, chosen.get("word", ""))
    rows = rows.filter(**{name: chosen[name] for name in ("editor", "verdict") if name in chosen})
    blind = project.looks.open_to(user_of(request).pk)
    notes = project.notes.exclude(key__in=blind.values("key")).select_related("flagged_for").order_by("-id")
    if key := word_key(chosen.get("word", "")):
        notes = notes.filter(key=key)
    if "editor" in chosen:
        notes = notes.filter(editor=chosen["editor"])
    context = {
        "project": project,
        "form": form,
        "chosen": chosen,
        "page": slice_of(rows.order_by("-id"), chosen.get("page")),
        "notes": notes[: MOST_LISTED if key else RECENT_NOTES],
        "editors": editors_of(project),
        "hidden": blind.exists(),
    }
    return render(request, "review/decisions.html", context)


def decision(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    project = project_for(request, slug)
    shown = get_object_or_404(visible_to(user_of(request), project), pk=number)
    step = step_of(shown, whole_batch="step" in request.GET)
    dependents = dependents_of(project, step)
    visible = visible_to(user_of(request), project).filter(pk__in=[each.pk for each in dependents[:MOST_LISTED]])
    context = {
        "project": project,
        "decision": shown,
        "step": step,
        "batch_size": len(step_of(shown, whole_batch=True)),
        "dependents": visible,
        "dependent_count": len(dependents),
    }
    return render(request, "review/decision.html", context)


@require_POST
def undo(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """If other decisions depend on it, the editor is shown them first, and says whether they go too."""
    project, whole = project_for(request, slug, Role.EDITOR), "step" in request.POST
    chosen = get_object_or_404(visible_to(user_of(request), project), pk=number)
    try:
        step = take_back(
            decision=chosen, user=user_of(request), whole_batch=whole, dependents=request.POST.get("dependents", "")
        )
    except HasDependents:
        return redirect(reverse("decision", args=[slug, number]) + "?step" * whole)
    what = f"{len(step)} decisions were" if len(step) > 1 else f"The decision on “{chosen.word}” was"
    messages.info(request, f"{what} undone.")
    back = request.POST.get("next", "")
    return redirect(
        back
        if back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        else reverse("decisions", args=[slug])
    )


@require_POST
def lower_flag(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    answering.lower_flags(project=project, user=user_of(request), key=get_object_or_404(project.notes, pk=number).key)
    return redirect("decisions", slug)
