"""Starting and stopping runs."""

from collections.abc import Sequence

from django.db import transaction

from extraction.errors import InputError
from extraction.evidence.methods import choose_methods
from lexicon_app.corpora.models import Corpus
from lexicon_app.corpora.services import delete_corpus
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Ranking, Undo
from lexicon_app.review.publishing import withdraw
from lexicon_app.runs.engine import end
from lexicon_app.runs.models import ACTIVE, Kind, Run, State
from lexicon_app.runs.tasks import send

DECISIONS_PER_RETRAINING = 10


def start_extraction(*, project: Project, methods: Sequence[str] = (), in_background: bool = True) -> Run:
    if not project.corpora.exists():
        raise InputError("This project has no corpus. Add one first.")
    return _start(project, Kind.EXTRACT, choose_methods(methods), in_background)


def start_retraining(*, project: Project, in_background: bool = True) -> Run:
    if Ranking.objects.current(project) is None:
        raise InputError("There is nothing to retrain yet. Run an extraction first.")
    return _start(project, Kind.RETRAIN, [], in_background)


def start_suggesting(*, project: Project, words: Sequence[str], in_background: bool = True) -> Run:
    if Ranking.objects.current(project) is None:
        raise InputError("Suggestions need a trained ranker. Add a corpus and run an extraction first.")
    run = project.runs.create(kind=Kind.SUGGEST, words=list(words))
    if in_background:
        send(run)
    return run


def retrain_if_due(*, project: Project) -> None:
    """Retrain once a batch of decisions has been made or undone since the last run was asked for."""
    if last := project.runs.exclude(kind=Kind.SUGGEST).last():
        made = project.decisions.filter(recorded_at__gt=last.created_at).exclude(verdict="skip").count()
        undone = Undo.objects.filter(project=project, recorded_at__gt=last.created_at).count()
        if made + undone >= DECISIONS_PER_RETRAINING and Ranking.objects.current(project):
            start_retraining(project=project)


def retry_run(*, run: Run) -> Run:
    """Start again. Shards that were read and analysed are not done twice."""
    if run.kind == Kind.SUGGEST:
        return start_suggesting(project=run.project, words=run.words)
    if run.kind == Kind.RETRAIN:
        return start_retraining(project=run.project)
    return start_extraction(project=run.project, methods=run.methods)


def cancel_run(*, run: Run) -> None:
    end(run, State.CANCELLED)


def remove_corpus(*, corpus: Corpus) -> None:
    """Delete a corpus, and extract again from the others."""
    project = corpus.project
    if project.runs.filter(kind=Kind.EXTRACT, state__in=ACTIVE).exists():
        raise InputError("An extraction is using this corpus. Cancel it, or wait for it to end.")
    delete_corpus(corpus)
    if project.corpora.exists():
        start_extraction(project=project)
    else:
        for run in project.runs.filter(state__in=ACTIVE):
            cancel_run(run=run)
        withdraw(project)


@transaction.atomic
def _start(project: Project, kind: Kind, methods: list[str], in_background: bool) -> Run:
    """Requests that come while a run is waiting share it, since it has yet to look at anything."""
    project.lock()
    run, _ = project.runs.update_or_create(kind=kind, state=State.WAITING, defaults={"methods": methods})
    if in_background:
        send(run)
    return run
