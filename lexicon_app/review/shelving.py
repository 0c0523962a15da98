"""What decisions do to candidates. A candidate's shelf follows from its word's standing decisions, and nothing else."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

from extraction.wordnet.additions import ABOUT_THE_WORD, Reason
from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import sql
from lexicon_app.review.models import PENDING, Candidate, Claim, Decision, Ranking, Shelf, Verdict
from lexicon_app.review.wordnet import LivingWordnet

DECISION_COLUMNS = """id, word, key, relation, target, target_key, target_synset, word_synset, proposed_key, verdict,
    reason, editor"""


def is_about(decision: Decision, claim: Claim) -> bool:
    """Whether a decision on the same word answers this very claim."""
    return decision.relation == claim.relation and decision.has_target_of(claim)


def bars(decision: Decision, claim: Claim, senses: Callable[[str], Collection[str]]) -> bool:
    """Whether a decision on the same word rejects the claim.

    "Wrong" rejects its relation between the two lemmas in all their senses. A word that is no synonym of another
    may still be a kind of it.
    """
    if decision.verdict != Verdict.REJECT or decision.relation != claim.relation:
        return False
    if decision.reason == Reason.WRONG and (
        decision.target_key == word_key(claim.target) or claim.target_synset in senses(decision.target)
    ):
        return True
    return is_about(decision, claim)


def displaces(decision: Decision, claim: Claim) -> bool:
    """Whether a decision that began as a card of the claim's word, but is about another word, closes the claim.

    A corrected lemma closes all of the word's cards. After a reversal the word still needs a parent, but not that one.
    """
    was_reversed = decision.proposed_key == decision.target_key
    return decision.verdict == Verdict.ACCEPT and (not was_reversed or word_key(claim.target) == decision.key)


def shelf_for(candidate: Candidate, decisions: Sequence[Decision], senses: Callable[[str], Collection[str]]) -> str:
    own = [decision for decision in decisions if decision.key == candidate.key]
    if any(d.verdict == Verdict.ACCEPT and is_about(d, candidate) for d in own):
        return Shelf.ACCEPTED
    if any(bars(d, candidate, senses) for d in own):
        return Shelf.REJECTED
    if any(d.verdict == Verdict.ACCEPT or d.reason in ABOUT_THE_WORD for d in own):
        return Shelf.CLOSED
    if any(d.key != candidate.key and displaces(d, candidate) for d in decisions):
        return Shelf.CLOSED
    return Shelf.SKIPPED if any(d.verdict == Verdict.SKIP for d in own) else candidate.queue


def standing_on(project_id: int, keys: Collection[str]) -> list[Decision]:
    """The standing decisions that are about these words, or began as their cards. They have only the main fields."""
    query = " UNION ".join(
        f"SELECT {DECISION_COLUMNS} FROM review_decision d"
        f" WHERE project_id = %s AND {column} IN ({sql.slots(keys)}) AND {sql.STANDS}"
        for column in ("key", "proposed_key")
    )
    return sorted(Decision.objects.raw(query, [project_id, *keys] * 2), key=lambda decision: decision.pk)


def shelves_for(candidates: Iterable[Candidate], project: Project) -> list[str]:
    """Where each of a whole ranking's candidates belongs, before any is stored."""
    query = f"SELECT {DECISION_COLUMNS} FROM review_decision d WHERE project_id = %s AND {sql.STANDS}"
    decisions, senses = _by_word(Decision.objects.raw(query, [project.pk])), cache(LivingWordnet(project).senses)
    return [
        str(shelf_for(each, decisions[each.key], senses)) if each.key in decisions else each.queue
        for each in candidates
    ]


def reshelve(ranking: Ranking, keys: Collection[str], wordnet: LivingWordnet) -> None:
    """Bring the candidates of a few hundred words at most, and the ranking's counts, in line with the decisions."""
    found = standing_on(ranking.project_id, keys)
    if others := {decision.proposed_key for decision in found} - {"", *keys}:
        keys = {*keys, *others}
        found = standing_on(ranking.project_id, keys)
    decisions = _by_word(found)
    query = (
        "SELECT id, key, relation, target, target_synset, queue, shelf FROM review_candidate"
        f" WHERE ranking_id = %s AND key IN ({sql.slots(keys)})"
    )
    candidates = list(Candidate.objects.raw(query, [ranking.pk, *keys]))
    senses = cache(wordnet.senses)
    before = {(candidate.key, candidate.shelf) for candidate in candidates}
    moves = defaultdict(list)
    was_pending = _pending_words(candidates)
    for candidate in candidates:
        if (shelf := shelf_for(candidate, decisions[candidate.key], senses)) != candidate.shelf:
            candidate.shelf = shelf
            moves[str(shelf)].append(candidate.pk)
    for shelf, moved in moves.items():
        sql.rows("UPDATE review_candidate SET shelf = %s WHERE id IN %s", shelf, moved)
    pending = _pending_words(candidates)
    pending.subtract(was_pending)
    for change in set(pending.values()) - {0}:
        synsets = [synset for synset, own in pending.items() if own == change]
        query = "UPDATE review_branch SET pending = pending + %s WHERE ranking_id = %s AND synset IN %s"
        sql.rows(query, change, ranking.pk, synsets)
    if moves:
        counts = Counter(ranking.counts)
        counts.subtract(shelf for _, shelf in before)
        counts.update(shelf for _, shelf in {(candidate.key, candidate.shelf) for candidate in candidates})
        ranking.counts = dict(counts)
        sql.rows("UPDATE review_ranking SET counts = %s WHERE id = %s", json.dumps(ranking.counts), ranking.pk)


def _pending_words(candidates: Iterable[Candidate]) -> Counter[str]:
    """How many words wait on each target. One may be proposed both as its synonym and as a kind of it."""
    return Counter(synset for synset, _ in {(c.target_synset, c.key) for c in candidates if c.shelf in PENDING})


def _by_word(decisions: Iterable[Decision]) -> dict[str, list[Decision]]:
    grouped = defaultdict(list)
    for decision in decisions:
        for key in {decision.key, decision.proposed_key}:
            grouped[key].append(decision)
    return grouped
