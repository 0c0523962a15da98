import os
import signal
import subprocess
import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.urls import reverse
from waitress import create_server

from extraction.errors import InputError
from lexicon_app.accounts.services import first_account_token
from lexicon_app.management.base import GenusCommand
from lexicon_app.projects.demo import DEMO_SLUG, create_demo
from lexicon_app.projects.models import Project
from lexicon_app.runs.engine import release
from lexicon_app.runs.models import Kind
from lexicon_app.runs.services import start_extraction

HOST = "127.0.0.1"
# Short jobs never wait behind an extraction.
WORKERS = [[Kind.EXTRACT, Kind.EVALUATE], [Kind.RETRAIN, Kind.SUGGEST, Kind.EXPORT]]


class Command(GenusCommand):
    help = "Start the web server and its workers. Ctrl-C stops them all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")

    def handle(self, *, port: int, **options: Any) -> None:
        from lexicon_app.wsgi import application

        try:
            server = create_server(
                application, host=HOST, port=port, threads=8, max_request_body_size=settings.MAX_UPLOAD_BYTES
            )
        except (OSError, ValueError, OverflowError) as error:
            raise InputError(f"Port {port} can't be used ({error}). Choose another with --port.") from error
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, signal.default_int_handler)
        token = first_account_token()
        if token and not Project.objects.filter(slug=DEMO_SLUG).exists():
            self._prepare_demo()
        # In sessions of their own, the workers don't hear Ctrl-C and start to finish a long task first.
        command = [sys.executable, "-m", "lexicon_app", "worker", f"--parent={os.getpid()}"]
        workers = [
            subprocess.Popen([*command, *(f"--queue={kind}" for kind in kinds)], start_new_session=True)
            for kinds in WORKERS
        ]
        try:
            path = reverse("first_account", args=[token]) if token else "/"
            lead = "Create your account and open the demo" if token else "Genus is running"
            self.stdout.write(
                f"\n{lead}:\n\n    http://{HOST}:{server.effective_port}{path}\n\nCtrl-C stops everything."
            )
            self.stdout.flush()
            server.run()
        finally:
            for worker in workers:
                worker.kill()
            for worker in workers:
                worker.wait()
                release(worker.pid)

    def _prepare_demo(self) -> None:
        self.stdout.write("Preparing the demo project. The first time, this downloads a language model and an encoder.")
        try:
            self.carry_out(start_extraction(project=create_demo(), in_background=False))
        except InputError as error:
            self.stderr.write(f"The demo has no candidates yet. {error} Then retry on its page.")
