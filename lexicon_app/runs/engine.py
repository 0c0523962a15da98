"""Doing a run's steps. Any number of processes may work on one run at once: each claims a step at a time."""

import logging
import os
import socket
import time
from collections.abc import Callable

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from threadpoolctl import threadpool_limits

from extraction.errors import InputError
from extraction.progress import Progress, cores, in_parallel
from lexicon_app.runs.models import ACTIVE, Run, State, Step, Worker
from lexicon_app.runs.stages import stage_named, stages_of

logger = logging.getLogger(__name__)
MAX_ATTEMPTS = 3
REPORT_SECONDS = 0.4


class Stopped(Exception):
    """The run was cancelled, or another of its steps failed."""


def worker_name(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


def work_on(run_id: int, recruit: Callable[[Run, int], None] = lambda run, helpers: None) -> None:
    """Work until the run ends, or all that is left of its stage is in other hands.

    `recruit` is told when a stage has steps for more processes.
    """
    while (run := _advance(run_id, recruit)) and (free := _free_steps(run).count()):
        threads = 1 if stage_named(run, run.stage).heavy else min(free, cores())
        with threadpool_limits(1 if threads > 1 else None):
            in_parallel(_drain, [run] * threads)


def end(run: Run, state: State, error: str = "") -> None:
    Run.objects.filter(pk=run.pk, state__in=ACTIVE).update(state=state, error=error, finished_at=timezone.now())


def release(pid: int | None = None) -> None:
    """Sign off a process that was stopped on purpose. Its steps are free at once, and the attempt doesn't count."""
    Step.objects.filter(worker=worker_name(pid), done=False).update(worker="", attempts=F("attempts") - 1)
    Worker.objects.filter(name=worker_name(pid)).delete()


@transaction.atomic
def _advance(run_id: int, recruit: Callable[[Run, int], None]) -> Run | None:
    """Start the run, or move it on if its stage is finished. Returns it if it is running."""
    run = Run.objects.select_related("project").get(pk=run_id)
    run.project.lock()
    run = Run.objects.select_for_update(of=["self"]).select_related("project").get(pk=run_id)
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
            recruit(run, len(subjects) - 1)
            return run
    end(run, State.DONE)
    return None


def _free_steps(run: Run) -> QuerySet[Step]:
    """The unfinished steps that no living worker holds."""
    return run.steps.filter(done=False, run__state=State.RUNNING).exclude(
        worker__in=Worker.objects.alive().values("name")
    )


def _drain(run: Run) -> None:
    try:
        while step := _free_steps(run).first():
            claim = Step.objects.filter(pk=step.pk, attempts=step.attempts, worker=step.worker)
            if claim.update(worker=worker_name(), attempts=F("attempts") + 1):
                _perform(run, step)
    finally:
        connection.close()


def _perform(run: Run, step: Step) -> None:
    stage = stage_named(run, step.stage)
    try:
        if step.attempts >= MAX_ATTEMPTS:
            raise InputError(
                f"A worker died {MAX_ATTEMPTS} times at “{stage.label}”. The usual cause is too little memory."
            )
        stage.perform(run, step.subject, _reporter(run, step))
    except Stopped:
        return
    except InputError as error:
        end(run, State.FAILED, str(error))
    except Exception as error:
        logger.exception("Run %s failed at %s", run.pk, stage.name)
        end(run, State.FAILED, f"{stage.label} failed with {type(error).__name__}: {error}")
    else:
        Step.objects.filter(pk=step.pk).update(done=True, progress=1)
        Run.objects.filter(pk=run.pk).update(stirred_at=timezone.now())


def _reporter(run: Run, step: Step) -> Progress:
    reported = time.monotonic()

    def report(share: float) -> None:
        nonlocal reported
        if share >= 1 or time.monotonic() - reported >= REPORT_SECONDS:
            reported = time.monotonic()
            if not Step.objects.filter(pk=step.pk, run__state=State.RUNNING).update(progress=share):
                raise Stopped

    return report
