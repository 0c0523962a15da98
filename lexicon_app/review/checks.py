"""The rules that a decision must meet, which keep the taxonomy sound. Nothing here writes.

An undo only takes a link away, so it can't break any of them.
"""

import secrets
from collections.abc import Sequence

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, MINTED_ID, Reason, Relation
from extraction.wordnet.index import word_key
from lexicon_app.review.models import Claim, Decision, Verdict
from lexicon_app.review.shelving import is_about
from lexicon_app.review.wordnet import LivingWordnet

#: As a decision's `word_synset`: another sense than those that the word has.
NEW_SENSE = "new"
#: How many of a synset's descendants, the nearest first, are searched for links that a new one makes redundant.
DESCENDANTS_SEARCHED = 300


class AlreadySo(InputError):
    """The decision would change nothing."""


class Contradiction(InputError):
    """A standing decision says the opposite."""


class WhichSense(InputError):
    """The word has a sense already, and the decision doesn't say whether it is about that one."""


def settle(decision: Decision, earlier: Sequence[Decision], wordnet: LivingWordnet) -> None:
    """Fill in an unsaved decision's keys, reason and synsets, or refuse it. `earlier` are its word's standing ones."""
    decision.key, decision.target_key = word_key(decision.word), word_key(decision.target)
    decision.proposed_key = word_key(decision.proposed_as)
    decision.reason = (decision.reason or Reason.WRONG) if decision.verdict == Verdict.REJECT else ""
    if not decision.target:
        raise InputError(f"Choose a parent for “{decision.word}” first.")
    named = decision.target_synset
    if named and not named.startswith(MINTED) and not wordnet.base.synset(named):
        raise InputError(f"{named} is not a noun synset of this project's wordnet.")
    if decision.verdict != Verdict.ACCEPT:
        decision.word_synset = ""
    elif not named:
        # A colleague may have just given the new word a synset.
        decision.target_synset = next(iter(wordnet.senses(decision.target)), "")
    _check_against(earlier, decision)
    if decision.verdict == Verdict.ACCEPT:
        _choose_synsets(decision, wordnet)


def described(decision: Decision) -> str:
    by = f" by {decision.editor}" if decision.editor else ""
    return f"“{decision.statement}” was already {decision.get_verdict_display().lower()}{by}."


def check_parent(claim: Claim, wordnet: LivingWordnet) -> None:
    parent = wordnet.synset(claim.target_synset)
    if parent and parent.instance and claim.relation != Relation.SYNONYM:
        raise InputError(f"“{claim.target}” is an instance, not a class, so nothing can be placed under it.")


def check_synonym(claim: Claim, wordnet: LivingWordnet, *, sense_is_named: bool = False) -> None:
    word, senses = claim.word, wordnet.senses(claim.word)
    if claim.target_synset in senses:
        raise AlreadySo(f"“{word}” is already a word for “{claim.target}”.")
    if sense_is_named or not (loose := wordnet.synset(wordnet.loose_sense(senses) or "")):
        return
    others = [other for other in loose.words if word_key(other) != word_key(word)]
    if others and not wordnet.added_children(loose.id, 1):
        raise InputError(
            f"“{word}” has a new synset with “{others[0]}”. Place that under a parent, "
            f"or first undo the decision on “{others[0]}” on the History page."
        )
    raise InputError(f"“{word}” has a synset of its own, with hyponyms. Place it under a parent instead.")


def check_link(claim: Claim, sense: str, wordnet: LivingWordnet) -> None:
    """Check a new link from a synset that exists."""
    word, target = claim.word, claim.target
    if sense == claim.target_synset:
        raise InputError(f"“{word}” and “{target}” are one synset here, which can't be placed under itself.")
    if sense in wordnet.lineage(claim.target_synset):
        raise InputError(f"“{target}” already stands below “{word}”, so this link would make a cycle.")
    parents = wordnet.parents([sense])
    if claim.target_synset in parents:
        raise AlreadySo(f"The wordnet already has “{word}” under “{target}”.")
    for parent in parents:
        if claim.target_synset in wordnet.lineage(parent) and (between := wordnet.synset(parent)):
            raise AlreadySo(f"The wordnet already has “{word}” under “{target}”, by way of “{between.lemma}”.")
    is_instance = claim.relation == Relation.INSTANCE
    if is_instance and wordnet.children(sense):
        raise InputError(f"“{word}” has hyponyms, so it can't be an instance.")
    if parents and (synset := wordnet.synset(sense)) and synset.instance != is_instance:
        kinds = ("an instance", "a class") if synset.instance else ("a class", "an instance")
        raise InputError(f"This sense of “{word}” is {kinds[0]}, so it can't be {kinds[1]} as well.")


def made_redundant(sense: str, target_synset: str, wordnet: LivingWordnet) -> list[str]:
    """In words, the other links that follow from a link between the two synsets."""
    above, below, level = wordnet.lineage(target_synset), {sense}, {sense}
    while level and len(below) < DESCENDANTS_SEARCHED:
        level = set(sorted(wordnet.below(level) - below)[: DESCENDANTS_SEARCHED - len(below)])
        below |= level
    links = [link for link in wordnet.links_from(below) if link[1] in above and link != (sense, target_synset)]
    named = wordnet.synsets({synset for link in links for synset in link})
    return sorted(f"“{named[child].lemma}” under “{named[parent].lemma}”" for child, parent in links)


def _check_against(earlier: Sequence[Decision], decision: Decision) -> None:
    for other in earlier:
        if Verdict.SKIP in (other.verdict, decision.verdict) or not is_about(other, decision):
            continue
        if other.verdict != decision.verdict:
            raise Contradiction(f"{described(other)} To change that, undo it on the History page.")
        # The same parent may be accepted for two senses of a word.
        if other.reason == decision.reason and decision.word_synset in ("", NEW_SENSE, other.word_synset):
            raise AlreadySo(described(other))


def _choose_synsets(decision: Decision, wordnet: LivingWordnet) -> None:
    word, target = decision.word, decision.target
    if not decision.target_synset and decision.key == decision.target_key:
        raise InputError(f"“{word}” can't be placed under itself.")
    decision.target_synset = decision.target_synset or _mint()
    if decision.relation == Relation.SYNONYM:
        check_synonym(decision, wordnet, sense_is_named=bool(decision.word_synset))
        decision.word_synset = decision.target_synset
        return
    senses = wordnet.senses(word)
    loose = wordnet.loose_sense(senses)
    check_parent(decision, wordnet)
    if not decision.word_synset and senses and not loose:
        raise WhichSense(f"“{word}” is in the wordnet already. Say whether this is the same sense or another.")
    if decision.word_synset == NEW_SENSE and decision.target_synset in wordnet.parents(senses):
        raise AlreadySo(f"The wordnet already has “{word}” under “{target}”.")
    decision.word_synset = decision.word_synset or loose or NEW_SENSE
    if decision.word_synset == NEW_SENSE:
        decision.word_synset = _mint()
        return
    if decision.word_synset not in senses and not MINTED_ID.fullmatch(decision.word_synset):
        raise InputError(f"{decision.word_synset} is not a sense of “{word}”.")
    # An imported row can name a minted synset that other words hold.
    if decision.word_synset in (*senses, decision.target_synset) or wordnet.synset(decision.word_synset):
        check_link(decision, decision.word_synset, wordnet)


def _mint() -> str:
    return MINTED + secrets.token_hex(6)
