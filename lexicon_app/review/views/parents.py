"""Review by parent: all that is proposed for one synset, decided in one step."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lexicon_app.pages import refusals_shown
from lexicon_app.review import answering, families
from lexicon_app.review.faces import CHILDREN_SHOWN
from lexicon_app.review.forms import Filter
from lexicon_app.review.models import Branch, Verdict
from lexicon_app.review.tickets import Ticket
from lexicon_app.review.views.paging import slice_of
from lexicon_app.review.views.screen import dealer_for
from lexicon_app.runs.services import retrain_if_due
from lexicon_app.teams.access import can_edit, user_of
from lexicon_app.teams.models import Role


@never_cache
def parents(request: HttpRequest, slug: str) -> HttpResponse:
    dealer, user = dealer_for(request, slug), user_of(request)
    project, wordnet = dealer.project, dealer.wordnet
    if not (synset_id := request.GET.get("synset", "").replace("\0", "")):
        branches = dealer.ranking.branches.filter(pending__gt=0) if dealer.ranking else Branch.objects.none()
        page = slice_of(branches.order_by("-pending", "place"), Filter(request.GET).chosen().get("page"))
        synsets = wordnet.synsets([branch.synset for branch in page.rows])
        rows = [(synsets[branch.synset], branch.pending) for branch in page.rows if branch.synset in synsets]
        return render(request, "review/parents.html", {"project": project, "page": page, "rows": rows})
    if (synset := wordnet.synset(synset_id)) is None:
        raise Http404
    latest = project.decisions.filter(user=user, undo=None).last()
    step = project.decisions.filter(batch=latest.batch) if latest and latest.batch else project.decisions.none()
    context = {
        "project": project,
        "synset": synset,
        "ancestors": wordnet.path(synset, 4),
        "children": wordnet.first_children(synset.id, 2 * CHILDREN_SHOWN),
        "proposals": families.proposals_for(dealer, synset, user.pk, holding=can_edit(request)),
        "likely": families.LIKELY_PERCENT,
        "undoable": latest if synset.id in step.values_list("target_synset", flat=True) else None,
    }
    return render(request, "review/family.html", context)


@require_POST
def decide_all(request: HttpRequest, slug: str) -> HttpResponse:
    dealer = dealer_for(request, slug, Role.EDITOR)
    verdict, signed = request.POST.get("verdict", ""), request.POST.getlist("ticket")[: families.MOST_SHOWN]
    if not signed or verdict not in (Verdict.ACCEPT, Verdict.REJECT):
        messages.error(request, "Tick at least one word first.")
    else:
        with refusals_shown(request, "Nothing was saved."):
            tickets = [Ticket.read(each, dealer.project) for each in signed]
            stored, refusals = answering.answer_all(
                dealer=dealer, tickets=tickets, user=user_of(request), verdict=verdict
            )
            retrain_if_due(project=dealer.project)
            if stored:
                messages.info(request, f"{Verdict(verdict).label}: {', '.join(each.word for each in stored)}.")
            for reason in refusals:
                messages.error(request, f"Not saved. {reason}")
    return redirect(f"{reverse('parents', args=[slug])}?{urlencode({'synset': request.POST.get('synset', '')})}")
