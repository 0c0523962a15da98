from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lexicon_app.review.cards import matching
from lexicon_app.review.forms import CandidateFilter
from lexicon_app.review.models import UNDECIDED, LookState
from lexicon_app.review.views.paging import slice_of
from lexicon_app.review.views.screen import dealer_for
from lexicon_app.teams.access import user_of


def candidates(request: HttpRequest, slug: str) -> HttpResponse:
    dealer, form = dealer_for(request, slug), CandidateFilter(request.GET)
    chosen, project = form.chosen(), dealer.project
    shelves = [chosen["shelf"]] if "shelf" in chosen else UNDECIDED
    rows = dealer.candidates.filter(matching(chosen.get("q", "")), shelf__in=shelves)
    if shelves[0] not in UNDECIDED:
        blind = project.looks.filter(state=LookState.WAITING).exclude(first_user=user_of(request).pk)
        rows = rows.exclude(key__in=blind.values("key"))
    if "least" in chosen:
        rows = rows.filter(probability__gte=(chosen["least"] - 0.5) / 100)
    page = slice_of(rows.order_by(form.ordering(), "id").defer("reasons", "citations"), chosen.get("page"))
    synsets = dealer.wordnet.synsets([row.target_synset for row in page.rows])
    context = {
        "project": project,
        "ranking": dealer.ranking,
        "form": form,
        "page": page,
        "sort": chosen.get("sort", "score"),
        "rows": [(row, synsets.get(row.target_synset)) for row in page.rows],
    }
    return render(request, "review/candidates.html", context)
