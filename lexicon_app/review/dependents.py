"""What rests on a decision, for an editor who is about to undo it."""

from collections.abc import Sequence

from django.db.models import Q

from extraction.wordnet.additions import MINTED, Relation
from lexicon_app.projects.models import Project
from lexicon_app.review import sql
from lexicon_app.review.models import Decision, Verdict


def dependents_of(project: Project, decisions: Sequence[Decision]) -> list[Decision]:
    """The standing decisions that build on these, directly or not.

    They add to a new synset that would be left with no parent, or use a synonym that would be taken back.
    """
    accepted = project.decisions.accepted().defer("evidence")
    going = {d.pk for d in decisions}
    found: list[Decision] = []
    level = [d for d in decisions if d.verdict == Verdict.ACCEPT and not d.second_opinion]
    while level:
        resting: list[Decision] = []
        for synonym in (d for d in level if d.relation == Relation.SYNONYM):
            resting += accepted.filter(
                Q(key=synonym.key, word_synset=synonym.word_synset)
                | Q(target_key=synonym.key, target_synset=synonym.word_synset)
            )
        placed = (d.word_synset for d in level if d.relation != Relation.SYNONYM and d.word_synset.startswith(MINTED))
        for synsets in sql.in_batches(placed):
            links = accepted.filter(word_synset__in=synsets).exclude(relation=Relation.SYNONYM)
            still_placed = {synset for pk, synset in links.values_list("id", "word_synset") if pk not in going}
            resting += accepted.filter(target_synset__in=set(synsets) - still_placed)
        level = list({d.pk: d for d in resting if d.pk not in going}.values())
        going |= {d.pk for d in level}
        found += level
    return found
