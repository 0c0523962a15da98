"""Second opinions: which cards get one, whether the two editors agree, and settling it if they don't."""

import zlib
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import checks, services, sql
from lexicon_app.review.cards import Dealer
from lexicon_app.review.models import Candidate, Decision, LookState, SecondLook, Shelf, Verdict
from lexicon_app.review.tickets import Terms, Ticket
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.teams.access import role_of
from lexicon_app.teams.models import Role

#: What an editor did with a card. The last is for a second editor who changed it in another way than the first.
ACCEPTED, CHANGED, REJECTED, CHANGED_OTHERWISE = "accepted", "changed", "rejected", "changed otherwise"
CARD_FIELDS = [*Terms._fields, "key", "queue", "term", "variants", "frequency", "reasons", "citations"]
PAIRS_COMPARED = 3000


class Agreement(NamedTuple):
    cards: int
    agreed: int
    alpha: float | None
    waiting: int
    disputed: int


def card_to_share(dealer: Dealer, ticket: Ticket, verdict: str) -> dict[str, Any] | None:
    """The card for a second editor, if this word is in the project's share.

    It is the proposal as it was dealt, or the one that was rejected, so it shows nothing of the first editor's choice.
    """
    terms = ticket.dealt if verdict == Verdict.ACCEPT else ticket.shown
    if verdict == Verdict.SKIP or ticket.look or terms.probability is None:
        return None
    share = sql.rows("SELECT overlap FROM teams_policy WHERE project_id = %s", dealer.project.pk)
    if not share or zlib.crc32(terms.key.encode()) % 100 >= share[0][0]:
        return None
    card = terms.as_candidate()
    card.queue, card.citations = Shelf.WORDS, ticket.citations
    proposed = (c for c in dealer.of_word(terms.key) if c.relation == card.relation and c.has_target_of(card))
    card = next(proposed, card)
    return {name: getattr(card, name) for name in CARD_FIELDS}


def ask_opinion(*, decision: Decision, card: dict[str, Any]) -> None:
    decision.project.looks.create(
        first=decision,
        first_user=decision.user_id or 0,
        key=card["key"],
        card=card,
        queue=card["queue"],
        first_outcome=_outcome(decision, Candidate(**card)),
    )


def give_opinion(*, ticket: Ticket, decision: Decision) -> Decision | None:
    """Store a second opinion, inside a transaction. None if the first decision was undone, so that this one counts."""
    project = decision.project
    project.lock()
    if repeated := services.repeat_of(decision):
        return repeated
    look = project.looks.filter(pk=ticket.look or 0, first__undo=None).select_related("first").first()
    if look is None:
        return None
    if look.state != LookState.WAITING or look.first_user == decision.user_id:
        raise checks.AlreadySo(f"“{ticket.dealt.word}” has had its second opinion already.")
    checks.settle(decision, [], LivingWordnet(project, seen_by=decision.user_id))
    decision.second_opinion = True
    decision.save()
    if decision.verdict != Verdict.SKIP:
        look.second, look.second_outcome = decision, _outcome(decision, Candidate(**look.card))
        both_accept = decision.verdict == look.first.verdict == Verdict.ACCEPT
        if both_accept and look.second_outcome == look.first_outcome and _effect(decision) != _effect(look.first):
            look.second_outcome = CHANGED_OTHERWISE
        look.state = LookState.AGREED if look.second_outcome == look.first_outcome else LookState.DISPUTED
        look.save()
    return decision


def may_settle(look: SecondLook, user: User, role: Role) -> bool:
    """An owner, or an editor who gave neither opinion."""
    involved = user.pk in (look.first_user, look.second and look.second.user_id)
    return role == Role.OWNER or (role == Role.EDITOR and not involved)


@transaction.atomic
def adjudicate(*, project: Project, look_id: int, user: User, ruling: str) -> None:
    """`ruling` is "first", "second", "neither", which returns the card to its queue, or "reopen"."""
    project.lock()
    look = project.looks.select_related("first", "second").filter(pk=look_id, first__undo=None).first()
    if not look or not look.second or look.state != (LookState.UPHELD if ruling == "reopen" else LookState.DISPUTED):
        raise InputError("Someone has settled or changed that meanwhile.")
    if not may_settle(look, user, role_of(user, project)):
        raise InputError("You gave one of these opinions, so an owner or another editor must settle it.")
    if ruling in ("first", "reopen"):
        look.state = LookState.UPHELD if ruling == "first" else LookState.DISPUTED
        look.settled_by = user.get_username() if ruling == "first" else ""
        look.save()
        return
    services.undo(decision=look.first, user=user)
    if ruling == "second":
        _adopt(look.second, user)


def agreement_of(project: Project) -> Agreement:
    compared = project.looks.exclude(second_outcome="").order_by("-id")
    pairs = list(compared.values_list("first_outcome", "second_outcome")[:PAIRS_COMPARED])
    waiting, disputed = (project.looks.filter(state=state).count() for state in (LookState.WAITING, LookState.DISPUTED))
    return Agreement(len(pairs), sum(first == second for first, second in pairs), alpha(pairs), waiting, disputed)


def alpha(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Krippendorff's alpha for nominal data with two values to a unit. None if all of the values are the same."""
    counts = Counter(value for pair in pairs for value in pair)
    values = 2 * len(pairs)
    unlike_by_chance = values**2 - sum(count**2 for count in counts.values())
    return 1 - (values - 1) * 2 * sum(a != b for a, b in pairs) / unlike_by_chance if unlike_by_chance else None


def _outcome(decision: Decision, card: Candidate) -> str:
    if decision.verdict == Verdict.REJECT:
        return REJECTED
    same = decision.key == card.key and decision.relation == card.relation and _target(decision) == _target(card)
    return ACCEPTED if same else CHANGED


def _target(claim: Decision | Candidate) -> str:
    """Two editors who add the same new word mint different ids for it."""
    is_new = not claim.target_synset or claim.target_synset.startswith(MINTED)
    return word_key(claim.target) if is_new else claim.target_synset


def _effect(decision: Decision) -> tuple[str, ...]:
    sense = "" if decision.word_synset.startswith(MINTED) else decision.word_synset
    return decision.key, sense, decision.relation, _target(decision)


def _adopt(opinion: Decision, user: User) -> None:
    """Make a decision of a second opinion. The synsets that it would have minted don't exist."""
    wordnet = LivingWordnet(opinion.project)
    kept = [*Terms._fields, "verdict", "reason", "proposed_as", "votes", "source", "evidence"]
    decision = Decision(
        project=opinion.project,
        user=user,
        editor=user.get_username(),
        **{name: getattr(opinion, name) for name in kept},
    )
    decision.target_synset = opinion.target_synset if wordnet.synset(opinion.target_synset) else ""
    senses = wordnet.senses(opinion.word)
    if opinion.word_synset in senses:
        decision.word_synset = opinion.word_synset
    elif opinion.relation != Relation.SYNONYM:
        decision.word_synset = wordnet.loose_sense(senses) or checks.NEW_SENSE
    services.decide(decision, wordnet)
