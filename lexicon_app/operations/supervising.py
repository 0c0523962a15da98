"""Keeping Celery workers alive for as long as `genus serve` or `genus worker` runs."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection

from lexicon_app.runs.engine import release
from lexicon_app.runs.models import Kind

logger = logging.getLogger(__name__)
LONG_KINDS = [Kind.EXTRACT, Kind.EVALUATE]
POLL_SECONDS = 0.2
# A worker that can't start at all is tried no more often than this.
RESTART_SECONDS = 5


def stop_on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, a hang-up is meant to be ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


@contextmanager
def workers_for(kinds: Sequence[str]) -> Iterator[None]:
    """Long and short jobs get a process each, so that a retraining or an export never waits behind an extraction."""
    groups = [[kind for kind in kinds if (kind in LONG_KINDS) == long] for long in (True, False)]
    # A server and its workers say what they do. Other commands have a progress bar for that.
    logging.getLogger("lexicon_app").setLevel(settings.LOG_LEVEL or logging.INFO)
    stop = threading.Event()
    keepers = [threading.Thread(target=_keep_alive, args=[group, stop]) for group in groups if group]
    try:
        for keeper in keepers:
            keeper.start()
        yield
    finally:
        stop.set()
        for keeper in keepers:
            keeper.join()


def _keep_alive(kinds: Sequence[str], stop: threading.Event) -> None:
    command = [sys.executable, "-P", "-m", "lexicon_app", "worker", "--supervised", *(f"--queue={k}" for k in kinds)]
    environment = os.environ | {
        # It runs this very code, whatever the current folder holds.
        "PYTHONPATH": os.pathsep.join(sys.path),
        "GENUS_LOG_LEVEL": settings.LOG_LEVEL or "info",
        "CELERY_SKIP_CHECKS": "1",
    }
    while not stop.is_set():
        started = time.monotonic()
        # In a session of its own, it doesn't hear Ctrl-C and start to finish a long task first.
        # It leaves when its input closes, as it does if this process is killed.
        with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, start_new_session=True) as worker:
            while worker.poll() is None and not stop.wait(POLL_SECONDS):
                pass
            worker.kill()
        if died := not stop.is_set():
            logger.warning("The worker for %s ended with status %s. Starting another.", kinds[0], worker.returncode)
        # If this fails, its steps are free once its heartbeat is missed.
        with suppress(Error):
            release(worker.pid, died=died)
        connection.close()
        stop.wait(started + RESTART_SECONDS - time.monotonic())
