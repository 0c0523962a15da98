"""What the benchmarks share: their arguments, and running `genus` as a user would."""

import argparse
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--wordnet", type=Path, required=True, help="a complete wordnet in WN-LMF")
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--language", default="en")
    parser.add_argument("--salt", default="report", help="chooses what is hidden; tune on another, such as dev")
    parser.add_argument("--home", type=Path, help="keep the projects here, and not in a temporary folder")
    return parser


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def genus(home: Path, *words: object) -> Cost:
    """Run a command. Its memory is that of all its processes together."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "lexicon_app", *map(str, words)]
    with psutil.Popen(command, env={**os.environ, "GENUS_HOME": str(home)}, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            time.sleep(0.05)
    if process.returncode:
        sys.exit(f"genus {words[0]} failed.")
    return Cost(time.perf_counter() - start, peak)


def show(figures: dict[str, float]) -> None:
    for name, value in figures.items():
        print(f"{name:48}{value:>10,}" if isinstance(value, int) else f"{name:48}{value:>10.3f}", flush=True)
