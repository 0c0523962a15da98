"""A worker's sign of life, and its sweep for runs that have lost their worker or their message."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from lexicon_app.runs.engine import release, worker_name
from lexicon_app.runs.models import ACTIVE, Run, Step, Worker
from lexicon_app.runs.tasks import send

logger = logging.getLogger(__name__)
BEAT_SECONDS = 2
STALLED = timedelta(seconds=10)


@contextmanager
def beating(queues: Sequence[str] = (), each_beat: Callable[[], None] = lambda: None) -> Iterator[None]:
    """For the length of the block, this process counts as alive and the steps that it holds as taken."""
    stop = threading.Event()

    def beat() -> None:
        Worker(worker_name(), " ".join(queues), timezone.now()).save()

    def keep_beating() -> None:
        while not stop.wait(BEAT_SECONDS):
            try:
                each_beat()
                beat()
                sweep(queues)
            except DatabaseError as error:
                logger.warning("The heartbeat could not be saved: %s", error)
                connection.close()
        connection.close()

    # After a restart, a container's process may get the name of the one that died.
    Step.objects.filter(worker=worker_name(), done=False).update(worker="")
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
    held = Step.objects.filter(done=False, run__state__in=ACTIVE, worker__in=Worker.objects.alive().values("name"))
    runs = Run.objects.filter(kind__in=queues, state__in=ACTIVE, stirred_at__lt=timezone.now() - STALLED)
    # A run that waits behind another of its project is sent when that one ends.
    if not held.filter(worker=worker_name()).exists():
        for run in runs.exclude(Exists(held.filter(run__project=OuterRef("project"), run__kind=OuterRef("kind")))):
            send(run)
