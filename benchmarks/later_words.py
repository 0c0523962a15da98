"""Extract on an old release of a wordnet, and print how often Genus places words as its editors later did."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Row, quality_arguments, queue_of, show
from benchmarks.scoring import Truth, best_rows, harvest, share

DEPTHS = (2000, 10_000)
CONFIDENT = 0.9


class Placed(NamedTuple):
    #: How many new words come before it in the queue.
    place: int
    probability: float
    exact: bool
    near: bool


class Releases:
    """Two releases, joined by ILI. Synsets are the later one's numbers."""

    def __init__(self, old: Truth, later: Truth) -> None:
        self.old, self.later = old, later
        self.added = later.common - old.senses.keys()
        by_ili = {ili: later.number[synset] for synset, ili in later.ili.items()}
        self._successor = {synset: by_ili[ili] for synset, ili in old.ili.items() if ili in by_ili}
        self._kept = set(self._successor.values())

    def judge(self, row: Row, place: int) -> Placed:
        word, target = row["hyponym"].lower(), self._successor.get(row["hypernym_synset"])
        senses = self.later.senses[word]
        if row["relation"] == "synonym":
            exact = near = target in senses
        else:
            exact = target in self._old_parents(set(senses) - self._kept)
            near = exact or target in self.later.near_ancestors(word)
        return Placed(place, float(row["probability"]), exact, near)

    def _old_parents(self, synsets: set[int]) -> set[int]:
        """Where the editors added a parent too, the nearest ancestors that the old release has stand in for it."""
        reached: set[int] = set()
        while parents := self.later.parents(list(synsets)) - reached:
            reached |= parents
            synsets = parents - self._kept
        return reached & self._kept


def figures(queue: Sequence[Row], releases: Releases) -> dict[str, float]:
    lower_case = best_rows(row for row in queue if row["hyponym"][0].islower())
    new = [row for row in lower_case if row["hyponym"].lower() not in releases.old.senses]
    placed = [releases.judge(row, place) for place, row in enumerate(new) if row["hyponym"].lower() in releases.added]
    exact = [each.exact for each in placed]
    confident = [each.exact for each in placed if each.probability >= CONFIDENT]
    return {
        "added": len(releases.added),
        "proposed": len(placed),
        "exact": sum(exact),
        "near": sum(each.near for each in placed),
        "exact@60%": harvest(exact, 0.6),
        **{f"exact in first {depth}": sum(each.exact for each in placed if each.place < depth) for depth in DEPTHS},
        "shown 90%+": len(confident),
        "exact when shown 90%+": share(confident),
    }


def main() -> None:
    parser = quality_arguments(__doc__)
    parser.add_argument("--later", type=Path, required=True, help="a later release of --wordnet, with the same ILIs")
    options = parser.parse_args()
    old, later = (Truth([path, *options.lender], options.language) for path in (options.wordnet, options.later))
    show(figures(queue_of(options, options.wordnet, options.corpus), Releases(old, later)))


if __name__ == "__main__":
    main()
