import re

import numpy as np
import polars as pl
import pytest

from extraction.arrays import distinct_rows, matrix, strongest, tile
from extraction.memo import Memo


@pytest.mark.parametrize("seed", range(5))
def test_tile_finds_what_a_regular_expression_finds_in_each_sentence(seed):
    random = np.random.default_rng(seed)
    tags, breaks = random.choice(list(b"DAN."), 300), random.random(300) < 0.1
    breaks[0] = True
    starts = np.flatnonzero(breaks)
    sentences = [bytes(part.astype(np.uint8)).decode() for part in np.split(tags, starts[1:])]
    expected = [
        (at + m.start(), at + m.end())
        for at, text in zip(starts, sentences, strict=True)
        for m in re.finditer("D?A*N+", text)
    ]
    assert list(zip(*tile(tags, breaks, "D?A*N+"), strict=True)) == expected


@pytest.mark.parametrize("seed", range(5))
def test_strongest_keeps_the_largest_of_each_row(seed):
    dense = np.random.default_rng(seed).random((20, 30)).astype(np.float32)
    dense[dense < 0.8] = 0
    rows, columns = np.nonzero(dense)
    kept = strongest(matrix(rows, columns, dense[rows, columns], dense.shape), 4).toarray()
    assert np.array_equal(kept, np.where(dense >= np.sort(dense)[:, -4:-3], dense, 0))


def test_distinct_rows_numbers_kinds_in_order_of_appearance():
    firsts, kinds = distinct_rows([np.array([5, 5, 7, 5]), np.array([1, 2, 1, 1])])
    assert (firsts.tolist(), kinds.tolist()) == ([0, 1, 2], [0, 1, 2, 0])


def test_a_memo_computes_only_what_its_first_call_lacked(tmp_path):
    Memo(tmp_path).rows("lengths", pl.Series(["a", "bb"]), lambda places: np.array([[1.0], [2.0]]))
    again = Memo(tmp_path).rows("lengths", pl.Series(["bb", "new", "a"]), lambda places: 100.0 + places[:, None])
    assert again.tolist() == [[2], [101], [1]]
