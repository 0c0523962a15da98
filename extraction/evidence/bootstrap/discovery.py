"""Pattern discovery: the maximal frequent word sequences around seed pairs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from extraction.search.passages import Nouns, Passage, tokens_of
from extraction.search.source import Source

type Words = tuple[str, ...]
HYPONYM, HYPERNYM = "HYPONYM", "HYPERNYM"
SNIPPETS_PER_SEED = 500
MAX_CENTRE, MAX_FRONTIER = 6, 3
LEAST_SEGMENTS, THRESHOLD_STEP = 2, 1.5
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
    """The patterns, commonest first.

    A low threshold gives only long, narrow patterns, which a corpus seldom matches. So it is raised step by step too.
    """
    found: dict[Words, int] = {}
    least = LEAST_SEGMENTS
    while sequences := {run: n for run, n in maximal_frequent_sequences(groups, least).items() if has_frontier(run)}:
        found |= sequences
        least = max(least + 1, round(least * THRESHOLD_STEP))
    return sorted(found, key=lambda run: (-found[run], run))[:MAX_PATTERNS]
