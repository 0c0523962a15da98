import gzip
import lzma
import random

import pytest

from extraction.errors import InputError
from extraction.wordnet.taxonomy import Taxonomy
from tests.support import index_of, lmf, written

TINY = lmf({"1": (["animal"], []), "2": (["dog", "hound"], ["1"]), "3": (["dog"], [])})
SAVED = {
    "gzip": gzip.compress(TINY.encode()),
    "xz": lzma.compress(TINY.encode()),
    "byte-order mark": TINY.encode("utf-8-sig"),
    "utf-16": TINY.replace("UTF-8", "UTF-16").encode("utf-16"),
    "a comment and no doctype": "\n".join(["<!-- mine -->", *TINY.split("\n")[2:]]).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_wordnet_reads_the_same_however_it_was_saved(tmp_path, way):
    index = index_of(tmp_path, written(tmp_path / "file", SAVED[way]))
    assert [sense.synset for sense in index.senses("Dog")] == ["tiny-2", "tiny-3"]
    assert [(child.words, child.gloss) for child in index.children("tiny-1")] == [(("dog", "hound"), "the concept 2")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (TINY[:500], "XML is broken"),
        ("just some text", "XML is broken"),
        ("<html><p>Not found</p></html>", "not a WN-LMF wordnet"),
        (TINY.replace(' synset="tiny-1"', ""), "lacks the attribute 'synset'"),
        (TINY.replace('language="en"', 'language="nl"'), "language is 'nl'"),
    ],
    ids=range(6),
)
def test_a_bad_wordnet_is_refused_by_name_and_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"^mine.xml: .*{cause}"):
        index_of(tmp_path, written(tmp_path / "mine.xml", content))


def test_an_external_entity_is_not_read(tmp_path):
    secret = written(tmp_path / "secret", "classified")
    doctype = TINY.split("\n")[1]
    xml = TINY.replace(doctype, f'<!DOCTYPE LexicalResource [<!ENTITY s SYSTEM "{secret.as_uri()}">]>').replace(
        "concept 1", "&s;"
    )
    assert index_of(tmp_path, xml).synset("tiny-1").gloss == "the"


def test_a_wordnet_borrows_relations_and_glosses_through_the_ili(tmp_path):
    index = index_of(
        tmp_path, TINY, lmf({"2": (["hond"], [])}, name="nl", language="nl", requires="tiny"), language="nl"
    )
    assert index.parents("nl-2") == ["tiny-1"]
    assert (index.synset("nl-2").words, index.synset("nl-2").gloss_from) == (("hond",), "tiny")
    assert not index.synset("tiny-1").local
    assert index.senses("dog") == []


@pytest.mark.parametrize("seed", range(8))
def test_lineage_is_what_a_walk_finds_even_with_cycles_and_dangling_links(tmp_path, seed):
    draw = random.Random(seed)
    parents = {f"{n:02}": [f"{draw.randrange(33):02}" for _ in range(draw.randrange(3))] for n in range(30)}
    lineage = Taxonomy(index_of(tmp_path, lmf({s: ([s], above) for s, above in parents.items()}))).lineage
    for synset in parents:
        reached = [synset]
        for found in reached:
            reached += [parent for parent in set(parents[found]) if parent in parents and parent not in reached]
        assert sorted(map(int, reached)) == lineage[[int(synset)]].indices.tolist()
