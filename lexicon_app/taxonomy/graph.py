"""A synset's neighbourhood, laid out in columns: grandparents, parents, the synset among its siblings, children."""

from typing import NamedTuple

from extraction.wordnet.additions import MINTED
from extraction.wordnet.index import Synset
from lexicon_app.review.wordnet import LivingWordnet

COLUMN, BOX, ROW = 160, 128, 30
MOST_PARENTS, MOST_SIBLINGS, MOST_CHILDREN = 4, 4, 9


class Box(NamedTuple):
    synset: Synset
    x: int
    y: int

    @property
    def added(self) -> bool:
        return self.synset.id.startswith(MINTED)


class Edge(NamedTuple):
    #: SVG path data.
    path: str
    added: bool


class Graph(NamedTuple):
    boxes: list[Box]
    edges: list[Edge]
    width: int
    height: int


def neighbourhood(synset: Synset, wordnet: LivingWordnet) -> Graph:
    parents = wordnet.parents([synset.id])[:MOST_PARENTS]
    family = [each.id for each in wordnet.first_children(parents[0], MOST_SIBLINGS + 1)] if parents else []
    siblings = [each for each in family if each != synset.id][:MOST_SIBLINGS]
    columns = [
        wordnet.parents(parents)[:MOST_PARENTS],
        parents,
        [*siblings[: len(siblings) // 2], synset.id, *siblings[len(siblings) // 2 :]],
        [each.id for each in wordnet.first_children(synset.id, MOST_CHILDREN)],
    ]
    # A synset that is both a parent and a grandparent is drawn once, furthest to the left.
    column_of = {each: number for number, column in reversed(list(enumerate(columns))) for each in column}
    columns = [
        list(dict.fromkeys(e for e in column if column_of[e] == number)) for number, column in enumerate(columns)
    ]
    columns = [column for column in columns if column]
    synsets, height = wordnet.synsets(column_of), ROW * max(map(len, columns))
    boxes = {
        each: Box(synsets[each], 2 + number * COLUMN, (height - ROW * len(column)) // 2 + ROW * row + ROW // 2)
        for number, column in enumerate(columns)
        for row, each in enumerate(column)
        if each in synsets
    }
    edges = [
        Edge(_curve(boxes[parent], boxes[child]), parent not in wordnet.base.parents(child))
        for child, parent in wordnet.links_from(boxes)
        if parent in boxes and boxes[parent].x < boxes[child].x
    ]
    return Graph(list(boxes.values()), edges, 4 + (len(columns) - 1) * COLUMN + BOX, height)


def _curve(parent: Box, child: Box) -> str:
    middle = child.x - (COLUMN - BOX) // 2
    return f"M{parent.x + BOX} {parent.y}C{middle} {parent.y} {middle} {child.y} {child.x} {child.y}"
