"""Whatever the text and however it is tagged, an analysis points at the right bytes."""

import random

import numpy as np
import pytest

from extraction.analysis.language import get_language
from extraction.analysis.shard import Analysis
from extraction.analysis.tokens import read_tokens
from extraction.evidence.gathering import gather
from extraction.reading.quotes import Citation, read_quote
from extraction.wordnet.taxonomy import Taxonomy
from tests.support import index_of, shard_of

WORDS = "kale|figs|red|dried|ﬁsh|Leeds|KALE|K|C++|E. coli|type|1|such as|including|and|, and|other|of|the|a|is|like"
MARKS = ",|,|;|:|.|(|)|(DF)|dried figs (DF)|–|etc.|\"|'s|\u200e|¹²|\n|\n- |\n1. |:\n"
PIECES = f"{WORDS}|{MARKS}|but not limited to|stands for|zoals|en|tales como|y".split("|")


def analysed(folder, text, language, draw):
    shard = shard_of(folder, text)
    tokens = read_tokens(shard, language)
    tags = np.array(draw.choices(b"NNNSSPARVQD.", k=len(tokens)), np.uint8)
    return shard, Analysis.of(tokens, tags, language)


@pytest.mark.parametrize("code", ["en", "nl", "es", "de"])
def test_texts_of_a_few_tokens_are_analysed(tmp_path, code):
    draw = random.Random(code)
    for _ in range(40):
        pieces = [*draw.choices(PIECES, k=draw.randrange(4)), "kale"]
        text = " ".join(draw.sample(pieces, len(pieces)))
        shard, analysis = analysed(tmp_path, text, get_language(code), draw)
        assert analysis.forms["count"].sum() > 0
        assert analysis.phrases["end"].le(shard.stat().st_size).all()


@pytest.mark.parametrize("code", ["en", "nl", "es"])
@pytest.mark.parametrize("seed", range(3))
def test_every_citation_marks_its_terms_within_its_sentence(tmp_path, code, seed):
    draw, language = random.Random(seed), get_language(code)
    shard, analysis = analysed(tmp_path, " ".join(draw.choices(PIECES, k=4000)), language, draw)
    analysis.save(tmp_path / "analysis")
    evidence = gather({1: tmp_path / "analysis"}, Taxonomy(index_of(tmp_path)), language)
    for table in (evidence.matches, evidence.siblings, evidence.abbreviations, evidence.usages):
        assert len(table)
        for word, *place in table.select("word", *Citation._fields).iter_rows():
            citation = Citation(*place)
            assert citation.start <= citation.word_start < citation.word_end <= citation.end
            quote = read_quote(shard, citation)
            marked = dict(quote)["word"].replace("\u200e", "").strip().casefold()
            assert marked[0] == evidence.terms["key"][word][0]
            assert not any("\n" in text for _, text in quote)
