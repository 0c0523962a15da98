"""The review screen. It holds a few cards, so that the next is on show before a decision has reached the server.

Its script gets JSON whose values are pieces of the page. A refusal that is worth trying again is plain text.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from extraction.errors import InputError
from extraction.wordnet.additions import Reason, Relation
from lexicon_app.learning.suggestions import suggestions_of
from lexicon_app.projects.models import Project
from lexicon_app.review import answering, checks, holds, services
from lexicon_app.review.abbreviations import is_one_card, long_form_of
from lexicon_app.review.cards import Dealer
from lexicon_app.review.deck import Deck, Scope
from lexicon_app.review.faces import Card
from lexicon_app.review.forms import ORDERS, AnswerForm, ClaimForm, DeckForm, SuggestionForm
from lexicon_app.review.models import PENDING, Candidate, Decision, LookState, Verdict
from lexicon_app.review.tickets import Ticket
from lexicon_app.runs.models import Kind
from lexicon_app.runs.services import retrain_if_due
from lexicon_app.runs.status import status_of
from lexicon_app.runs.views import run_to_show
from lexicon_app.teams.access import can_edit, editors_of, project_for, user_of
from lexicon_app.teams.models import Role

REASON_KEYS = {
    "w": Reason.WRONG_SENSE,
    "g": Reason.TOO_GENERAL,
    "d": Reason.REDUNDANT,
    "t": Reason.NOT_A_TERM,
    "o": Reason.OUT_OF_SCOPE,
}


class Outcome(NamedTuple):
    """What became of an answer."""

    #: The word that need no longer be held.
    done: str = ""
    #: Cards that return to the editor.
    back: Sequence[Card] = ()
    #: What to say was saved, or why nothing was.
    last: dict[str, Any] | None = None
    problem: str = ""


class Hand(NamedTuple):
    deck: Deck
    cards: list[Card]
    lost: set[str]


class Dealt(JsonResponse):
    """`afterwards` runs once the response has been sent, so the editor doesn't wait for it."""

    afterwards: Callable[[], None] | None = None

    def close(self) -> None:
        try:
            if self.afterwards:
                self.afterwards()
        finally:
            super().close()


def dealer_for(request: HttpRequest, slug: str, role: Role = Role.VIEWER) -> Dealer:
    return Dealer(project_for(request, slug, role), seen_by=user_of(request).pk)


def refusal(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


def drawn(project: Project, cards: Sequence[Card]) -> str:
    return render_to_string("review/screen.html#cards", {"project": project, "cards": cards}) if cards else ""


@never_cache
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    dealer, user = dealer_for(request, slug), user_of(request)
    project, cards = dealer.project, []
    if (first := ClaimForm(request.GET)).is_valid():
        cards = [dealer.card_for(first.claim())]
    elif (suggested := SuggestionForm(request.GET)).is_valid():
        run, row = get_object_or_404(project.runs, pk=suggested.cleaned_data["lookup"]), suggested.cleaned_data["row"]
        cards = [dealer.card_of(candidate) for candidate in suggestions_of(run)[row : row + 1]]
    deck = Deck(dealer, user.pk, DeckForm(request.GET).scope(), holding=can_edit(request))
    if deck.holding:
        holds.release(project=project, user_id=user.pk)
    more, lost = deck.top_up([card.key for card in cards])
    context = {
        "cards": cards + more,
        "with_colleague": bool(lost),
        "branch": dealer.wordnet.synset(deck.scope.branch),
        "colleagues": editors_of(project).exclude(pk=user.pk),
        "orders": ORDERS,
        "reason_keys": REASON_KEYS,
        "tabs": deck.tabs(),
        "scope": deck.scope,
    }
    return render(request, "review/screen.html", context | _learning(dealer))


@never_cache
def deal(request: HttpRequest, slug: str) -> HttpResponse:
    """Top the deck up and renew its holds. An open screen asks for this every few seconds."""
    dealer = dealer_for(request, slug)
    hand = _top_up(request, dealer, DeckForm(request.GET).scope(), Outcome())
    return _dealt(hand, Outcome(), learning=render_to_string("review/screen.html#learning", _learning(dealer)))


@require_POST
def decide(request: HttpRequest, slug: str) -> HttpResponse:
    dealer, user, form = dealer_for(request, slug, Role.EDITOR), user_of(request), AnswerForm(request.POST)
    if not form.is_valid():
        return refusal("That answer was incomplete, or its comment was too long.", 400)
    given, project = form.cleaned_data, dealer.project
    if given["editor"] not in (None, user.pk):
        return refusal("Someone else is signed in now.", 401)
    try:
        ticket = Ticket.read(given["ticket"], project)
        if given["comment"] or given["flag_for"] or not given["verdict"]:
            answering.comment(
                project=project, ticket=ticket, user=user, text=given["comment"], flag_for=given["flag_for"]
            )
    except InputError as error:
        return refusal(str(error), 409)
    scope = DeckForm(request.POST).scope()
    # One commit is quicker than two, but others must not wait for the lock while a filter is searched.
    with nullcontext() if scope.q or scope.branch else transaction.atomic():
        outcome = _store(dealer, ticket, user, given)
        hand = _top_up(request, dealer, scope, outcome)
    response = _dealt(hand, outcome)
    response.afterwards = partial(retrain_if_due, project=project)
    return response


def _store(dealer: Dealer, ticket: Ticket, user: User, given: dict[str, Any]) -> Outcome:
    if not given["verdict"]:
        return Outcome(last={"comment_on": ticket.dealt.word})
    if given["verdict"] == Verdict.SKIP and not ticket.dealt.target:
        # With no parent proposed, there is nothing to put aside.
        passed = Decision(verdict=Verdict.SKIP, **ticket.dealt._asdict())
        return Outcome(done=ticket.dealt.key, last={"decision": passed, "flagged": given["flag_for"]})
    try:
        decision = answering.answer(
            dealer=dealer, ticket=ticket, user=user, **{name: given[name] for name in ("verdict", "reason", "sense")}
        )
    except (checks.AlreadySo, checks.Contradiction) as error:
        return Outcome(done=ticket.dealt.key, problem=str(error))
    except InputError as error:
        # The wordnet may have changed since the card was dealt. It comes back as things stand now.
        return Outcome(back=[(dealer if ticket.look else Dealer(dealer.project)).changed(ticket)], problem=str(error))
    remark = answering.consequences(decision, dealer.wordnet, sense_was_known=given["sense"] == decision.word_synset)
    last = {"decision": decision, "remark": remark, "flagged": given["flag_for"]}
    return Outcome(done=ticket.dealt.key, back=_long_form_card(dealer, decision, user), last=last)


def _long_form_card(dealer: Dealer, decision: Decision, user: User) -> list[Card]:
    """An abbreviation that was accepted first leaves its synset without a parent, so its long form is asked next."""
    if decision.verdict != Verdict.ACCEPT or decision.second_opinion or not (key := long_form_of(decision)):
        return []
    if key in holds.held_by_others(dealer.project, user.pk):
        return []
    dealer.refresh()
    links = [each for each in dealer.of_word(key) if each.shelf in PENDING and each.relation != Relation.SYNONYM]
    return [dealer.card_of(best) for best in links[:1]]


@require_POST
def undo_last(request: HttpRequest, slug: str) -> HttpResponse:
    """Undo the editor's own latest step, and put its card on top."""
    dealer = dealer_for(request, slug, Role.EDITOR)
    step = services.undo_latest(project=dealer.project, user=user_of(request))
    if not step:
        return refusal("You have no decision to undo.", 409)
    retrain_if_due(project=dealer.project)
    undone = 1 if is_one_card(step) else len(step)
    outcome = Outcome(
        back=_cards_again(dealer, step[0]) if undone == 1 else [], last={"decision": step[0], "undone": undone}
    )
    return _dealt(_top_up(request, dealer, DeckForm(request.POST).scope(), outcome), outcome)


def _cards_again(dealer: Dealer, decision: Decision) -> list[Card]:
    if decision.second_opinion:
        looks = dealer.project.looks.filter(key=decision.proposed_key or decision.key, state=LookState.WAITING)
        return [dealer.card_of(Candidate(**look.card), look=look.pk) for look in looks[:1]]
    if decision.verdict == Verdict.ACCEPT and (proposed := dealer.of_word(decision.proposed_key)):
        return [dealer.card_of(proposed[0])]
    return [dealer.card_for(decision)]


def _top_up(request: HttpRequest, dealer: Dealer, scope: Scope, outcome: Outcome) -> Hand:
    """`held` names the words on the screen's cards, and `passed` those that it has skipped or is still to send."""
    dealer.refresh()
    deck, data = Deck(dealer, user_of(request).pk, scope, holding=can_edit(request)), request.POST or request.GET
    held, passed = ([key for key in data.getlist(name) if "\0" not in key] for name in ("held", "passed"))
    return Hand(deck, *deck.top_up({*held, *(card.key for card in outcome.back)}, passed=passed, done=[outcome.done]))


def _dealt(hand: Hand, outcome: Outcome, **more: str) -> Dealt:
    project = hand.deck.dealer.project
    pieces = {
        "cards": drawn(project, hand.cards),
        "back": drawn(project, outcome.back),
        "queues": render_to_string("review/screen.html#queues", {"tabs": hand.deck.tabs(), "scope": hand.deck.scope}),
        "lost": sorted(hand.lost),
    }
    if outcome.last:
        pieces["last"] = render_to_string("review/last.html", outcome.last)
    if outcome.problem:
        pieces["problem"] = outcome.problem
    return Dealt(pieces | more)


def _learning(dealer: Dealer) -> dict[str, Any]:
    retraining = run_to_show(dealer.project, Kind.RETRAIN)
    return {
        "project": dealer.project,
        "ranking": dealer.ranking,
        "retraining": retraining,
        "no_worker": retraining and retraining.active and status_of(retraining).unattended,
    }
