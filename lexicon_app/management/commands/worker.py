import argparse
import os
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import CommandParser

from lexicon_app.management.base import GenusCommand
from lexicon_app.runs.heartbeat import beating
from lexicon_app.runs.models import Kind
from lexicon_app.runs.tasks import app, prepare_broker

# Editors' pages come before background work.
NICENESS = 10


class Command(GenusCommand):
    help = "Start a Celery worker. `genus serve` starts its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", action="append", choices=Kind.values, help="take only this kind of run")
        parser.add_argument("--parent", type=int, help=argparse.SUPPRESS)

    def handle(self, *, queue: list[str] | None, parent: int | None, **options: Any) -> None:
        def leave_with_parent() -> None:
            if parent and os.getppid() != parent:
                os._exit(1)

        queues = queue or Kind.values
        prepare_broker()
        os.nice(NICENESS)
        if parent:
            # Celery warns about running as root. Twice over, it would push the server's link off the screen.
            warnings.simplefilter("ignore", SecurityWarning)
        else:
            self.stdout.write(f"Waiting for work: {', '.join(queues)}. Ctrl-C stops this worker.")
        with beating(queues, leave_with_parent):
            # Each task spreads over the cores by itself.
            alone = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
            app.worker_main(["--quiet", "worker", *alone, f"--queues={','.join(queues)}"])
