import os
import threading
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.urls import reverse
from waitress import create_server

from extraction.errors import InputError
from lexicon_app.accounts.services import first_account_token
from lexicon_app.management.base import GenusCommand
from lexicon_app.operations.cleaning import keep_clean
from lexicon_app.operations.supervising import stop_on_signals, workers_for
from lexicon_app.projects.demo import DEMO_SLUG, create_demo
from lexicon_app.projects.models import Project
from lexicon_app.runs.models import Kind
from lexicon_app.runs.services import start_extraction

LOOPBACK = "127.0.0.1"
THREADS = 8
# A browser keeps up to six connections open.
CONNECTIONS = 500


class Command(GenusCommand):
    help = "Start the web server and its workers. Ctrl-C stops them all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
        parser.add_argument("--host", default=LOOPBACK, help=f"the IP address to listen on (default: {LOOPBACK})")
        parser.add_argument("--no-workers", action="store_true", help="leave all background work to `genus worker`")

    def handle(self, *, host: str, port: int, no_workers: bool, **options: Any) -> None:
        server = _listen(host, port)
        stop_on_signals()
        token = first_account_token()
        if token:
            self._prepare_demo()
        threading.Thread(target=keep_clean, daemon=True).start()
        with workers_for([] if no_workers else Kind.values):
            url = settings.GENUS_URL or f"http://{LOOPBACK}:{server.effective_port}"
            path = reverse("first_account", args=[token]) if token else "/"
            lead = "Create your account and open the demo" if token else "Genus is running"
            self.stdout.write(f"\n{lead}:\n\n    {url}{path}\n\nCtrl-C stops everything.")
            self.stdout.flush()
            server.run()

    def _prepare_demo(self) -> None:
        """A first start that was stopped, or had no network, is made good by the next."""
        demo = Project.objects.filter(slug=DEMO_SLUG).first()
        if demo and (demo.rankings.exists() or not demo.corpora.exists()):
            return
        self.stdout.write("Preparing the demo project. The first time, this downloads a language model and an encoder.")
        self.stdout.flush()
        try:
            self.carry_out(start_extraction(project=demo or create_demo(), in_background=False))
        except InputError as error:
            self.stderr.write(f"The demo has no candidates yet. {error} Then retry on its page.")


def _listen(host: str, port: int) -> Any:
    from lexicon_app.wsgi import application

    if host != LOOPBACK and not settings.GENUS_URL:
        raise InputError("With --host, set GENUS_URL to the address that editors will use: https://genus.example.org")
    # Only the proxy is believed about a visitor's address, by which logins are throttled.
    behind_proxy = {
        "url_scheme": "https",
        "trusted_proxy": os.environ.get("GENUS_PROXY") or LOOPBACK,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    try:
        return create_server(
            application,
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            max_request_body_size=settings.MAX_UPLOAD_BYTES,
            **(behind_proxy if settings.BEHIND_TLS else {}),
        )
    except (OSError, ValueError, OverflowError) as error:
        raise InputError(f"Port {port} of {host} can't be used ({error}). Choose another with --port.") from error
