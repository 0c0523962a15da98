"""Every API operation within a project. One that the URLconf has and this lacks stops the benchmark."""

import sys
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from benchmarks.interfaces.client import REPEATS, Client, Reply
from lexicon_app.api.urls import IN_PROJECT
from lexicon_app.review.models import Ranking, Shelf
from lexicon_app.runs.models import ACTIVE, Kind, State
from lexicon_app.runs.services import cancel_run

BULK = 100
METHODS = ("get", "post", "patch", "delete")


class Timer:
    def __init__(self, client: Client, slug: str) -> None:
        self._client, self._root = client, f"/api/projects/{slug}/"
        self.times: dict[str, float] = {}
        self._untimed = {
            (method, each.name)
            for each in IN_PROJECT
            for method in METHODS
            if hasattr(each.callback.cls, method)  # type: ignore[attr-defined]
        }

    def read(self, path: str, number: object = "", **query: object) -> Reply:
        address = self._root + path.replace("ID", str(number)) + "?" * bool(query) + urlencode(query)
        replies = [self._client.get(address) for _ in range(1 + REPEATS)]
        reply = replies[0]._replace(milliseconds=median(each.milliseconds for each in replies[1:]))
        return self._note("GET", address, path + "?" * bool(query) + "&".join(query), reply)

    def write(self, method: str, path: str, number: object = "", **data: object) -> Reply:
        address = self._root + path.replace("ID", str(number))
        return self._note(method, address, path, self._client.send(method, address, data))

    def upload(self, path: str, **fields: Any) -> Reply:
        return self._note("POST", self._root + path, path, self._client.upload(self._root + path, fields))

    def require_all(self) -> None:
        if self._untimed:
            sys.exit(f"These were not timed: {sorted(self._untimed)}")

    def _note(self, method: str, address: str, label: str, reply: Reply) -> Reply:
        if reply.status >= 400:
            sys.exit(f"{method} {address} answered {reply.status}: {reply.text}")
        self._untimed.discard((method.lower(), resolve(urlsplit(address).path).url_name))
        self.times[f"{method} {label or '.'}"] = max(reply.milliseconds, self.times.get(f"{method} {label}", 0))
        return reply


def time_api(client: Client, ranking: Ranking, wordnet: Path, text: str) -> dict[str, float]:
    """Milliseconds. The project must have had an export, a look-up, an evaluation and a move."""
    timer = Timer(client, ranking.project.slug)
    _read(timer, ranking)
    _decide(timer, ranking)
    _start(timer, ranking, text)
    with wordnet.open("rb") as file:
        timer.upload("moves/", files=file)
    timer.require_all()
    return timer.times | {"GET /api/projects/": client.get("/api/projects/").milliseconds}


def _read(timer: Timer, ranking: Ranking) -> None:
    project, busiest = ranking.project, ranking.branches.latest("pending").synset
    for path in ("", "queues/", "wordnets/", "moves/", "corpora/", "methods/", "runs/", "second-opinions/"):
        timer.read(path)
    for path in ("new-synsets/", "patterns/", "patterns/choices/", "exports/", "exports/gaps/"):
        timer.read(path)
    word = timer.read("candidates/").json["results"][0]["target"]
    queries: dict[str, list[dict[str, Any]]] = {
        "candidates/": [
            {"limit": 500},
            {"order": "word"},
            {"word": word},
            {"target_synset": busiest},
            {"min_probability": 1},
            {"shelf": "accepted"},
        ],
        "decisions/": [
            {},
            {"word": word},
            {"verdict": "skip"},
            {"editor": "nobody"},
            {"counted": True, "order": "newest"},
        ],
        "synsets/": [{"word": word}],
        "new-synsets/": [{"lacking": "parent"}],
        "wordnets/flaws/": [{"kind": next(iter(project.open_index().flaw_counts()), "cycle")}],
        "patterns/trial/": [{"text": "HYPERNYM, among them HYPONYM"}],
    }
    for path, variants in queries.items():
        for query in variants:
            timer.read(path, **query)
    done = project.runs.filter(state=State.DONE)
    numbered = {
        "corpora/ID/": project.corpora.all(),
        "runs/ID/": done,
        "runs/ID/report/": done.filter(kind=Kind.EVALUATE),
        "suggestions/ID/": done.filter(kind=Kind.SUGGEST),
        "decisions/ID/": project.decisions.all(),
        "moves/ID/decisions/": project.moves.all(),
        **{f"exports/ID/{part}": project.exports.filter(format="decisions") for part in ("", "details/", "file/")},
    }
    for path, rows in numbered.items():
        timer.read(path, rows.latest("id").pk)


def _decide(timer: Timer, ranking: Ranking) -> None:
    pending = ranking.candidates.filter(shelf=Shelf.WORDS).exclude(target_synset="")
    answers = {row["word"]: row for row in pending.values("word", "target", "target_synset")[: 10 * BULK]}
    first, *others = ({**answer, "verdict": "accept"} for answer in answers.values())
    decision = timer.write("POST", "decisions/", **first).json["decision"]
    timer.write("PATCH", "new-synsets/ID/", decision["word_synset"], definition="a made-up definition")
    timer.write("POST", "decisions/ID/undo/", decision["id"])
    timer.write("POST", "decisions/bulk/", decisions=others[:BULK])
    table = "".join(f"{answer['word']}\t{answer['target']}\treject\n" for answer in others[BULK : 2 * BULK])
    timer.upload("decisions/import/", file=SimpleUploadedFile("decisions.tsv", table.encode()))
    timer.write("PATCH", "", lexicon_label="Benchmark")


def _start(timer: Timer, ranking: Ranking, text: str) -> None:
    """These only queue their work. The commands' times show how long that then takes."""
    timer.write("POST", "corpora/preview/", text=text)
    corpus = timer.write("POST", "corpora/", text=text, extract=False).json["added"][0]
    timer.write("DELETE", "corpora/ID/", corpus["id"])
    timer.write("DELETE", "exports/ID/", timer.write("POST", "exports/", format="lmf").json["id"])
    timer.write("POST", "suggestions/", words=["lovage"])
    for state in (True, False):
        timer.write("POST", "patterns/choices/", text="HYPERNYM, among them HYPONYM", on=state)
    for kind in ("extract", "evaluate", "retrain"):
        run = timer.write("POST", f"runs/{kind}/").json["id"]
    timer.write("POST", "runs/ID/cancel/", run)
    timer.write("POST", "runs/ID/retry/", run)
    for waiting in ranking.project.runs.filter(state__in=ACTIVE):
        cancel_run(run=waiting)
