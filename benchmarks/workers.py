"""How much faster two single-core Celery workers analyse shards than one, and whether their candidates are the same.

It uses the database and the broker that DATABASE_URL and CELERY_BROKER_URL name, and leaves two projects in that
database, so give it a scratch one. It needs Linux, to hold each worker to a core of its own.
"""

import os
import re
import subprocess
import sys
import time
import uuid
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import IO

from benchmarks.harness import arguments, genus, home_of, show

NEWS = re.compile(r"Run (\d+) \(extract, \S+\): (\w+)")


@contextmanager
def workers(count: int) -> Iterator[IO[str]]:
    """Their log, once all are waiting for work."""
    from lexicon_app.runs.models import Worker

    command = [sys.executable, "-m", "lexicon_app", "worker", "--queue=extract"]
    environment = os.environ | {"GENUS_LOG_LEVEL": "info"}
    reading, writing = os.pipe()
    with os.fdopen(reading) as log, ExitStack() as stack:
        for core in sorted(os.sched_getaffinity(0))[:count]:
            pinned = ["taskset", "--cpu-list", str(core), *command]
            worker = subprocess.Popen(pinned, env=environment, stdout=subprocess.DEVNULL, stderr=writing)
            stack.enter_context(worker)
            stack.callback(worker.terminate)
        os.close(writing)
        while Worker.objects.alive().filter(queues="extract").count() < count:
            if worker.poll() is not None:
                sys.exit(log.readline())
            time.sleep(0.2)
        yield log


def extract_with(count: int, home: Path, options: Namespace) -> tuple[dict[str, float], bytes]:
    """The seconds that each stage took, and the candidates."""
    from lexicon_app.projects.models import Project
    from lexicon_app.runs.services import start_extraction

    slug = f"workers-{uuid.uuid4().hex[:8]}"
    wordnets = [f"--wordnet={path}" for path in (options.wordnet, *options.lender)]
    genus(home, "create_project", slug, "--language", options.language, *wordnets)
    genus(home, "add_corpus", slug, options.corpus)
    starts: dict[str, float] = {}
    with workers(count) as log:
        run = start_extraction(project=Project.objects.get(slug=slug), methods=options.method)
        # Polling the database would take time from the workers' cores.
        for line in log:
            if (news := NEWS.search(line)) and int(news[1]) == run.pk:
                if news[2] in ("failed", "cancelled"):
                    sys.exit(line)
                starts[news[2]] = time.perf_counter()
                if news[2] == "done":
                    break
        # The line is logged just before it is committed.
        while run.active:
            run.refresh_from_db()
    shares = run.steps.filter(stage="analyse").values_list("worker", flat=True)
    show({f"{count} worker(s): shards": len(shares), f"{count} worker(s): workers that took part": len(set(shares))})
    genus(home, "export", slug, "--format=candidates", "-o", home / "candidates.tsv")
    seconds = {stage: end - start for (stage, start), (_, end) in pairwise(starts.items())}
    return seconds, (home / "candidates.tsv").read_bytes()


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--method", action="append", default=[], help="only these, for a quicker ranking")
    options = parser.parse_args()
    if os.process_cpu_count() == 1:
        sys.exit("This needs two cores.")
    with home_of(options) as home:
        genus(home, "migrate")
        (alone, first), (together, second) = (extract_with(count, home, options) for count in (1, 2))
    for stage in alone:
        show({f"{stage}: seconds with 1 worker": alone[stage], f"{stage}: seconds with 2": together[stage]})
    show({"speed-up in analysing shards": alone["analyse"] / together["analyse"], "candidates": first.count(b"\n") - 1})
    if first != second:
        sys.exit("The candidates differ.")
    print("The candidates are identical.")


if __name__ == "__main__":
    main()
