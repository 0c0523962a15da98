"""Requests to a search service: one at a time, cached, within a budget, and backing off when asked to."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import httpx

from extraction.errors import InputError
from extraction.files import replacing

CACHE_SECONDS = 30 * 24 * 3600
ATTEMPTS = 4
MAX_WAIT_SECONDS = 120
TIMEOUT_SECONDS = 30
RETRIED_STATUSES = {429, 500, 502, 503, 504}


class Busy(Exception):
    """The service answered, but asks to be tried again later."""


class OutOfBudget(Exception):
    """The run has sent all the requests that it may."""


class Client:
    def __init__(
        self,
        name: str,
        url: str,
        cache: Path,
        budget: int,
        pause: float,
        contact: str = "",
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        """`pause` is the least number of seconds between two requests. `contact` goes in the User-Agent header."""
        self.name, self.url, self.sent = name, url, 0
        self._cache, self._budget, self._pause, self._sleep = cache, budget, pause, sleep
        agent = f"Genus/0.1 ({contact.encode('ascii', 'replace').decode() or 'hypernym extraction'}) httpx"
        # A redirect is not followed: it would lead to an address that no administrator chose.
        self._http = httpx.Client(headers={"User-Agent": agent}, timeout=TIMEOUT_SECONDS, follow_redirects=False)

    def close(self) -> None:
        self._http.close()

    def get(self, parameters: Mapping[str, str | int], check: Callable[[Any], None]) -> Any:
        """The JSON reply. `check` raises for a reply that reports an error, which is then not cached."""
        key = hashlib.sha256(json.dumps([self.url, parameters], sort_keys=True).encode()).hexdigest()
        path = self._cache / f"{key}.json"
        if path.exists() and time.time() - path.stat().st_mtime < CACHE_SECONDS:
            return json.loads(path.read_bytes())
        reply = self._fetch(parameters, check)
        with replacing(path) as scratch:
            scratch.write_text(json.dumps(reply))
        return reply

    def _fetch(self, parameters: Mapping[str, str | int], check: Callable[[Any], None]) -> Any:
        wait = self._pause if self.sent else 0
        for attempt in range(ATTEMPTS):
            if self.sent >= self._budget:
                raise OutOfBudget
            self._sleep(wait)
            self.sent += 1
            wait = max(self._pause, 1) * 2 ** (attempt + 1)
            try:
                response = self._http.get(self.url, params=parameters)
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    wait = max(wait, int(asked))
                check(reply := self._read(response))
                return reply
            except (httpx.TransportError, Busy) as error:
                cause = str(error) or type(error).__name__
            if wait > MAX_WAIT_SECONDS:
                break
        raise InputError(
            f"The search source {self.name} is not answering ({cause}). Retry later: its replies so far are kept."
        )

    def _read(self, response: httpx.Response) -> Any:
        if response.status_code in RETRIED_STATUSES:
            raise Busy(f"status {response.status_code}")
        remedy = "Ask an administrator to check its address, and that it allows replies in JSON."
        if not response.is_success:
            raise InputError(f"The search source {self.name} answered with status {response.status_code}. {remedy}")
        try:
            return dict(response.json())
        except (ValueError, TypeError) as error:
            raise InputError(f"The search source {self.name} did not answer in JSON. {remedy}") from error
