"""Extract from a small corpus of one field, and print whether its terms are on top and rightly placed."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, quality_arguments, queue_of, show
from benchmarks.scoring import lemmas_of, share

DEPTHS = (100, 300)
CONFIDENT = 0.8
ENDING = re.compile(r"(?:ies|es|en|'s|s|y|e)$")


def stem(term: str) -> str:
    """A list of terms has them as the text does, so letter case, hyphens and English and Dutch plurals don't count."""
    return ENDING.sub("", term.casefold().replace("-", "").replace(" ", ""))


def read_key(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def term_figures(queue: Sequence[Row], terms: Collection[str], lemmas: Collection[str]) -> dict[str, float]:
    """Words that the wordnet has, in any word class, count neither way."""
    known = set(map(stem, lemmas))
    wanted = set(map(stem, terms)) - known
    listed = [word in wanted for word in dict.fromkeys(stem(row["hyponym"]) for row in queue) if word not in known]
    f_at_each_cut = 2 * np.cumsum(listed) / (np.arange(1, len(listed) + 1) + len(wanted))
    return {
        "terms to find": len(wanted),
        **{f"terms@{depth}": sum(listed[:depth]) / depth for depth in DEPTHS},
        "best F": float(f_at_each_cut.max(initial=0)),
    }


def is_acceptable(row: Row, place: Row) -> bool:
    """A term that some synset expresses already is right only as its synonym."""
    is_synonym = bool(place["same"])
    synsets = place["same" if is_synonym else "parents"].split()
    return (row["relation"] == "synonym") == is_synonym and row["hypernym_synset"] in synsets


def place_figures(queue: Sequence[Row], places: Sequence[Row]) -> dict[str, float]:
    """Only proposals that name a synset are judged. A term with none counts as wrong."""
    proposals = defaultdict(list)
    for row in queue:
        if row["hypernym_synset"]:
            proposals[stem(row["hyponym"])].append(row)
    first, in_three, confident = [], [], []
    for place in places:
        best = proposals[stem(place["term"])][:3]
        right = [is_acceptable(row, place) for row in best]
        first.append(any(right[:1]))
        in_three.append(any(right))
        if best and float(best[0]["probability"]) >= CONFIDENT:
            confident.append(right[0])
    return {
        "terms to place": len(places),
        "right first": share(first),
        "right in three": share(in_three),
        "shown 80%+": len(confident),
        "right when shown 80%+": share(confident),
    }


def main() -> None:
    parser = quality_arguments(__doc__)
    parser.add_argument("--terms", type=Path, required=True, help="a TSV file of the field's terms, in the column term")
    parser.add_argument("--places", type=Path, help="a TSV file with the columns term, same and parents: synset ids")
    options = parser.parse_args()
    terms, places = [row["term"] for row in read_key(options.terms)], options.places and read_key(options.places)
    queue = queue_of(options, options.wordnet, options.corpus)
    show(term_figures(queue, terms, [lemma for lemma, _ in lemmas_of(options.wordnet)]))
    if places:
        show(place_figures(queue, places))


if __name__ == "__main__":
    main()
