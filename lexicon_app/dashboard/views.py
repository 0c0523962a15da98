from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lexicon_app.dashboard import figures
from lexicon_app.dashboard.coverage import coverage_of, still_missing
from lexicon_app.review.models import UNDECIDED, Ranking
from lexicon_app.review.overlap import agreement_of
from lexicon_app.teams.access import project_for

MISSING_SHOWN = 40


def dashboard(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    ranking, rows = Ranking.objects.current(project), figures.latest_decisions(project)
    team, *editors = figures.paces(rows)
    days, counts = figures.by_day(rows), ranking.counts if ranking else {}
    context: dict[str, Any] = {
        "project": project,
        "ranking": ranking,
        "sample": len(rows),
        "is_sample": len(rows) == figures.LATEST,
        "waiting": sum(counts.get(shelf, 0) for shelf in UNDECIDED),
        "new_synsets": project.new_synsets.count(),
        "undescribed": project.new_synsets.filter(described__in=[False]).count(),
        "loose": project.new_synsets.filter(attached__in=[False]).count(),
        "team": team,
        "editors": editors,
        "days": [day for day in days if day[1]],
        "busiest": max((count for _, count in days), default=0),
        "by_score": figures.by_score(rows),
        "by_method": figures.by_method(rows),
        "agreement": agreement_of(project),
    }
    if ranking and (coverage := coverage_of(ranking)):
        context["coverage"] = [
            (figures.Share(label, now, whole), figures.Share(label, base, whole))
            for label, (whole, base, now) in (
                ("Uses of nouns", coverage["uses"]),
                ("Distinct nouns", coverage["words"]),
            )
        ]
        context["missing"] = still_missing(ranking, coverage)[:MISSING_SHOWN]
    return render(request, "dashboard/dashboard.html", context)
