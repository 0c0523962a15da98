import argparse
import os
import signal
import sys
import threading
import warnings
from contextlib import suppress
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import CommandParser

from lexicon_app.management.base import GenusCommand
from lexicon_app.operations.supervising import stop_on_signals, workers_for
from lexicon_app.projects.models import Project
from lexicon_app.runs.engine import release
from lexicon_app.runs.heartbeat import beating
from lexicon_app.runs.models import Kind
from lexicon_app.runs.services import renew_if_due
from lexicon_app.runs.tasks import app, prepare_broker

# Editors' pages come before background work.
NICENESS = 10


class Command(GenusCommand):
    help = "Start Celery workers, on this machine or another. `genus serve` starts its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", action="append", choices=Kind.values, help="take only this kind of run")
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *, queue: list[str] | None, supervised: bool, **options: Any) -> None:
        queues = queue or Kind.values
        if supervised:
            _work(queues)
            return
        stop_on_signals()
        with suppress(KeyboardInterrupt), workers_for(queues):
            self.stdout.write(f"Waiting for work: {', '.join(queues)}. Ctrl-C stops this.")
            self.stdout.flush()
            while True:
                signal.pause()


def _work(queues: list[str]) -> None:
    os.nice(NICENESS)
    threading.Thread(target=_leave_with_supervisor, daemon=True).start()
    prepare_broker()
    if Kind.EXTRACT in queues:
        for project in Project.objects.all():
            renew_if_due(project=project)
    # Celery warns about running as root. Twice over, it would push the server's link off the screen.
    warnings.simplefilter("ignore", SecurityWarning)
    with beating(queues):
        # Each task spreads over the cores by itself.
        alone = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.worker_main(["--quiet", "worker", *alone, f"--queues={','.join(queues)}"])


def _leave_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    try:
        release()
    finally:
        os._exit(1)
