"""What decisions do to candidates. A candidate's shelf follows from its word's standing decisions, and nothing else."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache

from extraction.wordnet.additions import Reason
from extraction.wordnet.index import word_key
from lexicon_app.review.models import Candidate, Claim, Decision, Ranking, Shelf, Verdict
from lexicon_app.review.wordnet import LivingWordnet

ABOUT_THE_WORD = [Reason.NOT_A_TERM, Reason.OUT_OF_SCOPE]


def is_about(decision: Decision, claim: Claim) -> bool:
    """Whether a decision on the same word answers this very claim."""
    return decision.relation == claim.relation and decision.has_target_of(claim)


def bars(decision: Decision, claim: Claim, senses: Callable[[str], Collection[str]]) -> bool:
    """Whether a decision on the same word rejects the claim. "Wrong" rejects the two lemmas in all their senses."""
    if decision.verdict != Verdict.REJECT:
        return False
    if decision.reason == Reason.WRONG and (
        decision.target_key == word_key(claim.target) or claim.target_synset in senses(decision.target)
    ):
        return True
    return is_about(decision, claim)


def shelf_for(candidate: Candidate, decisions: Sequence[Decision], senses: Callable[[str], Collection[str]]) -> str:
    if any(d.verdict == Verdict.ACCEPT and is_about(d, candidate) for d in decisions):
        return Shelf.ACCEPTED
    if any(bars(d, candidate, senses) for d in decisions):
        return Shelf.REJECTED
    if any(d.verdict == Verdict.ACCEPT or d.reason in ABOUT_THE_WORD for d in decisions):
        return Shelf.CLOSED
    return Shelf.SKIPPED if any(d.verdict == Verdict.SKIP for d in decisions) else candidate.queue


def reshelve(ranking: Ranking, keys: Collection[str], wordnet: LivingWordnet) -> None:
    """Bring the candidates of a few hundred words at most, and the ranking's counts, in line with the decisions."""
    decisions = defaultdict(list)
    for decision in (
        Decision.objects.filter(project_id=ranking.project_id, key__in=keys).standing().defer("evidence").order_by()
    ):
        decisions[decision.key].append(decision)
    candidates = list(ranking.candidates.filter(key__in=keys).defer("reasons", "citations").order_by())
    senses = cache(wordnet.senses)
    before = {(candidate.key, candidate.shelf) for candidate in candidates}
    moves = defaultdict(list)
    for candidate in candidates:
        if (shelf := shelf_for(candidate, decisions[candidate.key], senses)) != candidate.shelf:
            candidate.shelf = shelf
            moves[shelf].append(candidate.pk)
    for shelf, moved in moves.items():
        Candidate.objects.filter(pk__in=moved).update(shelf=shelf)
    if moves:
        counts = Counter(ranking.counts)
        counts.subtract(shelf for _, shelf in before)
        counts.update(shelf for _, shelf in {(candidate.key, candidate.shelf) for candidate in candidates})
        ranking.counts = dict(counts)
        ranking.save(update_fields=["counts"])
