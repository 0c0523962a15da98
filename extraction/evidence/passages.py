"""Which terms are used near one another, as a sign of the subject that each belongs to."""

import numpy as np
import polars as pl

from extraction.arrays import Matrix, matrix
from extraction.evidence.mentions import Mentions


def passages_in(mentions: Mentions) -> pl.DataFrame:
    """A row for each sentence in the order of the text, with its `words`."""
    phrase, column = np.nonzero(mentions.terms >= 0)
    uses = pl.DataFrame({"sentence": mentions["start"][phrase], "words": mentions.terms[phrase, column]})
    return uses.group_by("sentence", maintain_order=True).all().select("words")


def as_matrix(passages: pl.DataFrame, size: int) -> Matrix:
    """A row for each sentence, and a column for each of `size` words."""
    lengths = passages["words"].list.len().to_numpy()
    words = passages["words"].explode().drop_nulls().to_numpy()
    return matrix(np.repeat(np.arange(len(lengths)), lengths), words, 1, (len(lengths), size))
