"""Starting and stopping runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from extraction.errors import InputError
from extraction.evidence.methods import SEARCHING, choose_methods
from lexicon_app.corpora.models import Corpus
from lexicon_app.corpora.services import delete_corpus
from lexicon_app.patterns.models import editors_choices
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Ranking, Undo
from lexicon_app.review.publishing import withdraw
from lexicon_app.runs.engine import end
from lexicon_app.runs.models import ACTIVE, RANKING, Kind, Run, State
from lexicon_app.runs.renewal import renewal_of
from lexicon_app.runs.tasks import send
from lexicon_app.sources.services import source_named

DECISIONS_PER_RETRAINING = 10


class NotReady(InputError):
    """A run has yet to make it."""


def start_extraction(
    *,
    project: Project,
    methods: Sequence[str] | None = None,
    options: Mapping[str, Any] | None = None,
    in_background: bool = True,
) -> Run:
    """No methods means the default ones, and None those of the last extraction, with its options."""
    if methods is None and (last := project.runs.filter(kind=Kind.EXTRACT).last()):
        methods, options = last.methods, last.options
    chosen, options = choose_methods(methods or (), project.language), {**(options or {}), **editors_choices(project)}
    searches_elsewhere = options.get("source") and set(chosen) & set(SEARCHING)
    if searches_elsewhere:
        source_named(options["source"])
    elif not project.corpora.exists():
        raise InputError("This project has no corpus. Add one first.")
    return _start(project, Kind.EXTRACT, in_background, methods=chosen, options=options)


def start_evaluation(
    *,
    project: Project,
    methods: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    in_background: bool = True,
) -> Run:
    """Cross-validate methods on the latest evidence. No methods means those that gathered it."""
    if (ranking := Ranking.objects.current(project)) is None:
        raise InputError("There is nothing to evaluate yet. Run an extraction first.")
    basis = ranking.extraction
    if searching := [name for name in methods if name in SEARCHING]:
        raise InputError(f"The {searching[0]} method searches for particular words, so it can't be cross-validated.")
    if not (
        chosen := [name for name in choose_methods(methods or basis.methods, project.language) if name not in SEARCHING]
    ):
        raise InputError("The last extraction only searched, which can't be cross-validated. Name another method.")
    run = project.runs.create(
        kind=Kind.EVALUATE,
        basis=basis,
        methods=chosen,
        options={**basis.options, **(options or {}), "typed": basis.options.get("typed", [])},
    )
    if in_background:
        send(run)
    return run


def start_retraining(*, project: Project, in_background: bool = True) -> Run:
    if Ranking.objects.current(project) is None:
        raise InputError("There is nothing to retrain yet. Run an extraction first.")
    return _start(project, Kind.RETRAIN, in_background)


def start_suggesting(*, project: Project, words: Sequence[str], in_background: bool = True) -> Run:
    if Ranking.objects.current(project) is None:
        raise InputError("Suggestions need the evidence of a corpus. Add a corpus and run an extraction first.")
    run = project.runs.create(kind=Kind.SUGGEST, words=list(words))
    if in_background:
        send(run)
    return run


def retrain_if_due(*, project: Project) -> None:
    """Retrain once a batch of decisions has been made or undone since the last run was asked for."""
    if (last := project.runs.filter(kind__in=RANKING).last()) and last.state != State.WAITING:
        made = project.decisions.filter(recorded_at__gt=last.created_at).exclude(verdict="skip").count()
        undone = Undo.objects.filter(project=project, recorded_at__gt=last.created_at).count()
        if made + undone >= DECISIONS_PER_RETRAINING and Ranking.objects.current(project):
            start_retraining(project=project)


def renew_if_due(*, project: Project) -> Run | None:
    """Extract again if the files behind the ranking are missing or in an older format. Returns that extraction."""
    if run := renewal_of(project):
        send(run)
    return run


def retry_run(*, run: Run) -> Run:
    """Start again. Shards that were read and analysed are not done twice."""
    if run.kind == Kind.SUGGEST:
        return start_suggesting(project=run.project, words=run.words)
    if run.kind == Kind.RETRAIN:
        return start_retraining(project=run.project)
    if run.kind == Kind.EVALUATE:
        return start_evaluation(project=run.project, methods=run.methods, options=run.options)
    if run.kind == Kind.EXPORT:
        raise InputError("Start the export again on the Export page.")
    return start_extraction(project=run.project, methods=run.methods, options=run.options)


def cancel_run(*, run: Run) -> None:
    end(run, State.CANCELLED)


def remove_corpus(*, corpus: Corpus) -> None:
    """Delete a corpus, and extract again from the others."""
    project = corpus.project
    if project.runs.filter(kind__in=[Kind.EXTRACT, Kind.EVALUATE], state__in=ACTIVE).exists():
        raise InputError("An extraction or an evaluation is using this corpus. Cancel it, or wait for it to end.")
    delete_corpus(corpus)
    if project.corpora.exists():
        start_extraction(project=project)
    else:
        for run in project.runs.filter(state__in=ACTIVE).exclude(kind=Kind.EXPORT):
            cancel_run(run=run)
        withdraw(project)


@transaction.atomic
def _start(project: Project, kind: Kind, in_background: bool, **fields: Any) -> Run:
    """Requests that come while a run is waiting share it, since it has yet to look at anything."""
    project.lock()
    run, _ = project.runs.update_or_create(kind=kind, state=State.WAITING, defaults={**fields, "awaited": None})
    if in_background:
        send(run)
    return run
