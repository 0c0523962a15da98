from itertools import count

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from extraction.errors import InputError
from lexicon_app.projects.forms import ProjectForm
from lexicon_app.projects.models import Project
from lexicon_app.projects.services import create_project
from lexicon_app.runs.views import status_context
from lexicon_app.teams.access import project_for, user_of, visible_projects


def index(request: HttpRequest) -> HttpResponse:
    return render(
        request, "projects/index.html", {"projects": visible_projects(user_of(request)).prefetch_related("wordnets")}
    )


def create(request: HttpRequest) -> HttpResponse:
    form = ProjectForm(request.POST or None)
    if form.is_valid():
        slugs = (form.slug() + (f"-{number}" if number > 1 else "") for number in count(1))
        try:
            project = create_project(
                slug=next(slug for slug in slugs if not Project.objects.filter(slug=slug).exists()),
                name=form.cleaned_data["name"],
                language=form.cleaned_data["language"],
                files=request.FILES.getlist("wordnets"),
                wordnet_ids=form.wordnet_ids,
                base=form.cleaned_data["base"],
                owner=user_of(request),
            )
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return redirect("project", project.slug)
    return render(request, "projects/create.html", {"form": form})


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    corpora = project.corpora.annotate(words=Sum("shards__words")).order_by("id")
    context = {"corpora": corpora, "flaws": sum(project.open_index().flaw_counts().values())}
    return render(request, "projects/overview.html", {**context, **status_context(project)})
