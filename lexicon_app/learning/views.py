from collections import defaultdict
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from extraction.wordnet.index import word_key
from lexicon_app.learning import plots
from lexicon_app.learning.suggestions import distinct_words, read_word_list, suggestions_of
from lexicon_app.pages import on_disk, refusals_shown
from lexicon_app.review.models import Standing
from lexicon_app.review.reasons import in_words
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.runs.models import Kind, Run
from lexicon_app.runs.services import start_suggesting
from lexicon_app.runs.views import follow
from lexicon_app.teams.access import project_for
from lexicon_app.teams.models import Role

VERSIONS_SHOWN = 15
EARLIER_CURVES = 3
WORDS_A_PAGE = 25


def learning(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    versions = project.rankings.exclude(standing=Standing.UNFINISHED).select_related("run").order_by("-id")
    total, latest = versions.count(), list(versions[:VERSIONS_SHOWN])
    in_use = [version for version in latest if version.curve and version.standing != Standing.HELD_BACK]
    points, batch, decisions = plots.acceptance(project)
    context = {
        "project": project,
        "versions": [(total - place, version) for place, version in enumerate(latest)],
        "curves": [plots.polyline(version.curve) for version in in_use[: 1 + EARLIER_CURVES]],
        "acceptance": [plots.polyline(points)] if len(points) > 1 else [],
        "batch": batch,
        "decisions": decisions,
    }
    return render(request, "learning/page.html", context)


def look_up(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    if request.method == "POST":
        with refusals_shown(request):
            words = request.POST.get("words", "").replace(",", "\n").splitlines()
            for upload in request.FILES.getlist("file"):
                with on_disk(upload) as path:
                    words += read_word_list(path, str(upload.name))
            return redirect("suggestions", slug, start_suggesting(project=project, words=distinct_words(words)).pk)
    return render(request, "learning/look_up.html", {"project": project})


def suggestions(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    project = project_for(request, slug)
    run = get_object_or_404(project.runs, pk=number, kind=Kind.SUGGEST)
    page = Paginator(run.words, WORDS_A_PAGE).get_page(request.GET.get("page"))
    results = _results(run, list(page)) if run.suggestions_path.exists() else []
    return follow(request, run, "learning/look_up.html", {"project": project, "page": page, "results": results})


def _results(run: Run, words: list[str]) -> list[dict[str, Any]]:
    wordnet, by_word = LivingWordnet(run.project), defaultdict(list)
    for row, candidate in enumerate(suggestions_of(run)):
        by_word[candidate.key].append((row, candidate))
    return [
        {
            "word": word,
            "senses": [
                (sense, wordnet.path(sense, 1)) for sense in filter(None, map(wordnet.synset, wordnet.senses(word)))
            ],
            "rows": [
                (row, c, wordnet.base.synset(c.target_synset), in_words(c.reasons))
                for row, c in by_word[word_key(word)]
            ],
        }
        for word in words
    ]
