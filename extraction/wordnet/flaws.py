"""What is wrong with a wordnet as it was published. Genus lists it, and works around it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from extraction.wordnet.graph import cycles
from extraction.wordnet.index import Flaw, FlawKind
from extraction.wordnet.reader import Lexicon

NAMED_IN_A_CYCLE = 10


def find_flaws(lexicons: Sequence[Lexicon]) -> Iterator[Flaw]:
    """Lexicons that are used together may point to one another's ids."""
    known = set().union(*(lexicon.ids for lexicon in lexicons))
    for lexicon in lexicons:
        if len(set(lexicon.ids)) < len(lexicon.ids):
            for repeated, times in Counter(lexicon.ids).items():
                if times > 1:
                    yield Flaw(FlawKind.DUPLICATE_ID, repeated, f"{times} elements have this id")
        for source, target in lexicon.references:
            if target not in known:
                yield Flaw(FlawKind.DANGLING_ID, source, f"points to {target}, which is not there")
            elif source == target:
                yield Flaw(FlawKind.SELF_LOOP, source, "has a relation to itself")
        for line, gap in lexicon.gaps:
            yield Flaw(FlawKind.INCOMPLETE, f"{lexicon.id}, line {line}", gap)
        first_with: dict[str, str] = {}
        for synset, record in lexicon.synsets.items():
            if record.ili and first_with.setdefault(record.ili, synset) != synset:
                yield Flaw(FlawKind.REPEATED_ILI, synset, f"shares {record.ili} with {first_with[record.ili]}")
    for first, *others in cycles(link for lexicon in lexicons for link in lexicon.links):
        more = f" and {len(others) - NAMED_IN_A_CYCLE:,} more" if len(others) > NAMED_IN_A_CYCLE else ""
        yield Flaw(FlawKind.CYCLE, first, f"is its own ancestor, with {', '.join(others[:NAMED_IN_A_CYCLE])}{more}")
