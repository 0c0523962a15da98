"""A worker's sign of life, and its sweep for runs that have lost their worker or their message."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from lexicon_app.runs.engine import free_dropped_steps, free_steps, release, worker_name
from lexicon_app.runs.models import ACTIVE, Run, Step, Worker
from lexicon_app.runs.tasks import broker_answers, send

logger = logging.getLogger(__name__)
BEAT_SECONDS = 2
STALLED = timedelta(seconds=10)


@contextmanager
def beating(queues: Sequence[str] = ()) -> Iterator[None]:
    """For the length of the block, this process counts as alive and the steps that it holds as taken."""
    stop = threading.Event()

    def beat() -> Sequence[str]:
        # A worker that can't hear the broker offers nothing, so that pages say why a run stands still.
        offered = queues if queues and broker_answers() else ()
        Worker(worker_name(), " ".join(offered), timezone.now()).save()
        return offered

    def keep_beating() -> None:
        failing = False
        while not stop.wait(BEAT_SECONDS):
            try:
                offered = beat()
                free_dropped_steps()
                sweep(offered)
                failing = False
            except Exception as error:  # if this thread ended, a living worker would be taken for dead
                if not failing:
                    logger.warning("The heartbeat failed (%s). This worker keeps trying.", error)
                failing = True
                connection.close()
        connection.close()

    # After a restart, a container's process may get the name of the one that died.
    release(died=True)
    beat()
    thread = threading.Thread(target=keep_beating, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        release()


def sweep(queues: Sequence[str]) -> None:
    """If this worker is idle, ask for the runs that no one is moving, and those that have steps to spare."""
    alive = Worker.objects.alive()
    held = Step.objects.filter(done=False, run__state__in=ACTIVE, worker__in=alive.values("name"))
    if not queues or held.filter(worker=worker_name()).exists():
        return
    # A run that waits behind another of its project is sent when that one ends.
    attended = Exists(held.filter(run__project=OuterRef("project"), run__kind=OuterRef("kind")))
    stalled = Q(stirred_at__lt=timezone.now() - STALLED) & ~attended
    # A command that does its own run already uses every core of its machine.
    by_command = Exists(held.filter(run=OuterRef("pk"), worker__in=alive.filter(queues="").values("name")))
    short_handed = Exists(free_steps().filter(run=OuterRef("pk"))) & ~by_command
    for run in Run.objects.filter(stalled | short_handed, kind__in=queues, state__in=ACTIVE):
        send(run)
