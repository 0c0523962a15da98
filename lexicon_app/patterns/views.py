from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from extraction.errors import InputError
from lexicon_app.pages import refusals_shown
from lexicon_app.patterns import services
from lexicon_app.review.sentences import SentenceReader
from lexicon_app.runs.services import NotReady
from lexicon_app.teams.access import project_for, user_of
from lexicon_app.teams.models import Role

PAGE_ROWS = 30


def page(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    methods = list(project.patterns.order_by("method").values_list("method", flat=True).distinct())
    method = request.GET.get("method", "")
    rows = project.patterns.filter(method=method) if method in methods else project.patterns.all()
    shown, reader = Paginator(rows, PAGE_ROWS).get_page(request.GET.get("page")), SentenceReader(project)
    reader.prepare([citation for pattern in shown for citation in pattern.examples])
    choices = list(project.pattern_choices.all())
    context = {
        "project": project,
        "page": shown,
        "rows": [(pattern, reader.read(pattern.examples)) for pattern in shown],
        "methods": methods,
        "method": method,
        "choices": choices,
        "off": {choice.text for choice in choices if not choice.typed},
    }
    return render(request, "patterns/page.html", context)


def trial(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    try:
        context = {"trial": services.try_out(project=project, text=request.GET.get("text", ""))}
    except InputError as error:
        return render(request, "patterns/trial.html", {"problem": error, "waiting": isinstance(error, NotReady)})
    return render(request, "patterns/trial.html", {"project": project, **context})


@require_POST
def switch(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    with refusals_shown(request):
        text, on = request.POST.get("on") or request.POST.get("off", ""), "on" in request.POST
        services.switch(project=project, text=text, on=on, editor=user_of(request).get_username())
        messages.info(
            request,
            f"“{text}” is {'on' if on else 'off'}. An extraction has started, to bring the queue up to date.",
        )
    return redirect("patterns", slug)
