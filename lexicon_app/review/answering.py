"""An editor's answer to a card: a decision or a second opinion, alone or in a batch, and comments."""

import uuid
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from extraction.errors import InputError
from lexicon_app.projects.models import Project
from lexicon_app.review import checks, overlap, services
from lexicon_app.review.cards import Dealer
from lexicon_app.review.models import PENDING, Decision, Note, Shelf, Verdict
from lexicon_app.review.shelving import shelf_for, standing_on
from lexicon_app.review.tickets import Ticket
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.teams.access import editors_of


def answer(
    *,
    dealer: Dealer,
    ticket: Ticket,
    user: User,
    verdict: str,
    reason: str = "",
    sense: str = "",
    batch: uuid.UUID | None = None,
) -> Decision:
    project = dealer.project
    if verdict == Verdict.SKIP:
        ticket = replace(ticket, shown=ticket.dealt)
    elif ticket.flag:
        # Even if the card turns out to be decided already, the colleague has now seen it.
        lower_flags(project=project, user=user, key=ticket.dealt.key)
    decision = dealer.decision_from(ticket)
    abbreviations = ticket.abbreviations if verdict == Verdict.ACCEPT else []
    batch = batch or (uuid.uuid4() if abbreviations else None)
    decision.verdict, decision.reason, decision.word_synset, decision.batch = verdict, reason, sense, batch
    decision.user, decision.editor = user, user.get_username()
    if verdict != Verdict.ACCEPT:
        decision.proposed_as = ""
    card = overlap.card_to_share(dealer, ticket, verdict)
    with transaction.atomic() if card or ticket.look or abbreviations else nullcontext():
        if ticket.look and (opinion := overlap.give_opinion(ticket=ticket, decision=decision)):
            return opinion
        stored = services.decide(decision, dealer.wordnet.unblinded())
        if card and stored is decision:
            overlap.ask_opinion(decision=decision, card=card)
        for signed in abbreviations if stored is decision else ():
            _bring_along(dealer, Ticket.read(signed, project), decision, user)
        return stored


def _bring_along(dealer: Dealer, ticket: Ticket, long_form: Decision, user: User) -> None:
    """Put an abbreviation in its long form's synset, unless someone has decided on it since the card was dealt."""
    claim = ticket.shown.as_candidate()
    claim.queue = Shelf.SYNONYMS
    if shelf_for(claim, standing_on(dealer.project.pk, [claim.key]), dealer.wordnet.senses) not in PENDING:
        return
    joining = replace(ticket, shown=ticket.shown._replace(target=long_form.word, target_synset=long_form.word_synset))
    # It may be in that synset already, or have one of its own. Its card then says so.
    with suppress(InputError):
        answer(dealer=dealer, ticket=joining, user=user, verdict=Verdict.ACCEPT, batch=long_form.batch)


@transaction.atomic
def answer_all(
    *, dealer: Dealer, tickets: Sequence[Ticket], user: User, verdict: str
) -> tuple[list[Decision], list[str]]:
    """Answer many cards as one step. Returns the decisions, and why any others were refused."""
    batch, stored, refusals = uuid.uuid4(), [], []
    for ticket in tickets:
        try:
            stored.append(answer(dealer=dealer, ticket=ticket, user=user, verdict=verdict, batch=batch))
        except InputError as error:
            refusals.append(str(error))
    return stored, refusals


def consequences(decision: Decision, wordnet: LivingWordnet, *, sense_was_known: bool) -> str:
    """What an editor should know about a decision that was just stored."""
    if decision.verdict != Verdict.ACCEPT or decision.second_opinion:
        return ""
    step = services.batch_of(decision.project, decision.batch) if decision.batch else []
    remarks = [f"“{other.word}” came with it." for other in step if other.pk != decision.pk]
    if sense_was_known and (redundant := checks.made_redundant(decision.word_synset, decision.target_synset, wordnet)):
        remarks.append(f"This makes {', '.join(redundant[:5])} redundant.")
    return " ".join(remarks)


def comment(*, project: Project, ticket: Ticket, user: User, text: str, flag_for: int | None = None) -> Note:
    """The same comment on the same card is stored once."""
    if not text and not flag_for:
        raise InputError("Write a comment, or choose a colleague.")
    if flag_for and not editors_of(project).filter(pk=flag_for).exists():
        raise InputError("That colleague no longer edits this project.")
    fields = ticket.shown._replace(word=ticket.dealt.word) if ticket.shown.key == ticket.dealt.key else ticket.dealt
    return project.notes.get_or_create(
        token=uuid.uuid5(uuid.UUID(ticket.token), f"{flag_for} {text}"),
        defaults={
            **fields._asdict(),
            "key": ticket.dealt.key,
            "editor": user.get_username(),
            "text": text,
            "flagged_for_id": flag_for,
            "raised": bool(flag_for),
        },
    )[0]


def lower_flags(*, project: Project, user: User, key: str) -> None:
    project.notes.filter(flagged_for=user, key=key).update(raised=False)
