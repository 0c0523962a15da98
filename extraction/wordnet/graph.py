"""Walking links from child to parent. A cycle hangs nothing here, and depth overflows no stack."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator


def parents_by_child(links: Iterable[tuple[str, str]]) -> defaultdict[str, list[str]]:
    parents = defaultdict(list)
    for child, parent in links:
        parents[child].append(parent)
    return parents


def reachable(starts: Iterable[str], following: Callable[[str], Iterable[str]]) -> set[str]:
    """The starts, and everything that can be reached from them."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        for other in following(waiting.pop()):
            if other not in found:
                found.add(other)
                waiting.append(other)
    return found


def cycles(links: Iterable[tuple[str, str]]) -> list[list[str]]:
    """Each group of two or more synsets that all stand above one another (Kosaraju's method)."""
    links = list(links)
    parents, children = parents_by_child(links), parents_by_child((parent, child) for child, parent in links)
    groups, placed = [], set[str]()
    for synset in reversed(list(parents_first(list(parents), parents.__getitem__))):
        if synset not in placed:
            group = reachable([synset], lambda each: (child for child in children[each] if child not in placed))
            placed.update(group)
            if len(group) > 1:
                groups.append(sorted(group))
    return sorted(groups)


def parents_first(starts: Iterable[str], parents: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """The starts and their ancestors, each after its own parents wherever no cycle prevents that."""
    seen: set[str] = set()
    trail: list[tuple[str, Iterator[str]]] = [("", iter(starts))]
    while trail:
        for synset in trail[-1][1]:
            if synset not in seen:
                seen.add(synset)
                trail.append((synset, iter(parents(synset))))
                break
        else:
            finished, _ = trail.pop()
            if trail:
                yield finished
