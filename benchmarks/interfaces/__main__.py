"""Time every page, API endpoint and command, and decide-and-next: on a small project and on a large one.

It uses the database that DATABASE_URL names, which must be empty, or else SQLite.
"""

import os
import subprocess
import sys
from argparse import Namespace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from benchmarks.harness import arguments, genus, home_of, show

if TYPE_CHECKING:
    from benchmarks.interfaces.commands import Commands
    from benchmarks.interfaces.pages import Timing

SLUG = "timed"
SAMPLE_LINES = 4000
SMALL_CANDIDATES, SMALL_DECISIONS = 10_000, 100


class Times(NamedTuple):
    """Milliseconds."""

    pages: dict[str, float]
    api: dict[str, float]
    commands: dict[str, float]
    deciding: Timing
    #: During an extraction in another project.
    busy: Timing


def time_all(home: Path, options: Namespace, commands: Commands, candidates: int, decisions: int) -> Times:
    from django.contrib.auth.models import User

    from benchmarks.interfaces import api, client, filling, pages
    from lexicon_app.review.models import Ranking, Standing

    ranking = Ranking.objects.get(project__slug=SLUG, standing=Standing.CURRENT)
    user, _ = User.objects.get_or_create(username="editor", is_superuser=True)
    filling.resize(ranking, candidates)
    filling.decide_many(ranking, user, decisions)
    # Otherwise the first decisions would wait for the disk to catch up with the filling.
    os.sync()
    with client.serving(user) as browser:
        idle = pages.time_deciding(browser, SLUG, lambda number: number < options.presses)
        extract = [sys.executable, "-m", "lexicon_app", "extract", "other"]
        with subprocess.Popen(extract, stdout=subprocess.DEVNULL) as extraction:
            busy = pages.time_deciding(browser, SLUG, lambda _: extraction.poll() is None)
        if extraction.returncode:
            sys.exit("The extraction failed.")
        if options.deciding_only:
            return Times({}, {}, {}, idle, busy)
        commands.time_those_that_keep_the_candidates(user.username)
        browser.hang_up()
        page_times = pages.time_pages(browser, ranking)
        api_times = api.time_api(browser, ranking, options.wordnet, (home / "sample.txt").read_text("utf-8")[:60_000])
    commands.time_the_others()
    return Times(page_times, api_times, commands.times, idle, busy)


def report(small: Times, large: Times) -> None:
    for kind, unit in (("pages", "/"), ("api", "GET ."), ("commands", "create_token")):
        before, after = getattr(small, kind), getattr(large, kind)
        if not after:
            continue
        print(f"\n{kind}, as multiples of {unit} ({after[unit]:.1f} ms)\n")
        print("| | Small | Large | Large, ms |\n| --- | --- | --- | --- |")
        for name in sorted(before | after, key=lambda name: -after.get(name, 0)):
            ratios = " | ".join(
                f"{times[name] / times[unit]:.1f}" if name in times else "" for times in (before, after)
            )
            print(f"| {name} | {ratios} | {f'{after[name]:.0f}' if name in after else ''} |")
    print("\nAt the 95th percentile")
    show(
        {
            "minimal page, ms": large.deciding.minimal,
            "decide-and-next, small project, ms": small.deciding.decide,
            "decide-and-next, large project, ms": large.deciding.decide,
            "decide-and-next, during an extraction, ms": large.busy.decide,
            "large / minimal page": large.deciding.decide / large.deciding.minimal,
            "large / small": large.deciding.decide / small.deciding.decide,
            "during an extraction / idle": large.busy.decide / large.deciding.decide,
        }
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--candidates", type=int, default=1_000_000)
    parser.add_argument("--decisions", type=int, default=100_000)
    parser.add_argument("--presses", type=int, default=600, help="decisions timed at each size")
    parser.add_argument(
        "--deciding-only",
        action="store_true",
        help="time only decide-and-next, on copies of the small project's candidates",
    )
    options = parser.parse_args()
    with home_of(options) as home:
        from benchmarks.interfaces.commands import Commands
        from extraction.reading.corpus import read_corpus

        sample = home / "sample.txt"
        sample.write_text(
            "".join(f"{each.text}\n" for each in islice(read_corpus(options.corpus), SAMPLE_LINES)), "utf-8"
        )
        wordnet = f"--wordnet={options.wordnet}"
        genus(home, "migrate")
        genus(home, "create_project", "other", "--language", options.language, wordnet)
        genus(home, "add_corpus", "other", sample)

        first = Commands(home, SLUG)
        first.on_project("create_project", "--language", options.language, wordnet)
        first.on_project("move_project", wordnet)
        first.on_project("add_corpus", sample)
        first.on_project("extract")
        small = time_all(home, options, first, SMALL_CANDIDATES, SMALL_DECISIONS)

        second = Commands(home, SLUG)
        if not options.deciding_only:
            second.on_project("add_corpus", options.corpus)
            second.on_project("extract")
        report(small, time_all(home, options, second, options.candidates, options.decisions))


if __name__ == "__main__":
    main()
