"""Looking back on decisions, and taking them back with what rests on them."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Q

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import services, sql
from lexicon_app.review.models import Decision, DecisionQuerySet, Verdict
from lexicon_app.runs.services import retrain_if_due


class HasDependents(InputError):
    """Other decisions build on the one to undo."""


def visible_to(user: User, project: Project, word: str = "") -> DecisionQuerySet:
    """With `word`, only the decisions that have it at either end, or began as its card."""
    rows = Decision.objects.filter(project=project).seen_by(user.pk).select_related("undo", "look")
    if key := word_key(word):
        ends = (project.decisions.filter(**{end: key}).values("id") for end in ("key", "target_key", "proposed_key"))
        rows = rows.filter(Q(*(("pk__in", ids) for ids in ends), _connector=Q.OR))
    return rows


def step_of(decision: Decision, *, whole_batch: bool) -> list[Decision]:
    """What is left to undo of a decision, or of all that were made in one step with it."""
    if whole_batch and decision.batch:
        return services.batch_of(decision.project, decision.batch)
    return [] if hasattr(decision, "undo") else [decision]


def take_back(*, decision: Decision, user: User, whole_batch: bool = False, dependents: str = "") -> list[Decision]:
    """Returns what was undone. If other decisions build on it, `dependents` must be "keep" or "undo"."""
    project, step = decision.project, step_of(decision, whole_batch=whole_batch)
    resting = dependents_of(project, step)
    if resting and dependents not in ("keep", "undo"):
        raise HasDependents(f"Other decisions ({len(resting):,}) build on this. Set dependents to keep or undo.")
    step += resting if dependents == "undo" else []
    services.undo_all(project=project, decisions=step, user=user)
    retrain_if_due(project=project)
    return step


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
