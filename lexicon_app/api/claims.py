"""A program names a claim where an editor answers a card. This finds the card, and answers it in the same way."""

import uuid
from dataclasses import dataclass, replace

from django.contrib.auth.models import User

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED
from extraction.wordnet.index import word_key
from lexicon_app.review import answering
from lexicon_app.review.cards import Dealer
from lexicon_app.review.checks import NEW_SENSE, AlreadySo
from lexicon_app.review.models import Candidate, Decision
from lexicon_app.review.tickets import Terms, Ticket

STORED, REPEATED, UNCHANGED, REFUSED = OUTCOMES = ["stored", "repeated", "unchanged", "refused"]


@dataclass(frozen=True)
class Answer:
    word: str
    relation: str
    target: str
    verdict: str
    target_synset: str = ""
    reason: str = ""
    word_synset: str = ""
    request_id: str = ""


@dataclass(frozen=True)
class Result:
    outcome: str
    decision: Decision | None = None
    message: str = ""


def answer_claim(*, dealer: Dealer, user: User, answer: Answer, batch: uuid.UUID | None = None) -> Result:
    project = dealer.project
    token = uuid.uuid5(project.folder_name, f"{user.pk} {answer.request_id}") if answer.request_id else uuid.uuid4()
    repeated = bool(answer.request_id) and Decision.objects.filter(token=token).exists()
    if not repeated:
        _check_target(answer, dealer)
        # The checks let an imported file bring minted ids of its own. Here, that would be a slip.
        if answer.word_synset not in ("", NEW_SENSE) and answer.word_synset not in dealer.wordnet.senses(answer.word):
            raise InputError(f"{answer.word_synset} is not a sense of “{answer.word}”.")
    claim = Terms(answer.word, answer.relation, answer.target, answer.target_synset).as_candidate()
    try:
        decision = answering.answer(
            dealer=dealer,
            ticket=replace(_ticket(claim, dealer, user), token=token.hex),
            user=user,
            verdict=answer.verdict,
            reason=answer.reason,
            sense=answer.word_synset,
            batch=batch,
        )
    except AlreadySo as error:
        return Result(UNCHANGED, message=str(error))
    return Result(REPEATED if repeated else STORED, decision)


def _check_target(answer: Answer, dealer: Dealer) -> None:
    """A card whose synset is gone falls back on its target's first sense. A mistyped id must not."""
    named = answer.target_synset
    if not named or named in dealer.wordnet.senses(answer.target):
        return
    if synset := dealer.wordnet.synset(named):
        if synset.words and word_key(answer.target) not in map(word_key, synset.words):
            raise InputError(f"{named} is the synset of “{synset.lemma}”, not of “{answer.target}”.")
    elif not named.startswith(MINTED) or dealer.wordnet.base.senses(answer.target):
        raise InputError(f"{named} is not a noun synset of this project's wordnet.")


def _ticket(claim: Candidate, dealer: Dealer, user: User) -> Ticket:
    """An answer to what a colleague has decided, and that waits for a second opinion, is that opinion."""
    ticket = dealer.card_for(claim).issued
    for look in dealer.project.looks.open_to(user.pk).filter(key=claim.key).select_related("first"):
        card = Candidate(**look.card)
        if any(each.relation == claim.relation and each.has_target_of(claim) for each in (card, look.first)):
            return replace(ticket, dealt=Terms.of(card), look=look.pk)
    return ticket
