"""From text to an extended wordnet, over the API alone. docs/api.md walks through it.

GENUS_TOKEN=genus_… python examples/whole_job.py http://127.0.0.1:8000 herbs wordnet.xml corpus.txt -o extension.xml

It accepts each word's likeliest parent, if that is likely enough. An editor would read the sentences first.
"""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any

import httpx

BATCH = 500


class Genus:
    def __init__(self, url: str, token: str) -> None:
        self.http = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=600)

    def call(self, method: str, path: str, **options: Any) -> httpx.Response:
        while (response := self.http.request(method, path, **options)).status_code == 429:
            time.sleep(int(response.headers["Retry-After"]))
        if response.is_error:
            sys.exit(f"{method} {path}: {response.json()['message']}")
        return response

    def upload(self, path: str, files: list[Path], **fields: str) -> Any:
        with ExitStack() as stack:
            parts = [("files", (file.name, stack.enter_context(file.open("rb")))) for file in files]
            return self.call("POST", path, files=parts, data=fields).json()

    def rows(self, path: str | None) -> Iterator[Any]:
        while path:
            page = self.call("GET", path).json()
            yield from page["results"]
            path = page["next"]

    def wait_for(self, path: str) -> None:
        while (run := self.call("GET", path).json())["active"]:
            time.sleep(0.5)
        if run["state"] != "done":
            sys.exit(f"The {run['kind']} run ended as {run['state']}. {run['error']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url")
    parser.add_argument("slug", help="the name of the new project")
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--language", default="en")
    parser.add_argument(
        "--least", type=float, default=0.8, help="accept what is this likely to be right (default: 0.8)"
    )
    parser.add_argument("-o", "--output", type=Path, required=True)
    given = parser.parse_args()
    genus, project = Genus(given.url, os.environ["GENUS_TOKEN"]), f"/api/projects/{given.slug}"

    # 1. Make the project. Adding corpora starts an extraction.
    genus.upload("/api/projects/", [given.wordnet], slug=given.slug, language=given.language)
    run = genus.upload(f"{project}/corpora/", given.corpora)["run"]
    genus.wait_for(f"{project}/runs/{run['id']}/")

    # 2. Read the likely candidates for new words, and choose each word's best.
    likely = genus.rows(f"{project}/candidates/?shelf=words&order=word&min_probability={given.least}")
    best = [max(own, key=lambda c: c["score"]) for _, own in groupby(likely, lambda c: c["word"])]

    # 3. Accept them. With a request id, a batch that is sent twice is stored once.
    claims = [{name: c[name] for name in ("word", "relation", "target", "target_synset")} for c in best]
    answers = [claim | {"verdict": "accept", "request_id": f"accept {claim['word']}"[:200]} for claim in claims]
    for start in range(0, len(answers), BATCH):
        batch = genus.call("POST", f"{project}/decisions/bulk/", json={"decisions": answers[start : start + BATCH]})
        for result in batch.json()["results"]:
            if decision := result["decision"]:
                print(decision["word"], decision["relation"], decision["target"], sep="\t")
            else:
                print(result["message"], file=sys.stderr)

    # 4. Let the ranking learn, for the editors who take on the rest.
    run = genus.call("POST", f"{project}/runs/retrain/").json()
    genus.wait_for(f"{project}/runs/{run['id']}/")

    # 5. Export what was added.
    for gap in genus.call("GET", f"{project}/exports/gaps/").json():
        print(f"{gap['heading']}: {gap['number']}", file=sys.stderr)
    export = genus.call("POST", f"{project}/exports/", json={"format": "lmf-extension"}).json()
    genus.wait_for(f"{project}/runs/{export['run']}/")
    given.output.write_bytes(genus.call("GET", f"{project}/exports/{export['id']}/file/").content)


if __name__ == "__main__":
    main()
