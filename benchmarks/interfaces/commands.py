"""Every command that ends by itself."""

import uuid
from pathlib import Path

from benchmarks.harness import genus
from lexicon_app.exports.formats import FORMATS


class Commands:
    """`times` holds the milliseconds of those that have run."""

    def __init__(self, home: Path, slug: str) -> None:
        self._home, self._slug = home, slug
        self.times: dict[str, float] = {}

    def run(self, label: str, *words: object) -> None:
        cost = genus(self._home, *words)
        self.times[label] = 1000 * cost.seconds
        print(f"genus {label}: {cost.seconds:.1f} s, {cost.peak_bytes / 1e9:.1f} GB", flush=True)

    def on_project(self, command: str, *words: object, note: str = "") -> None:
        self.run(f"{command} {note}".strip(), command, self._slug, *words)

    def time_those_that_keep_the_candidates(self, username: str) -> None:
        self.run("--help", "--help")
        self.run("create_token", "create_token", username)
        self.run("add_source", "add_source", f"unused-{uuid.uuid4().hex[:8]}", "searxng", "http://127.0.0.1:1/search")
        self.run("clean", "clean")
        self.run("backup", "backup", self._home / "backup.zip")
        self.on_project("suggest", "lovage", "quark star")
        self.on_project("evaluate", "--method=hearst", note="--method hearst")
        for name in (name for name in FORMATS if not name.endswith("csv")):
            self.on_project("export", f"--format={name}", "-o", self._home / f"{name}.out", note=name)

    def time_the_others(self) -> None:
        self.on_project("import_decisions", self._home / "decisions.out", note="of all, again")
        self.on_project("retrain", note="in full")
        self.on_project("retrain")
        self.run("restore --replace", "restore", "--replace", self._home / "backup.zip")
