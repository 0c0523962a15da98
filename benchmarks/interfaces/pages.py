"""Every page, and decide-and-next. The minimal page is the list of projects."""

import html
import re
import time
from collections.abc import Callable
from itertools import count
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.interfaces.client import REPEATS, Client
from lexicon_app.review.models import Ranking
from tests.addresses import addresses

#: Between two key presses. No editor is this quick.
PAUSE_SECONDS = 0.03


class Timing(NamedTuple):
    """Milliseconds, at the 95th percentile."""

    decide: float
    minimal: float


def time_deciding(browser: Client, slug: str, go_on: Callable[[int], bool]) -> Timing:
    """Accept two cards in three, with the requests that the review screen makes."""

    def cards_in(page: str) -> list[tuple[str, str]]:
        return [(html.unescape(w), t) for w, t in re.findall('data-word="([^"]+)" data-ticket="([^"]+)"', page)]

    deck, decide, minimal = cards_in(browser.get(f"/projects/{slug}/review/?queue=words").text), [], []
    for number in count():
        if not go_on(number):
            break
        _, ticket = deck.pop(0)
        answer = {"ticket": ticket, "verdict": "accept" if number % 3 else "reject", "queue": "words"}
        reply = browser.submit(f"/projects/{slug}/review/decide/", {**answer, "held": [word for word, _ in deck]})
        dealt = reply.json
        deck += cards_in(dealt["cards"])
        if "last" in dealt:
            decide.append(reply.milliseconds)
        time.sleep(PAUSE_SECONDS)
        # What the server does after a response must not make the minimal page look slow, so the first isn't timed.
        minimal.append([browser.get("/").milliseconds for _ in range(2)][1])
    return Timing(quantiles(decide, n=20)[-1], quantiles(minimal, n=20)[-1])


def time_pages(browser: Client, ranking: Ranking) -> dict[str, float]:
    """The median milliseconds of each that is a page, or a piece of one."""
    home = f"/projects/{ranking.project.slug}/"
    return {
        label.replace(home, "…/"): median(browser.get(path).milliseconds for _ in range(REPEATS))
        for label, path in _paths(ranking, home).items()
        if browser.get(path).status == 200
    }


def _paths(ranking: Ranking, home: str) -> dict[str, str]:
    """Every address, and the costly uses of some: the busiest parent, the whole tree, a fruitless search."""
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
    more = {f"{home}{page}?{urlencode(query)}" for page, queries in variants.items() for query in queries}
    labels = {busiest: "BUSIEST", root: "ROOT", urlencode({"": word}): "=WORD"}
    paths = {}
    for path in (*addresses(ranking.project.slug).values(), *sorted(more)):
        paths[next((path.replace(old, new) for old, new in labels.items() if path.endswith(old)), path)] = path
    return paths
