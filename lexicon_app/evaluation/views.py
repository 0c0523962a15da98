from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from extraction.evidence.methods import METHODS, SEARCHING, usable_methods
from lexicon_app.evaluation.reports import report_of
from lexicon_app.learning.plots import polyline
from lexicon_app.pages import refusals_shown
from lexicon_app.review.models import Ranking
from lexicon_app.runs.forms import TRAINING, OptionsForm
from lexicon_app.runs.models import Kind, State
from lexicon_app.runs.services import start_evaluation
from lexicon_app.runs.views import follow, run_to_show
from lexicon_app.teams.access import project_for
from lexicon_app.teams.models import Role


def page(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR if request.method == "POST" else Role.VIEWER)
    if request.method == "POST":
        with refusals_shown(request):
            options = OptionsForm(request.POST).options()
            start_evaluation(project=project, methods=request.POST.getlist("method"), options=options)
        return redirect("evaluation", slug)
    ranking = Ranking.objects.current(project)
    finished = project.runs.filter(kind=Kind.EVALUATE, state=State.DONE).last()
    latest = finished or (ranking.extraction if ranking else None)
    context = {
        "project": project,
        "finished": finished,
        "report": [row | {"lines": [polyline(row["curve"])]} for row in report_of(finished)] if finished else [],
        "methods": {name: METHODS[name] for name in usable_methods(project.language) if name not in SEARCHING},
        "chosen": latest.methods if latest else [],
        "form": OptionsForm(options=latest.settings if latest else None),
        "training": TRAINING,
    }
    return follow(request, run_to_show(project, Kind.EVALUATE), "evaluation/page.html", context)
