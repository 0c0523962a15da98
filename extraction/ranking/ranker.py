"""Grading each (word, target) pair from every method's evidence.

It looks twice. A first pass grades each pair alone, and keeps a word's best targets. The second also sees what the
first made of the target's relatives: if a child of this synset looks like a synonym, this synset is the parent.
"""

from enum import IntEnum

import numpy as np
import polars as pl

from extraction.arrays import Flags, Matrix, cells, matrix, row_maxima, row_numbers
from extraction.ranking.network import Network

FINALISTS = 10


class Grade(IntEnum):
    FALSE = 0
    BROAD = 1
    #: A close ancestor, or the parent of a concept that already has a synset.
    NEAR = 2
    #: The parent of a concept that no other word names.
    PARENT = 3
    SYNONYM = 4


def finalists(
    pairs: pl.DataFrame, first: Network, parents: Matrix, grandparents: Matrix, wanted: Flags | bool = False
) -> pl.DataFrame:
    """Each word's likeliest pairs and those `wanted` anyway, with the first pass's findings as more features."""
    target = pairs["target"].to_numpy()
    words, row = np.unique(pairs["word"].to_numpy(), return_inverse=True)
    chances = first.probabilities(pairs)
    above = parents[target]
    pair = row_numbers(above)
    found = {f"first {grade.name}": chances[:, grade] for grade in Grade}
    for grade in (Grade.NEAR, Grade.PARENT, Grade.SYNONYM):
        by_word = matrix(row, target, chances[:, grade], (len(words), parents.shape[0]))
        relatives = {
            "children": cells(by_word @ parents, row, target),
            "grandchildren": cells(by_word @ grandparents, row, target),
            "parents": np.bincount(pair, cells(by_word, row[pair], above.indices), len(row)),
            "all": by_word.sum(axis=1)[row],
            "best": row_maxima(by_word)[row],
        }
        relatives["share"] = chances[:, grade] / (relatives["all"] + 1e-6)
        found |= {f"first {grade.name} of {name}": values for name, values in relatives.items()}
    pairs = pairs.with_columns(**{name: values.astype(np.float32) for name, values in found.items()})
    likely = pairs.select("word", chance=chances[:, Grade.PARENT :].sum(axis=1) + chances[:, Grade.NEAR] / 3)
    place = likely.select(pl.col("chance").rank("ordinal", descending=True).over("word")).to_series().to_numpy()
    return pairs.filter((place <= FINALISTS) | wanted)
