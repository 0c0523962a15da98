"""Making and undoing decisions. Each is one transaction under the project's lock."""

import secrets
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, Reason, Relation
from extraction.wordnet.index import word_key
from lexicon_app.review.models import Decision, Ranking, Undo, Verdict
from lexicon_app.review.shelving import is_about, reshelve
from lexicon_app.review.wordnet import LivingWordnet

#: As a decision's `word_synset`: another sense than those that the word has.
NEW_SENSE = "new"


class AlreadySo(InputError):
    """The decision would change nothing."""


class Contradiction(InputError):
    """A standing decision says the opposite."""


class WhichSense(InputError):
    """The word has a sense already, and the decision doesn't say whether it is about that one."""


@transaction.atomic
def decide(decision: Decision, wordnet: LivingWordnet) -> Decision:
    """Check an unsaved decision, mint the synsets that it needs, store it and update the queue."""
    project = decision.project
    project.lock()
    if repeated := project.decisions.filter(token=decision.token).first():
        if repeated.verdict != decision.verdict:
            raise Contradiction(_described(repeated))
        return repeated
    decision.key, decision.target_key = word_key(decision.word), word_key(decision.target)
    decision.reason = (decision.reason or Reason.WRONG) if decision.verdict == Verdict.REJECT else ""
    earlier = list(Decision.objects.filter(project=project, key=decision.key).standing().defer("evidence"))
    _check_against(earlier, decision)
    if decision.verdict == Verdict.ACCEPT:
        _choose_synsets(decision, wordnet)
    else:
        decision.word_synset = ""
    decision.save()
    _update_queue(decision, wordnet)
    return decision


@transaction.atomic
def undo(*, decision: Decision, user: User) -> None:
    """Take a decision back. It stays in the history, marked as undone."""
    decision.project.lock()
    Undo.objects.get_or_create(decision=decision, defaults={"project": decision.project, "editor": user.get_username()})
    _update_queue(decision, LivingWordnet(decision.project))


def _update_queue(decision: Decision, wordnet: LivingWordnet) -> None:
    if ranking := Ranking.objects.current(decision.project):
        reshelve(ranking, [decision.key], wordnet)


def _described(decision: Decision) -> str:
    claim = f"“{decision.word} {decision.get_relation_display()} {decision.target}”"
    by = f" by {decision.editor}" if decision.editor else ""
    return f"{claim} was already {decision.get_verdict_display().lower()}{by}."


def _check_against(earlier: Sequence[Decision], decision: Decision) -> None:
    for other in earlier:
        same = other.verdict == decision.verdict and is_about(other, decision)
        # The same parent may be accepted for two senses of a word.
        if same and other.reason == decision.reason and decision.word_synset in ("", NEW_SENSE, other.word_synset):
            if decision.verdict == Verdict.SKIP:
                continue
            raise AlreadySo(_described(other))
        if {other.verdict, decision.verdict} == {Verdict.ACCEPT, Verdict.REJECT} and is_about(other, decision):
            raise Contradiction(f"{_described(other)} To change that, undo it on the Decisions page.")


def _choose_synsets(decision: Decision, wordnet: LivingWordnet) -> None:
    word, target = decision.word, decision.target
    if not decision.target_synset and decision.key == decision.target_key:
        raise InputError(f"“{word}” can't be placed under itself.")
    decision.target_synset = decision.target_synset or _mint()
    senses = wordnet.senses(word)
    loose = wordnet.loose_sense(senses)
    if decision.relation == Relation.SYNONYM:
        if decision.target_synset in senses:
            raise AlreadySo(f"“{word}” is already a word for “{target}”.")
        if loose and not decision.word_synset:
            raise InputError(f"“{word}” has a synset of its own, with hyponyms. Place it under a parent instead.")
        decision.word_synset = decision.target_synset
        return
    if not decision.word_synset and senses and not loose:
        raise WhichSense(f"“{word}” is in the wordnet already. Say whether this is the same sense or another.")
    if decision.word_synset == NEW_SENSE:
        decision.word_synset = _mint()
    decision.word_synset = decision.word_synset or loose or _mint()
    parent = wordnet.synset(decision.target_synset)
    if parent and parent.instance:
        raise InputError(f"“{target}” is an instance, not a class, so nothing can be placed under it.")
    if decision.word_synset in senses:
        _check_link(decision, wordnet)
    elif not decision.word_synset.startswith(MINTED) or decision.word_synset == decision.target_synset:
        raise InputError(f"{decision.word_synset} is not a sense of “{word}”.")


def _check_link(decision: Decision, wordnet: LivingWordnet) -> None:
    """Check a new link from a synset that exists."""
    word, target = decision.word, decision.target
    if decision.word_synset in wordnet.lineage(decision.target_synset):
        raise InputError(f"“{target}” is “{word}” or stands below it, so this link would make a cycle.")
    if decision.target_synset in wordnet.parents([decision.word_synset]):
        raise AlreadySo(f"The wordnet already has “{word}” under “{target}”.")
    if decision.relation == Relation.INSTANCE and wordnet.children(decision.word_synset):
        raise InputError(f"“{word}” has hyponyms, so it can't be an instance.")


def _mint() -> str:
    return MINTED + secrets.token_hex(6)
