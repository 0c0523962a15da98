"""How right a (word, target) pair is, according to the wordnet and the editors."""

from enum import IntEnum

import numpy as np

from extraction.arrays import Ints, cells
from extraction.ranking.targets import Targets

# An ancestor with more descendants than this is true, but of little help in placing a word.
NEAR_DESCENDANTS = 500


class Grade(IntEnum):
    FALSE = 0
    BROAD = 1
    #: A close ancestor, or the parent of a concept that already has a synset.
    NEAR = 2
    #: The parent of a concept that no other word names.
    PARENT = 3
    SYNONYM = 4


def grade(word: Ints, target: Ints, targets: Targets) -> Ints:
    """The wordnet's grade for each pair. It is taken to be complete for the words that it has."""
    words, row = np.unique(word, return_inverse=True)
    senses = targets.senses[words]
    parents = senses @ targets.parents
    close = (cells(senses @ targets.grandparents, row, target) > 0) & (targets.descendants[target] <= NEAR_DESCENDANTS)
    cases = {
        Grade.SYNONYM: cells(senses, row, target) > 0,
        Grade.PARENT: cells(targets.sole_senses[words] @ targets.parents, row, target) > 0,
        Grade.NEAR: close | (cells(parents, row, target) > 0),
        Grade.BROAD: cells(parents @ targets.lineage, row, target) > 0,
    }
    return np.select(list(cases.values()), list(cases), Grade.FALSE).astype(np.int8)
