"""The review screen. It holds a few cards, so that the next is on show before a decision has reached the server."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from extraction.errors import InputError
from extraction.wordnet.additions import Reason
from lexicon_app.learning.suggestions import suggestions_of
from lexicon_app.review import services
from lexicon_app.review.cards import Card, Dealer
from lexicon_app.review.forms import DECK_SIZE, ORDERS, AnswerForm, ClaimForm, DeckForm, SuggestionForm
from lexicon_app.review.models import Decision, Shelf
from lexicon_app.runs.models import Kind
from lexicon_app.runs.services import retrain_if_due
from lexicon_app.runs.status import status_of
from lexicon_app.runs.views import run_to_show
from lexicon_app.teams.access import project_for, user_of
from lexicon_app.teams.models import Role

REASON_KEYS = {
    "w": Reason.WRONG_SENSE,
    "g": Reason.TOO_GENERAL,
    "d": Reason.REDUNDANT,
    "t": Reason.NOT_A_TERM,
    "o": Reason.OUT_OF_SCOPE,
}
SEARCH_RESULTS = 9


def screen(request: HttpRequest, slug: str) -> HttpResponse:
    dealer = Dealer(project_for(request, slug))
    cards = []
    if (first := ClaimForm(request.GET)).is_valid():
        cards = [dealer.card_for(first.claim())]
    elif (suggested := SuggestionForm(request.GET)).is_valid():
        run, row = (
            get_object_or_404(dealer.project.runs, pk=suggested.cleaned_data["lookup"]),
            suggested.cleaned_data["row"],
        )
        cards = [dealer.card_of(candidate) for candidate in suggestions_of(run)[row : row + 1]]
    return render(request, "review/screen.html", _deal(dealer, request.GET, cards))


def card(request: HttpRequest, slug: str) -> HttpResponse:
    dealer = Dealer(project_for(request, slug))
    form = ClaimForm(request.GET)
    if not form.is_valid():
        return _refusal("That card can't be shown.", 400)
    return render(request, "review/card.html", {"card": dealer.card_for(form.claim()), "project": dealer.project})


def search(request: HttpRequest, slug: str) -> HttpResponse:
    """The synsets of a word that an editor types, as other parents for the card's word."""
    dealer = Dealer(project_for(request, slug))
    form = ClaimForm(request.GET)
    choices = []
    if form.is_valid():
        claim, wordnet = form.claim(), dealer.wordnet
        found = dict.fromkeys(
            [*wordnet.senses(claim.target), *wordnet.base.starting_with(claim.target, SEARCH_RESULTS)]
        )
        choices = [dealer.choice(claim, synset) for synset in filter(None, map(wordnet.synset, found))]
    return render(request, "review/choices.html", {"choices": choices, "searched": form.is_valid()})


@require_POST
def decide(request: HttpRequest, slug: str) -> HttpResponse:
    dealer = Dealer(project_for(request, slug, Role.EDITOR))
    form = AnswerForm(request.POST)
    if not form.is_valid():
        return _refusal("That decision was incomplete. Reload the page.", 400)
    answer, user = form.cleaned_data, user_of(request)
    news: dict[str, Any]
    try:
        decision = dealer.decision_from(answer["ticket"])
        decision.verdict, decision.reason, decision.word_synset = answer["verdict"], answer["reason"], answer["sense"]
        decision.user, decision.editor = user, user.get_username()
        news = {"decision": services.decide(decision, dealer.wordnet)}
    except (services.AlreadySo, services.Contradiction) as error:
        news = {"not_saved": str(error)}
    except services.WhichSense as error:
        # The word gained a sense after this card was dealt. The card comes back with the question.
        dealt = _deal(dealer, request.POST, [dealer.card_for(decision)])
        return render(request, "review/dealt.html", {**dealt, "not_saved": str(error)})
    except InputError as error:
        return _refusal(str(error), 409)
    retrain_if_due(project=dealer.project)
    dealer.refresh()
    return render(request, "review/dealt.html", {**_deal(dealer, request.POST, []), **news})


@require_POST
def undo_last(request: HttpRequest, slug: str) -> HttpResponse:
    """Undo the editor's own latest decision, and deal afresh with its card on top."""
    project, user = project_for(request, slug, Role.EDITOR), user_of(request)
    decision = Decision.objects.filter(project=project, user=user).standing().last()
    if decision is None:
        return _refusal("You have no decision to undo.", 409)
    services.undo(decision=decision, user=user)
    retrain_if_due(project=project)
    dealer = Dealer(project)
    return render(
        request,
        "review/dealt.html",
        {**_deal(dealer, request.POST, [dealer.card_for(decision)]), "decision": decision, "undone": True},
    )


def _deal(dealer: Dealer, data: QueryDict, cards: list[Card]) -> dict[str, Any]:
    """Top the screen's deck up. `held` names the words that it has, and `answered` those on their way to be saved."""
    form = DeckForm(data)
    form.is_valid()
    filled = (shelf for shelf, count in (dealer.ranking.queues if dealer.ranking else []) if count)
    queue, query = form.cleaned_data.get("queue") or next(filled, Shelf.WORDS), form.cleaned_data.get("q", "")
    order = form.cleaned_data.get("order") or "id"
    held = [*data.getlist("held"), *(card.candidate.key for card in cards)]
    cards += dealer.top(
        queue, max(0, DECK_SIZE - len(held)), order=order, search=query, held=[*held, *data.getlist("answered")]
    )
    retraining = run_to_show(dealer.project, Kind.RETRAIN)
    return {
        "project": dealer.project,
        "ranking": dealer.ranking,
        "retraining": retraining,
        "no_worker": retraining and retraining.active and status_of(retraining).unattended,
        "queue": queue,
        "q": query,
        "order": order,
        "orders": ORDERS,
        "cards": cards,
        "reason_keys": REASON_KEYS,
    }


def _refusal(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
