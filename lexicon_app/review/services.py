"""Making and undoing decisions. Each is one transaction under the project's lock."""

import uuid
from collections.abc import Collection, Sequence

from django.contrib.auth.models import User
from django.db import connection, transaction

from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import sql
from lexicon_app.review.checks import Contradiction, described, settle
from lexicon_app.review.models import Decision, LookState, Ranking, Undo, Verdict
from lexicon_app.review.shelving import reshelve, standing_on
from lexicon_app.review.synsets import relist
from lexicon_app.review.wordnet import LivingWordnet


@transaction.atomic
def decide(decision: Decision, wordnet: LivingWordnet) -> Decision:
    """Check an unsaved decision, mint the synsets that it needs, store it and update the queue."""
    decision.project.lock()
    if repeated := repeat_of(decision):
        return repeated
    key = word_key(decision.word)
    settle(decision, [other for other in standing_on(decision.project.pk, [key]) if other.key == key], wordnet)
    decision.save()
    follow(decision.project, [decision], wordnet)
    return decision


def repeat_of(decision: Decision) -> Decision | None:
    """The stored decision with the same token. A token that was used for another answer is refused."""
    token = Decision._meta.get_field("token").get_db_prep_value(decision.token, connection)
    if not (found := sql.rows("SELECT id FROM review_decision WHERE token = %s", token)):
        return None
    stored = Decision.objects.get(pk=found[0][0])
    if stored.project_id != decision.project.pk:
        raise Contradiction("This decision's token has been used before.")
    answers = {(word_key(d.word), d.relation, word_key(d.target), d.verdict) for d in (stored, decision)}
    if len(answers) > 1:
        raise Contradiction(described(stored))
    return stored


def follow(project: Project, decisions: Collection[Decision], wordnet: LivingWordnet | None = None) -> None:
    """Bring what follows from decisions in line with some that were just stored or undone, in the same transaction."""
    wordnet = wordnet or LivingWordnet(project)
    accepted = [decision for decision in decisions if decision.verdict == Verdict.ACCEPT]
    relist(project, (synset for d in accepted for synset in (d.word_synset, d.target_synset)), wordnet)
    if ranking := Ranking.objects.current(project):
        for keys in sql.in_batches(key for d in decisions for key in (d.key, d.proposed_key) if key):
            reshelve(ranking, keys, wordnet)


def undo(*, decision: Decision, user: User) -> None:
    """Take a decision back. It stays in the history, marked as undone."""
    undo_all(project=decision.project, decisions=[decision], user=user)


@transaction.atomic
def undo_all(*, project: Project, decisions: Sequence[Decision], user: User) -> None:
    project.lock()
    undos = [Undo(decision=decision, project=project, editor=user.get_username()) for decision in decisions]
    Undo.objects.bulk_create(undos, ignore_conflicts=True)
    project.looks.filter(first__in=decisions, state=LookState.WAITING).delete()
    project.looks.filter(first__in=decisions, state=LookState.DISPUTED).update(
        state=LookState.OVERRULED, settled_by=user.get_username()
    )
    # A second opinion that is taken back is asked for again.
    project.looks.filter(second__in=decisions, first__undo=None).update(
        state=LookState.WAITING, second=None, second_outcome="", settled_by=""
    )
    follow(project, decisions)


@transaction.atomic
def undo_latest(*, project: Project, user: User) -> list[Decision]:
    """Undo an editor's own latest step, which is one decision or a batch, and return its decisions."""
    project.lock()
    latest = project.decisions.filter(user=user, undo=None).last()
    if latest is None:
        return []
    step = batch_of(project, latest.batch) if latest.batch else [latest]
    undo_all(project=project, decisions=step, user=user)
    return step


def batch_of(project: Project, batch: uuid.UUID) -> list[Decision]:
    return list(project.decisions.filter(batch=batch, undo=None))
