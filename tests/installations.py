"""Genus as an operator has it: real processes on a folder, a database and a broker of their own."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest
import redis

from tests.search_servers import free_port
from tests.support import rows_of

# Only a failing test waits this long.
PATIENCE_SECONDS = 240


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return found


@contextmanager
def new_database():
    """The URL of an empty PostgreSQL database."""
    if not (server := os.environ.get("GENUS_TEST_DATABASE_URL")):
        pytest.skip("GENUS_TEST_DATABASE_URL names no PostgreSQL server")
    name = f"genus_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Redis(ExitStack):
    """It saves nothing, so a restart loses every message."""

    def __init__(self):
        super().__init__()
        if not shutil.which("redis-server"):
            pytest.skip("redis-server is not installed")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()
        self.callback(self.kill)

    def start(self):
        def answers():
            with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
                return client.ping()

        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(answers)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Installation(ExitStack):
    def __init__(self, home, *, command=(sys.executable, "-m", "lexicon_app"), cwd=None, **variables):
        super().__init__()
        self.home, self.command, self.cwd = home, list(command), cwd
        self.environment = {**os.environ, "GENUS_HOME": str(home), **variables}
        self.log = home.with_suffix(".log")

    def use_postgresql(self):
        self.environment["DATABASE_URL"] = self.enter_context(new_database())

    def use_redis(self):
        self.broker = self.enter_context(Redis())
        self.environment["CELERY_BROKER_URL"] = self.broker.url

    def attempt(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, cwd=self.cwd, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        return self.run("shell", "--verbosity=0", "--command", code)

    def start(self, *arguments):
        """A process that is stopped with the installation. What it logs goes to `log`."""
        with self.log.open("a") as log:
            process = psutil.Popen(
                [*self.command, *arguments], env=self.environment, cwd=self.cwd, stdout=subprocess.PIPE, stderr=log
            )
        self.callback(interrupt, process)
        return process

    def serve(self, *flags, port=0):
        self.server = self.start("serve", f"--port={port}", *flags)
        links = (found[0].decode() for line in self.server.stdout if (found := re.search(rb"https?://\S+", line)))
        self.link = next(links, None)
        assert self.link, self.log.read_text()
        self.url = urlsplit(self.link)._replace(path="").geturl()

    def sql(self, query):
        if url := self.environment.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                return connection.execute(query).fetchall()
        with closing(sqlite3.connect(self.home / "genus.sqlite3", timeout=60)) as connection:
            return connection.execute(query).fetchall()

    def finish_runs(self):
        until(lambda: not self.sql("SELECT 1 FROM runs_run WHERE state IN ('waiting', 'running')"))
        assert self.sql("SELECT kind, state, error FROM runs_run WHERE state != 'done'") == []

    def exported(self, slug, format_name):
        path = self.home.with_suffix(".export")
        self.run("export", slug, "--format", format_name, "-o", path)
        return rows_of(path.read_text())


def interrupt(process):
    """Ctrl-C. Nothing may outlive it."""
    if process.poll() is None:
        family = [process, *process.children(recursive=True)]
        process.send_signal(signal.SIGINT)
        survivors = psutil.wait_procs(family, timeout=60)[1]
        for survivor in survivors:
            survivor.kill()
        assert survivors == []
    process.stdout.close()
