"""Doing a run's steps. Any number of processes may work on one run at once: each claims a step at a time."""

import logging
import os
import socket
import time
from collections.abc import Callable

from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from threadpoolctl import threadpool_limits

from extraction.errors import InputError
from extraction.progress import Progress, cores, in_parallel
from lexicon_app.operations import disk
from lexicon_app.runs import renewal
from lexicon_app.runs.models import ACTIVE, Run, State, Step, Worker
from lexicon_app.runs.stages import stage_named, stages_of

logger = logging.getLogger(__name__)
MAX_ATTEMPTS = 3
REPORT_SECONDS = 0.4
# Steps that this process holds and has stopped working on, because the database failed.
_dropped: list[QuerySet[Step]] = []


class Stopped(Exception):
    """The run was cancelled, another of its steps failed, or another worker took this one over."""


def worker_name(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


def work_on(run_id: int, recruit: Callable[[Run, int], None] = lambda run, helpers: None) -> None:
    """Work until the run ends, or all that is left of its stage is in other hands.

    `recruit` is told when a stage has steps for more processes.
    """
    while (run := _advance(run_id, recruit)) and (free := free_steps().filter(run=run).count()):
        threads = 1 if stage_named(run, run.stage).heavy else min(free, cores())
        with threadpool_limits(1 if threads > 1 else None):
            in_parallel(_drain, [run] * threads)


def next_for(run: Run) -> Run:
    """What to work on to bring a run to its end: the extraction that it awaits, one that is ahead of it, or itself."""
    if run.awaited and run.awaited.active:
        return next_for(run.awaited)
    ahead = run.project.runs.filter(kind=run.kind, state=State.RUNNING).exclude(pk=run.pk).first()
    return next_for(ahead) if ahead and run.state == State.WAITING else run


def end(run: Run, state: State, error: str = "") -> None:
    now = timezone.now()
    if Run.objects.filter(pk=run.pk, state__in=ACTIVE).update(state=state, error=error, finished_at=now):
        seconds = (now - (run.started_at or now)).total_seconds()
        logger.info("%s: %s after %.1f s%s", _title(run), state, seconds, error and f". {error}")


def free_steps() -> QuerySet[Step]:
    """The unfinished steps of running runs that no living worker holds."""
    return Step.objects.filter(done=False, run__state=State.RUNNING).exclude(
        worker__in=Worker.objects.alive().values("name")
    )


def release(pid: int | None = None, *, died: bool = False) -> None:
    """Sign off a process. Its steps are free at once. If it was stopped on purpose, the attempt doesn't count."""
    steps = Step.objects.filter(worker=worker_name(pid), done=False)
    steps.update(worker="", attempts=F("attempts") - (0 if died else 1))
    Worker.objects.filter(name=worker_name(pid)).delete()


def free_dropped_steps() -> None:
    """No one else would take them, since their worker is alive."""
    while _dropped:
        _dropped[0].update(worker="", attempts=F("attempts") - 1)
        del _dropped[0]


@transaction.atomic
def _advance(run_id: int, recruit: Callable[[Run, int], None]) -> Run | None:
    """Start the run, or move it on if its stage is finished. Returns it if it is running."""
    # A message may outlive its run.
    if (run := Run.objects.select_related("project").filter(pk=run_id, state__in=ACTIVE).first()) is None:
        return None
    run.project.lock()
    run = Run.objects.select_for_update(of=["self"]).select_related("project").get(pk=run_id)
    if run.active and not run.in_present_format:
        renewal.start_over(run)
    try:
        if run.active and not run.stage and not renewal.may_begin(run):
            return None
    except InputError as error:
        end(run, State.FAILED, str(error))
        return None
    if run.state == State.WAITING and not run.project.runs.filter(kind=run.kind, state=State.RUNNING).exists():
        run.state, run.started_at = State.RUNNING, timezone.now()
    if run.state != State.RUNNING:
        return None
    if run.steps.filter(done=False).exists():
        return run
    stages = stages_of(run)
    for stage in stages[["", *(stage.name for stage in stages)].index(run.stage) :]:
        if subjects := stage.plan(run):
            Step.objects.bulk_create(Step(run=run, stage=stage.name, subject=subject) for subject in subjects)
            run.stage, run.stirred_at = stage.name, timezone.now()
            run.save()
            logger.info("%s: %s, %s step(s)", _title(run), stage.name, len(subjects))
            recruit(run, len(subjects) - 1)
            return run
    end(run, State.DONE)
    return None


def _drain(run: Run) -> None:
    try:
        while step := free_steps().filter(run=run).first():
            held = Step.objects.filter(pk=step.pk, done=False, worker=worker_name(), attempts=step.attempts + 1)
            claim = Step.objects.filter(pk=step.pk, done=False, worker=step.worker, attempts=step.attempts)
            if claim.update(worker=worker_name(), attempts=F("attempts") + 1):
                try:
                    _perform(run, step, held)
                except DatabaseError:
                    _dropped.append(held)
                    raise
    finally:
        connection.close()


def _perform(run: Run, step: Step, held: QuerySet[Step]) -> None:
    """`held` is empty once this process has been taken for dead and another has the step. It then has no say."""
    stage, started = stage_named(run, step.stage), time.monotonic()
    try:
        if step.attempts >= MAX_ATTEMPTS:
            raise InputError(
                f"A worker died {MAX_ATTEMPTS} times at “{stage.label}”. The usual cause is too little memory."
            )
        disk.require_room()
        stage.perform(run, step.subject, _reporter(held))
    except Stopped:
        held.update(worker="")
    except Exception as error:
        if disk.is_cause_of(error):
            cause = disk.FULL
        elif isinstance(error, InputError):
            cause = str(error)
        else:
            logger.exception("%s: %s raised an error", _title(run), stage.name)
            cause = f"{stage.label} failed with {type(error).__name__}: {error}"
        if held.exists():
            end(run, State.FAILED, cause)
            held.update(worker="")
    else:
        held.update(done=True, progress=1)
        Run.objects.filter(pk=run.pk).update(stirred_at=timezone.now())
        logger.debug("%s: %s %s took %.1f s", _title(run), stage.name, step.subject, time.monotonic() - started)


def _reporter(held: QuerySet[Step]) -> Progress:
    reported = time.monotonic()

    def report(share: float) -> None:
        nonlocal reported
        if share >= 1 or time.monotonic() - reported >= REPORT_SECONDS:
            reported = time.monotonic()
            disk.require_room()
            if not held.filter(run__state=State.RUNNING).update(progress=share):
                raise Stopped

    return report


def _title(run: Run) -> str:
    return f"Run {run.pk} ({run.kind}, {run.project.slug})"
