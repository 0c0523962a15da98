from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lexicon_app.review import sql
from lexicon_app.review.cards import ROWS_PER_WORD
from lexicon_app.review.forms import CandidateFilter
from lexicon_app.review.models import UNDECIDED, Candidate
from lexicon_app.review.views.paging import slice_of
from lexicon_app.review.views.screen import dealer_for
from lexicon_app.teams.access import user_of

PAGE_ROWS = 50
#: Of each shelf, for an order or a filter that no index serves.
MOST_SORTED = 2000


def candidates(request: HttpRequest, slug: str) -> HttpResponse:
    dealer, form = dealer_for(request, slug), CandidateFilter(request.GET)
    chosen, project = form.chosen(), dealer.project
    shelves = [chosen["shelf"]] if "shelf" in chosen else UNDECIDED
    rows = dealer.matching(chosen.get("q", ""))
    if shelves[0] not in UNDECIDED:
        blind = project.looks.open_to(user_of(request).pk)
        rows = rows.exclude(key__in=blind.values("key"))
    # Each shelf's index gives its best rows at once. All shelves together would have to be sorted.
    by_index = form.ordering() == "id" and "least" not in chosen
    wanted = PAGE_ROWS * chosen.get("page", 1) + 1 if by_index else MOST_SORTED
    groups = [shelves] if "q" in chosen else [[shelf] for shelf in shelves]
    heads = [rows.filter(shelf__in=group).values("id")[:wanted] for group in groups]
    best = Candidate.objects.filter(pk__in=sql.union_of(heads)) if dealer.ranking else rows
    if "least" in chosen:
        best = best.filter(probability__gte=(chosen["least"] - 0.5) / 100)
    page = slice_of(best.order_by(form.ordering(), "id").defer("reasons", "citations"), chosen.get("page"), PAGE_ROWS)
    synsets = dealer.wordnet.synsets([row.target_synset for row in page.rows])
    sizes = dealer.ranking.counts.values() if dealer.ranking else []
    context = {
        "project": project,
        "ranking": dealer.ranking,
        "form": form,
        "page": page,
        "most_sorted": MOST_SORTED if not by_index and max(sizes, default=0) > MOST_SORTED / ROWS_PER_WORD else None,
        "sort": chosen.get("sort", "score"),
        "rows": [(row, synsets.get(row.target_synset)) for row in page.rows],
    }
    return render(request, "review/candidates.html", context)
