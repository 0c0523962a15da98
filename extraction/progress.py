"""How long jobs report progress, and how many cores they use."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

#: Called with the share of the job that is done. It may raise, to stop the job.
type Progress = Callable[[float], None]


def quietly(share: float) -> None:
    """Report to no one."""


def cores() -> int:
    """The cores that this process may use, unless GENUS_CORES says otherwise."""
    return int(os.environ.get("GENUS_CORES") or os.process_cpu_count() or 1)


def between(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a part of a job."""
    return lambda share: progress(start + (end - start) * share)


def in_parallel[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], progress: Progress = quietly
) -> list[Result]:
    """Work on every core. Threads are enough, since NumPy, SciPy and Polars release the interpreter's lock."""
    results = []
    with ThreadPoolExecutor(cores()) as pool:
        for result in pool.map(work, items):
            results.append(result)
            progress(len(results) / len(items))
    return results
