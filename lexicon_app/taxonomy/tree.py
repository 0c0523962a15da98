"""The taxonomy as a tree that is read one level at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from extraction.wordnet.additions import MINTED
from extraction.wordnet.index import Synset, word_key
from lexicon_app.projects.models import Project
from lexicon_app.review.branches import pending_on
from lexicon_app.review.models import Ranking
from lexicon_app.review.wordnet import LivingWordnet

LEVEL_SIZE = 100
DEEPEST = 40
ROOTS = """
SELECT id FROM synset WHERE NOT EXISTS (SELECT 1 FROM link WHERE child = id)
ORDER BY NOT EXISTS (SELECT 1 FROM link WHERE parent = id), words LIMIT ?
"""


@dataclass
class Node:
    synset: Synset
    #: Editors added the synset, or its link to the parent that it is shown under.
    added: bool
    #: The words that editors gave a synset of the base wordnet.
    added_words: list[str]
    #: The candidates at or below it.
    pending: int
    has_children: bool
    #: Set if it is shown open.
    level: Level | None = None


@dataclass
class Level:
    parent: str
    nodes: list[Node] = field(default_factory=list)
    #: Where the rest starts, if there is more, or -1 if only one child is shown.
    more: int = 0


class Tree:
    def __init__(self, project: Project, seen_by: int) -> None:
        self.project = project
        self.wordnet = LivingWordnet(project, seen_by)
        self.ranking = Ranking.objects.current(project)

    def level(self, parent: str, start: int = 0, *, without: str = "") -> Level:
        """A synset's children, additions first, or with "" the roots."""
        end, wordnet = start + LEVEL_SIZE, self.wordnet
        if parent:
            added = [child.id for child in wordnet.added_children(parent, end + 1)]
            ids = added + [child.id for child in wordnet.base.children(parent)]
        else:
            loose = self.project.new_synsets.filter(attached__in=[False]).order_by("id")
            added = list(loose.values_list("synset", flat=True)[: end + 1])
            ids = [root for (root,) in wordnet.base.rows(ROOTS, end + 1)] + added
        nodes = self.nodes(list(wordnet.synsets([each for each in ids[start:end] if each != without]).values()), added)
        return Level(parent, nodes, end if len(ids) > end else 0)

    def opened_to(self, synset: Synset) -> Level:
        """The line of first parents down to a synset, and its own children. Other children wait to be asked for."""
        line = self.nodes([*self.wordnet.path(synset, DEEPEST), synset])
        for node, child in pairwise(line):
            child.added |= node.synset.id not in self.wordnet.base.parents(child.synset.id)
            node.level = Level(node.synset.id, [child], more=-1)
        line[-1].level = self.level(synset.id)
        return Level("", line[:1], more=-1)

    def nodes(self, synsets: Sequence[Synset], added: Collection[str] = ()) -> list[Node]:
        ids = [synset.id for synset in synsets]
        pending, parents = pending_on(self.ranking, ids), self.wordnet.with_children(ids)
        synonyms = self.wordnet.synonyms_added(ids)
        return [
            Node(
                synset,
                synset.id in added or synset.id.startswith(MINTED),
                [w for w, of in synonyms if of == synset.id and word_key(w) not in map(word_key, synset.words)],
                pending.get(synset.id, 0),
                synset.id in parents,
            )
            for synset in synsets
        ]
