"""Pattern discovery: the maximal frequent word sequences around seed pairs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeAlias

from extraction.search.passages import Nouns, Passage, tokens_of
from extraction.search.source import Source

Words: TypeAlias = tuple[str, ...]
HYPONYM, HYPERNYM = "HYPONYM", "HYPERNYM"
SNIPPETS_PER_SEED = 500
MAX_CENTRE, MAX_FRONTIER = 6, 3
# A sequence is frequent if this share of the segments has it, and at least two.
FREQUENT_SHARE = 0.01
MAX_PATTERNS = 60


def segments(seed: Sequence[str], source: Source, nouns: Nouns) -> Iterator[Words]:
    """Each stretch of text in which the seed's two words are close, with placeholders in their stead."""
    forms = list(product(nouns.forms(seed[0]), nouns.forms(seed[1])))
    for hyponym, hypernym in forms:
        for passage in map(Passage, source.search([hyponym, hypernym], SNIPPETS_PER_SEED // len(forms))):
            for low, high in product(passage.find(tokens_of(hyponym)), passage.find(tokens_of(hypernym))):
                (first, first_role), (second, second_role) = sorted([(low, HYPONYM), (high, HYPERNYM)])
                if 0 < second.start - first.end <= MAX_CENTRE:
                    tokens = passage.tokens
                    left, centre = tokens[: first.start][-MAX_FRONTIER:], tokens[first.end : second.start]
                    yield (*left, first_role, *centre, second_role, *tokens[second.end :][:MAX_FRONTIER])


def maximal_frequent_sequences(groups: Sequence[Sequence[Words]], least: int) -> dict[Words, int]:
    """The runs of words that `least` segments have, and that are part of no longer such run, with their counts.

    A group holds one seed's segments. Where there are several, a run that only one of them has is not frequent.
    """
    seen: dict[Words, list[int]] = defaultdict(list)
    for number, group in enumerate(groups):
        for segment in group:
            for run in {segment[start:end] for end in range(len(segment) + 1) for start in range(end)}:
                seen[run].append(number)
    least_groups = min(2, sum(map(bool, groups)))
    frequent = {
        run: len(found) for run, found in seen.items() if len(found) >= least and len(set(found)) >= least_groups
    }
    inside = {part for run in frequent for part in (run[1:], run[:-1])}
    return {run: count for run, count in frequent.items() if run not in inside}


def has_frontier(run: Words) -> bool:
    """<left> HYPONYM <centre> HYPERNYM, or HYPERNYM <centre> HYPONYM <right>: the hyponym has words on both sides."""
    return HYPERNYM in run and HYPONYM in run[1:-1]


def discover(groups: Sequence[Sequence[Words]]) -> list[Words]:
    """The patterns, commonest first."""
    found = maximal_frequent_sequences(groups, max(2, round(FREQUENT_SHARE * sum(map(len, groups)))))
    return sorted(filter(has_frontier, found), key=lambda run: (-found[run], run))[:MAX_PATTERNS]
