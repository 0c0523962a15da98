from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from extraction.errors import InputError
from extraction.evidence.methods import METHODS, choose_methods, usable_methods
from lexicon_app.pages import refusals_shown
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Ranking
from lexicon_app.runs import services
from lexicon_app.runs.forms import TRAINING, OptionsForm
from lexicon_app.runs.models import Kind, Run, State
from lexicon_app.runs.status import status_of
from lexicon_app.teams.access import project_for
from lexicon_app.teams.models import Role


def run_to_show(project: Project, kind: Kind) -> Run | None:
    runs = project.runs.filter(kind=kind)
    return runs.filter(state=State.RUNNING).first() or runs.last()


def status_context(project: Project) -> dict[str, Any]:
    extraction, retraining = (run_to_show(project, kind) for kind in (Kind.EXTRACT, Kind.RETRAIN))
    runs = [extraction] if extraction else []
    if (
        extraction
        and retraining
        and (
            retraining.active
            or (
                retraining.pk > extraction.pk
                and (retraining.state != State.DONE or retraining.notice != extraction.notice)
            )
        )
    ):
        runs.append(retraining)
    return {
        "project": project,
        "statuses": [status_of(run) for run in runs],
        "poll": reverse("run_status", args=[project.slug]),
        "busy": any(run.active for run in runs),
        "ranking": Ranking.objects.current(project),
    }


def follow(request: HttpRequest, run: Run | None, template: str, context: dict[str, Any]) -> HttpResponse:
    """A page that shows how its run is getting on, and reloads when that ends."""
    busy = bool(run and run.active)
    context = {**context, "statuses": [status_of(run)] if run else [], "busy": busy, "poll": request.path, "run": run}
    if "HX-Request" in request.headers:
        return render(request, "runs/status.html", context) if busy else HttpResponseClientRefresh()
    return render(request, template, context)


def status(request: HttpRequest, slug: str) -> HttpResponse:
    """Polled while a run is active. When it ends, the whole page has news."""
    context = status_context(project_for(request, slug))
    return render(request, "runs/status.html", context) if context["busy"] else HttpResponseClientRefresh()


def extract(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    last, methods = project.runs.filter(kind=Kind.EXTRACT).last(), request.POST.getlist("method")
    form = OptionsForm(request.POST or None, last.settings if last else None)
    if form.is_valid():
        with refusals_shown(request):
            if not methods:
                raise InputError("Choose at least one method.")
            services.start_extraction(project=project, methods=methods, options=form.options())
            return redirect("project", slug)
    chosen = methods if request.method == "POST" else last.methods if last else choose_methods((), project.language)
    offered = {name: METHODS[name] for name in usable_methods(project.language)}
    context = {"project": project, "form": form, "methods": offered, "chosen": chosen, "training": TRAINING}
    return render(request, "runs/extract.html", context)


@require_POST
def retrain(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    with refusals_shown(request):
        services.start_retraining(project=project)
    return redirect("project", slug)


@require_POST
def cancel(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    services.cancel_run(run=get_object_or_404(project_for(request, slug, Role.EDITOR).runs, pk=number))
    return redirect("project", slug)


@require_POST
def retry(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    run = get_object_or_404(project_for(request, slug, Role.EDITOR).runs, pk=number)
    with refusals_shown(request):
        again = services.retry_run(run=run)
        if again.kind == Kind.SUGGEST:
            return redirect("suggestions", slug, again.pk)
        if again.kind == Kind.EVALUATE:
            return redirect("evaluation", slug)
    return redirect("project", slug)
