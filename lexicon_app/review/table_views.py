"""Candidates and decisions as tables."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.review import services
from lexicon_app.review.cards import matching
from lexicon_app.review.forms import CandidateFilter, DecisionFilter
from lexicon_app.review.models import UNDECIDED, Candidate, Ranking
from lexicon_app.runs.services import retrain_if_due
from lexicon_app.teams.access import project_for, user_of
from lexicon_app.teams.models import Role

PAGE_ROWS = 50


def candidates(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    form = CandidateFilter(request.GET, label_suffix="")
    form.is_valid()
    chosen, ranking = form.cleaned_data, Ranking.objects.current(project)
    rows = ranking.candidates.all() if ranking else Candidate.objects.none()
    rows = rows.filter(matching(chosen.get("q", "")), shelf__in=[chosen["shelf"]] if chosen.get("shelf") else UNDECIDED)
    if chosen.get("least"):
        rows = rows.filter(probability__gte=(chosen["least"] - 0.5) / 100)
    page = Paginator(rows.order_by(form.ordering(), "id").defer("reasons", "citations"), PAGE_ROWS).get_page(
        request.GET.get("page")
    )
    index = project.open_index()
    context = {
        "project": project,
        "ranking": ranking,
        "form": form,
        "page": page,
        "sort": chosen.get("sort") or "score",
    }
    return render(
        request, "review/candidates.html", {**context, "rows": [(row, index.synset(row.target_synset)) for row in page]}
    )


def decisions(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    form = DecisionFilter(request.GET, label_suffix="")
    form.is_valid()
    rows = project.decisions.filter(matching(form.cleaned_data.get("q", ""))).select_related("undo").order_by("-id")
    if verdict := form.cleaned_data.get("verdict"):
        rows = rows.filter(verdict=verdict)
    page = Paginator(rows, PAGE_ROWS).get_page(request.GET.get("page"))
    return render(request, "review/decisions.html", {"project": project, "form": form, "page": page})


@require_POST
def undo(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    decision = get_object_or_404(project.decisions, pk=number)
    services.undo(decision=decision, user=user_of(request))
    retrain_if_due(project=project)
    messages.info(request, f"The decision on “{decision.word}” was undone.")
    return redirect("decisions", slug)
