"""The new synsets that still lack a definition or an example."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from extraction.errors import InputError
from extraction.wordnet.additions import Description
from extraction.wordnet.index import word_key
from lexicon_app.review import describing
from lexicon_app.review.drafts import entries_for
from lexicon_app.review.forms import NewSynsetFilter, WordingForm
from lexicon_app.review.views.paging import slice_of
from lexicon_app.review.views.screen import dealer_for, refusal
from lexicon_app.teams.access import project_for, user_of
from lexicon_app.teams.models import Role

PAGE_ROWS = 20


def definitions(request: HttpRequest, slug: str) -> HttpResponse:
    dealer, form = dealer_for(request, slug), NewSynsetFilter(request.GET)
    chosen, project = form.chosen(), dealer.project
    lacking = project.new_synsets.filter(described__in=[False])
    rows = project.new_synsets.all() if "show" in chosen else lacking
    if "q" in chosen:
        rows = rows.filter(key__contains=word_key(chosen["q"]))
    page = slice_of(rows.order_by("id"), chosen.get("page"), PAGE_ROWS)
    visible = dealer.wordnet.synsets([new.synset for new in page.rows])
    context = {
        "project": project,
        "form": form,
        "page": page,
        "entries": entries_for(project, [new for new in page.rows if new.synset in visible]),
        "lacking": lacking.count(),
        "filtered": "q" in chosen or "page" in chosen,
    }
    return render(request, "review/definitions.html", context)


@require_POST
def describe(request: HttpRequest, slug: str) -> HttpResponse:
    project, form = project_for(request, slug, Role.EDITOR), WordingForm(request.POST)
    if not form.is_valid():
        return refusal("That text can't be stored.", 400)
    given, problem = form.cleaned_data, ""
    new = get_object_or_404(project.new_synsets, synset=given["synset"])
    typed = Description(given["definition"], given["example"])
    try:
        describing.describe(
            project=project,
            synset=new.synset,
            description=typed,
            editor=user_of(request).get_username(),
            replacing=Description(given["old_definition"], given["old_example"]),
        )
    except InputError as error:
        problem = str(error)
    context = {"project": project, "entry": entries_for(project, [new])[0], "problem": problem, "saved": not problem}
    return render(request, "review/definitions.html#wording", context | {"typed": typed if problem else None})
