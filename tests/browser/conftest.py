"""A real `genus serve`, with its workers, and a real Chromium."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=45_000)


class Server:
    def __init__(self, home, settings):
        self.command = [sys.executable, "-m", "lexicon_app"]
        self.environment = {**os.environ, "GENUS_HOME": str(home), **settings}
        if settings:
            self.run("migrate")
        self.process = psutil.Popen(
            [*self.command, "serve", "--port=0"], env=self.environment, stdout=subprocess.PIPE, text=True
        )
        self.link = next(found[0] for line in self.process.stdout if (found := re.search(r"http://\S+", line)))
        self.url = self.link.partition("/welcome")[0]

    def run(self, *arguments):
        return subprocess.run(
            [*self.command, *map(str, arguments)], env=self.environment, check=True, capture_output=True, text=True
        ).stdout

    def interrupt(self):
        """Ctrl-C. Returns the processes that outlive it."""
        workers = self.process.children(recursive=True)
        self.process.send_signal(signal.SIGINT)
        return psutil.wait_procs([self.process, *workers], timeout=30)[1]


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    @contextmanager
    def serving(**settings):
        server = Server(tmp_path_factory.mktemp("home"), settings)
        try:
            yield server
        finally:
            if server.process.is_running():
                server.interrupt()

    return serving


@pytest.fixture(scope="module")
def browser():
    installed = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=["--disable-background-networking"])


@pytest.fixture(scope="module")
def sign_up(browser):
    def sign_up(server):
        page = browser.new_context(base_url=server.url).new_page()
        page.goto(server.link)
        page.get_by_label("Username").fill("editor")
        page.get_by_label("Password", exact=True).fill("correct-horse")
        page.get_by_label("Password confirmation").fill("correct-horse")
        page.get_by_role("button", name="Create account").click()
        return page

    return sign_up
