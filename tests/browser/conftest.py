"""A real `genus serve`, with its workers, and a real Chromium."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.kitchen import DEMO, create_account

expect.set_options(timeout=45_000)


class Server:
    def __init__(self, home, flags, settings):
        self.command = [sys.executable, "-m", "lexicon_app"]
        self.environment = {**os.environ, "GENUS_HOME": str(home), **settings}
        if settings:
            self.run("migrate")
        self.process = psutil.Popen(
            [*self.command, "serve", "--port=0", *flags], env=self.environment, stdout=subprocess.PIPE, text=True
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
    def serving(*flags, **settings):
        server = Server(tmp_path_factory.mktemp("home"), flags, settings)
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
        if not installed and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("Chromium is not installed")
        yield playwright.chromium.launch(executable_path=installed, args=["--disable-background-networking"])


@pytest.fixture(scope="module")
def sign_up(browser):
    def sign_up(server):
        page = browser.new_context(base_url=server.url).new_page()
        page.goto(server.link)
        create_account(page, "editor")
        return page

    return sign_up


@pytest.fixture(scope="package")
def demo(serving):
    """One server for all tests of the demo project, each of which decides words of its own."""
    with serving() as server:
        yield server


@pytest.fixture(scope="package")
def sign_ins():
    """Cookies by name. They outlast a browser."""
    return {}


@pytest.fixture
def visit(browser, demo):
    """Open a browser of someone's own. An error in a script fails the test."""
    contexts, errors = [], []

    def visit(**options):
        contexts.append(browser.new_context(base_url=demo.url, **options))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(visit, demo, sign_ins):
    """The administrator's."""
    page = visit(storage_state=sign_ins.get("editor"))
    if "editor" not in sign_ins:
        page.goto(demo.link)
        create_account(page, "editor")
        sign_ins["editor"] = page.context.storage_state()
    return page


@pytest.fixture
def colleague(visit, page, sign_ins):
    """The page of an editor who joined by an invitation."""
    own = visit(storage_state=sign_ins.get("colleague"))
    if "colleague" not in sign_ins:
        page.goto(f"{DEMO}team/")
        page.get_by_role("button", name="Make an invitation link").click()
        own.goto(page.get_by_label("Invitation link").input_value())
        create_account(own, "colleague")
        sign_ins["colleague"] = own.context.storage_state()
    yield own
    # A screen with no cards lets go of the words that other tests need.
    own.goto(f"{DEMO}review/?q=nothing")
