"""The adjudication queue."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.pages import refusals_shown
from lexicon_app.review import overlap
from lexicon_app.review.forms import Filter
from lexicon_app.review.models import LookState
from lexicon_app.review.views.paging import slice_of
from lexicon_app.review.views.screen import dealer_for
from lexicon_app.runs.services import retrain_if_due
from lexicon_app.teams.access import project_for, role_of, user_of
from lexicon_app.teams.models import Role

PAGE_ROWS = 20
RULINGS = {
    "first": "The first decision stands.",
    "second": "The second opinion replaces the first decision.",
    "neither": "The card is back in its queue.",
    "reopen": "The disagreement is open again.",
}


def disputes(request: HttpRequest, slug: str) -> HttpResponse:
    dealer, user = dealer_for(request, slug), user_of(request)
    project, role = dealer.project, role_of(user, dealer.project)
    looks = project.looks.select_related("first", "second")
    page = slice_of(
        looks.filter(state=LookState.DISPUTED).order_by("id"), Filter(request.GET).chosen().get("page"), PAGE_ROWS
    )
    sides = {look.pk: [side for side in (look.first, look.second) if side] for look in page.rows}
    named = (synset for pair in sides.values() for side in pair for synset in (side.target_synset, side.word_synset))
    synsets = dealer.wordnet.synsets(set(named))
    rows = [
        (
            look,
            [(side, synsets.get(side.target_synset), synsets.get(side.word_synset)) for side in sides[look.pk]],
            overlap.may_settle(look, user, role),
        )
        for look in page.rows
    ]
    upheld = looks.filter(state=LookState.UPHELD, first__undo=None).order_by("-id")[:PAGE_ROWS]
    context = {
        "project": project,
        "page": page,
        "rows": rows,
        "upheld": upheld,
        "agreement": overlap.agreement_of(project),
    }
    return render(request, "review/disputes.html", context)


@require_POST
def adjudicate(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    project, ruling = project_for(request, slug, Role.EDITOR), request.POST.get("ruling", "")
    if ruling in RULINGS:
        with refusals_shown(request, "Nothing was changed."):
            overlap.adjudicate(project=project, look_id=number, user=user_of(request), ruling=ruling)
            retrain_if_due(project=project)
            messages.info(request, RULINGS[ruling])
    return redirect("disputes", slug)
