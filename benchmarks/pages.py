"""Time every page, and decide-and-next, over HTTP: on a small project, on a large one, and during an extraction.

It uses the database that DATABASE_URL names, which must be empty, or else SQLite. The minimal page is the list of
projects. No worker runs, so no retraining replaces the made-up candidates.
"""

import argparse
import html
import json
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count, islice
from pathlib import Path
from statistics import median, quantiles
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlencode

from benchmarks.harness import genus, home_of, show

if TYPE_CHECKING:
    from django.contrib.auth.models import User

    from lexicon_app.review.models import Ranking

SLUG = "pages"
HOME = f"/projects/{SLUG}/"
SMALL = 10_000
#: They leave out the encoder, whose first run on a wordnet takes minutes.
METHODS = [f"--method={name}" for name in ("hearst", "definitions", "conjunctions", "suffix", "corpus-vectors")]
#: Between two key presses. No editor is this quick.
PAUSE_SECONDS = 0.03
PAGE_REPEATS = 5


class Browser:
    def __init__(self, port: int, session: str) -> None:
        self._connection = HTTPConnection("127.0.0.1", port)
        token = "a" * 32
        self._headers = {
            "Cookie": f"genus_session={session}; genus_csrf={token}",
            "X-CSRFToken": token,
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def ask(self, path: str, form: dict[str, object] | None = None) -> tuple[int, str, float]:
        """The status, the text and the milliseconds."""
        body, start = form and urlencode(form, doseq=True), time.perf_counter()
        self._connection.request("POST" if form else "GET", path, body or None, self._headers)
        response = self._connection.getresponse()
        text = response.read().decode(errors="replace")
        if response.status >= 500:
            sys.exit(f"{path} answered {response.status}.")
        return response.status, text, 1000 * (time.perf_counter() - start)


class Timing(NamedTuple):
    """Milliseconds, at the 95th percentile."""

    decide: float
    minimal: float


def time_deciding(browser: Browser, go_on: Callable[[int], bool]) -> Timing:
    """Accept two cards in three, with the requests that the review screen makes."""

    def cards_in(page: str) -> list[tuple[str, str]]:
        return [(html.unescape(w), t) for w, t in re.findall('data-word="([^"]+)" data-ticket="([^"]+)"', page)]

    deck, decide, minimal = cards_in(browser.ask(f"{HOME}review/?queue=words")[1]), [], []
    for number in count():
        if not go_on(number):
            break
        _, ticket = deck.pop(0)
        answer = {"ticket": ticket, "verdict": "accept" if number % 3 else "reject", "queue": "words"}
        _, text, taken = browser.ask(f"{HOME}review/decide/", {**answer, "held": [word for word, _ in deck]})
        dealt = json.loads(text)
        deck += cards_in(dealt["cards"])
        if "last" in dealt:
            decide.append(taken)
        time.sleep(PAUSE_SECONDS)
        # What the server does after a response must not make the minimal page look slow, so the first isn't timed.
        minimal.append([browser.ask("/")[2] for _ in range(2)][1])
    return Timing(quantiles(decide, n=20)[-1], quantiles(minimal, n=20)[-1])


def time_pages(browser: Browser, paths: list[str]) -> dict[str, float]:
    """The median milliseconds of each that is a page, or a piece of one."""
    return {
        path: median(browser.ask(path)[2] for _ in range(PAGE_REPEATS)) for path in paths if browser.ask(path)[0] == 200
    }


def paths_of(ranking: "Ranking") -> list[str]:
    """Every address, and the costly uses of some: the busiest parent, the whole tree, a fruitless search."""
    from tests.addresses import addresses

    busiest, root = ranking.branches.latest("pending").synset, ranking.branches.get(place=0).synset
    word = ranking.project.open_index().rows("SELECT key FROM sense WHERE synset = ?", busiest)[0][0]
    variants: dict[str, list[dict[str, object]]] = {
        "review/": [{"branch": busiest}, {"branch": root}, {"q": "zzzz"}, {"queue": "links"}, {"order": "by_lesson"}],
        "review/search/": [{"q": word}],
        "taxonomy/": [{"synset": busiest}, {"q": word}],
        "parents/": [{"synset": busiest}],
        "candidates/": [{"q": "zzzz"}, {"q": word}, {"sort": "target"}, {"least": 100}, {"shelf": "accepted"}],
        "decisions/": [{"word": word}, {"editor": "editor"}, {"verdict": "skip"}],
        "definitions/": [{"q": "zzzz"}],
        "concordance/": [{"q": word}],
    }
    more = [f"{HOME}{page}?{urlencode(query)}" for page, queries in variants.items() for query in queries]
    return [*addresses(SLUG).values(), *more]


@contextmanager
def serving(user: "User") -> Iterator[Browser]:
    from django.test import Client

    client = Client()
    client.force_login(user)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [sys.executable, "-m", "waitress", f"--listen=127.0.0.1:{port}", "lexicon_app.wsgi:application"]
    with subprocess.Popen(command) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            yield Browser(port, client.cookies["genus_session"].value)
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, required=True, help="a complete wordnet in WN-LMF")
    parser.add_argument("--corpus", type=Path, required=True, help="plain text in UTF-8")
    parser.add_argument("--language", default="en")
    parser.add_argument("--lines", type=int, default=4000, help="how much of the corpus to use")
    parser.add_argument("--candidates", type=int, default=1_000_000)
    parser.add_argument("--decisions", type=int, default=100_000)
    parser.add_argument("--presses", type=int, default=200, help="decisions timed at each size")
    parser.add_argument("--home", type=Path, help="keep the projects in this new folder")
    options = parser.parse_args()
    with home_of(options) as home:
        from django.contrib.auth.models import User

        from benchmarks import filling
        from lexicon_app.review.models import Ranking

        with options.corpus.open(encoding="utf-8") as corpus:
            (home / "sample.txt").write_text("".join(islice(corpus, options.lines)), encoding="utf-8")
        genus(home, "migrate")

        def create(slug: str) -> None:
            genus(home, "create_project", slug, "--language", options.language, "--wordnet", options.wordnet)
            genus(home, "add_corpus", slug, home / "sample.txt")

        with ThreadPoolExecutor() as pool:
            list(pool.map(create, (SLUG, "other")))
        genus(home, "extract", SLUG, *METHODS)
        ranking, user = Ranking.objects.get(), User.objects.create(username="editor", is_superuser=True)
        deciding, pages = [], []
        paths = paths_of(ranking)
        with serving(user) as browser:
            for size, decisions in ((SMALL, 100), (options.candidates, options.decisions)):
                filling.resize(ranking, size, originals=SMALL)
                filling.decide_many(ranking, user, decisions)
                deciding.append(time_deciding(browser, lambda number: number < options.presses))
                pages.append(time_pages(browser, paths))
            command = [sys.executable, "-m", "lexicon_app", "extract", "other", *METHODS]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as extraction:
                busy = time_deciding(browser, lambda _: extraction.poll() is None)
            if extraction.returncode:
                sys.exit("The extraction failed.")
    report(deciding[0], deciding[1], busy=busy, pages=pages)


def report(small: Timing, large: Timing, *, busy: Timing, pages: list[dict[str, float]]) -> None:
    print("\nMedian times, as multiples of the minimal page's\n")
    print("| Page | Small | Large | Large, ms |\n| --- | --- | --- | --- |")
    for path in sorted(pages[0].keys() & pages[1].keys(), key=lambda path: -pages[1][path]):
        ratios = " | ".join(f"{times[path] / times['/']:.1f}" for times in pages)
        print(f"| {path.replace(HOME, '…/')} | {ratios} | {pages[1][path]:.0f} |")
    print("\nAt the 95th percentile")
    show(
        {
            "minimal page, ms": large.minimal,
            "decide-and-next, small project, ms": small.decide,
            "decide-and-next, large project, ms": large.decide,
            "decide-and-next, during an extraction, ms": busy.decide,
            "large / minimal page": large.decide / large.minimal,
            "large / small": large.decide / small.decide,
            "during an extraction / idle": busy.decide / large.decide,
        }
    )


if __name__ == "__main__":
    main()
