"""Past decisions, by word and by editor, and undoing any of them."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import answering, services
from lexicon_app.review.dependents import dependents_of
from lexicon_app.review.forms import HistoryFilter
from lexicon_app.review.models import Decision, DecisionQuerySet, LookState
from lexicon_app.review.views.paging import slice_of
from lexicon_app.runs.services import retrain_if_due
from lexicon_app.teams.access import editors_of, project_for, user_of
from lexicon_app.teams.models import Role

MOST_LISTED = 100
RECENT_NOTES = 5


def decisions(request: HttpRequest, slug: str) -> HttpResponse:
    project, form = project_for(request, slug), HistoryFilter(request.GET)
    chosen = form.chosen()
    rows = _visible(request, project).filter(**{name: chosen[name] for name in ("editor", "verdict") if name in chosen})
    blind = project.looks.filter(state=LookState.WAITING).exclude(first_user=user_of(request).pk)
    notes = project.notes.exclude(key__in=blind.values("key")).select_related("flagged_for").order_by("-id")
    if key := word_key(chosen.get("word", "")):
        ends = (project.decisions.filter(**{end: key}).values("id") for end in ("key", "target_key", "proposed_key"))
        rows, notes = rows.filter(Q(*(("pk__in", ids) for ids in ends), _connector=Q.OR)), notes.filter(key=key)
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
    shown = get_object_or_404(_visible(request, project), pk=number)
    step = _step(shown, whole="step" in request.GET)
    dependents = dependents_of(project, step)
    visible = _visible(request, project).filter(pk__in=[each.pk for each in dependents[:MOST_LISTED]])
    context = {
        "project": project,
        "decision": shown,
        "step": step,
        "batch_size": len(_step(shown, whole=True)),
        "dependents": visible,
        "dependent_count": len(dependents),
    }
    return render(request, "review/decision.html", context)


@require_POST
def undo(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """If other decisions depend on it, the editor is shown them first, and says whether they go too."""
    project, whole = project_for(request, slug, Role.EDITOR), "step" in request.POST
    chosen = get_object_or_404(_visible(request, project), pk=number)
    step = _step(chosen, whole=whole)
    dependents, fate = dependents_of(project, step), request.POST.get("dependents")
    if dependents and fate not in ("keep", "undo"):
        return redirect(reverse("decision", args=[slug, number]) + "?step" * whole)
    step += dependents if fate == "undo" else []
    services.undo_all(project=project, decisions=step, user=user_of(request))
    retrain_if_due(project=project)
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


def _visible(request: HttpRequest, project: Project) -> DecisionQuerySet:
    return Decision.objects.filter(project=project).seen_by(user_of(request).pk).select_related("undo", "look")


def _step(decision: Decision, *, whole: bool) -> list[Decision]:
    if whole and decision.batch:
        return services.batch_of(decision.project, decision.batch)
    return [] if hasattr(decision, "undo") else [decision]
