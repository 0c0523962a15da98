"""All of the pending proposals for one parent."""

from typing import NamedTuple

from extraction.wordnet.additions import Relation
from extraction.wordnet.index import Synset
from lexicon_app.review import holds
from lexicon_app.review.cards import Dealer
from lexicon_app.review.models import PENDING, Candidate
from lexicon_app.review.reasons import in_words
from lexicon_app.review.sentences import Sentence
from lexicon_app.review.tickets import Ticket

MOST_SHOWN = 60
#: One key ticks the proposals that an editor is at least this likely to accept.
LIKELY_PERCENT = 70


class Proposal(NamedTuple):
    candidate: Candidate
    #: Empty if the word has a sense already. Only its card can ask which one is meant.
    ticket: str
    reasons: list[str]
    sentence: Sentence | None
    abbreviations: list[Candidate]

    @property
    def likely(self) -> bool:
        return (self.candidate.percent or 0) >= LIKELY_PERCENT


def proposals_for(dealer: Dealer, parent: Synset, user_id: int, *, holding: bool) -> list[Proposal]:
    """The best words, each with its best proposal for this parent, without the words that colleagues have in hand."""
    project = dealer.project
    pending = dealer.candidates.filter(target_synset=parent.id, shelf__in=PENDING).order_by()
    # The index holds the ids, so only the rows that are shown are read.
    best = sorted(pending.values_list("id", flat=True))[: 2 * MOST_SHOWN]
    taken = holds.held_by_others(project, user_id) if holding else set()
    by_word: dict[str, Candidate] = {}
    for candidate in Candidate.objects.filter(pk__in=best):
        by_word.setdefault(candidate.key, candidate)
    candidates = [candidate for key, candidate in by_word.items() if key not in taken][:MOST_SHOWN]
    keys = {candidate.key for candidate in candidates}
    if holding:
        holds.release(project=project, user_id=user_id)
        keys = holds.take(project=project, user_id=user_id, keys=keys)
    added = set(project.decisions.accepted().filter(key__in=keys).order_by().values_list("key", flat=True))
    dealer.reader.prepare(citation for candidate in candidates for citation in candidate.citations[:1])
    dealer.prepare({key for candidate in candidates for key in candidate.abbreviations})
    proposals = []
    for candidate in (each for each in candidates if each.key in keys):
        known = candidate.key in added or dealer.wordnet.base.senses(candidate.word)
        abbreviations = dealer.abbreviations_of(candidate)
        issued = Ticket.of(candidate).bringing(abbreviations, project)
        ticket = "" if known and candidate.relation != Relation.SYNONYM else issued.signed(project)
        sentence = next(iter(dealer.reader.read(candidate.citations[:1])), None)
        proposals.append(Proposal(candidate, ticket, in_words(candidate.reasons), sentence, abbreviations))
    return proposals
