from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from lexicon_app.corpora.services import add_corpora
from lexicon_app.pages import refusals_shown
from lexicon_app.runs.services import remove_corpus, start_extraction
from lexicon_app.teams.access import project_for
from lexicon_app.teams.models import Role


@require_POST
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    with refusals_shown(request, "Nothing was added."):
        added, repeated = add_corpora(project=project, files=request.FILES.getlist("files"))
        for name in repeated:
            messages.info(request, f"{name} is already in this project, so it was not added again.")
        if added:
            start_extraction(project=project)
    return redirect("project", slug)


@require_POST
def remove(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    corpus = get_object_or_404(project_for(request, slug, Role.OWNER).corpora, pk=number)
    with refusals_shown(request):
        remove_corpus(corpus=corpus)
        messages.info(request, f"{corpus.name} was removed. Every decision is kept.")
    return redirect("project", slug)
