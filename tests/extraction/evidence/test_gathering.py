"""A corpus is gathered in bounded memory."""

import random
from collections import Counter

import numpy as np
import polars as pl
import pytest

from extraction.analysis import counting
from extraction.analysis.language import get_language
from extraction.analysis.shard import Analysis
from extraction.analysis.tokens import read_tokens
from extraction.evidence import gathering
from extraction.wordnet.taxonomy import Taxonomy
from tests.support import index_of, shard_of

NOUNS = [first + second for first in ("ba", "ko", "mi", "tu") for second in ("len", "rop", "vat")]


def analysed(folder, seed):
    """Seven shards of sentences such as "balen such as korop and mivat ."."""
    chance, language, analyses = random.Random(seed), get_language("en"), {}
    for shard in range(7):
        text = " ".join("{} such as {} and {} ;".format(*chance.choices(NOUNS, range(1, 13), k=3)) for _ in range(9))
        tokens = read_tokens(shard_of(folder, text), language)
        analyses[shard] = folder / f"analysis-{shard}"
        Analysis.of(tokens, np.tile(list(b"N..N.N."), 9).astype(np.uint8), language).save(analyses[shard])
    return analyses


@pytest.mark.parametrize("seed", range(3))
def test_counting_by_hash_loses_no_frequent_text_and_miscounts_none(tmp_path, monkeypatch, seed):
    folders = list(analysed(tmp_path, seed).values())
    exact = Counter()
    for folder in folders:
        exact.update(dict(Analysis.read(folder, "forms").rows()))
    monkeypatch.setattr(counting, "BUCKETS", 64)
    monkeypatch.setattr(counting, "SHARDS_AT_ONCE", 2)
    found = dict(counting.add_up(folders, "forms", 15, pl.col("text") == NOUNS[1]).rows())
    assert {text for text, count in exact.items() if count >= 15 or text == NOUNS[1]} <= found.keys()
    assert found.items() < exact.items()


def test_gathering_in_parts_changes_nothing_and_a_limit_drops_repeats_first(tmp_path, monkeypatch):
    def gathered():
        return gathering.gather(analyses, Taxonomy(index_of(tmp_path)), get_language("en"))

    analyses = analysed(tmp_path, 0)
    whole = gathered()
    monkeypatch.setattr(gathering, "SHARDS_AT_ONCE", 2)
    monkeypatch.setattr(counting, "SHARDS_AT_ONCE", 3)
    assert all(table.equals(getattr(whole, name)) for name, table in vars(gathered()).items())
    pairs = whole.matches.n_unique(["word", "other"])
    monkeypatch.setattr(gathering, "MAX_ROWS", pairs)
    assert len(gathered().matches) == gathered().matches.n_unique(["word", "other"]) == pairs < len(whole.matches)
