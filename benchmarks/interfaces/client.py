"""A real web server, and a client that times it."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.test import Client as TestClient
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from lexicon_app.api.tokens import create_token

REPEATS = 5


class Reply(NamedTuple):
    status: int
    text: str
    milliseconds: float

    @property
    def json(self) -> Any:
        return json.loads(self.text)


class Client:
    """It is signed in, and has an API token too."""

    def __init__(self, port: int, user: User) -> None:
        browser, csrf = TestClient(), "a" * 32
        browser.force_login(user)
        self._connection = HTTPConnection("127.0.0.1", port)
        self._headers = {
            "Cookie": f"genus_session={browser.cookies['genus_session'].value}; genus_csrf={csrf}",
            "X-CSRFToken": csrf,
            "Authorization": f"Bearer {create_token(user=user, name='Benchmark')}",
        }

    def hang_up(self) -> None:
        """The server drops a connection that has been idle for long. The next request makes a new one."""
        self._connection.close()

    def get(self, path: str) -> Reply:
        return self._ask("GET", path)

    def submit(self, path: str, form: dict[str, object]) -> Reply:
        return self._ask("POST", path, urlencode(form, doseq=True).encode(), "application/x-www-form-urlencoded")

    def send(self, method: str, path: str, data: object) -> Reply:
        return self._ask(method, path, json.dumps(data).encode())

    def upload(self, path: str, fields: dict[str, Any]) -> Reply:
        return self._ask("POST", path, encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT)

    def _ask(self, method: str, path: str, body: bytes | None = None, kind: str = "application/json") -> Reply:
        start = time.perf_counter()
        self._connection.request(method, path, body, self._headers | {"Content-Type": kind})
        response = self._connection.getresponse()
        data, milliseconds = response.read(), 1000 * (time.perf_counter() - start)
        if response.status >= 500:
            sys.exit(f"{path} answered {response.status}.")
        return Reply(response.status, data.decode(errors="replace"), milliseconds)


@contextmanager
def serving(user: User) -> Iterator[Client]:
    """No worker runs, so no retraining replaces the candidates that are being timed."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [sys.executable, "-m", "lexicon_app", "serve", "--no-workers", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            if not server.stdout or not server.stdout.readline():
                sys.exit("The server did not start.")
            yield Client(port, user)
        finally:
            server.terminate()
