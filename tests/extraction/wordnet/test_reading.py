import gzip
import io
import lzma
import random
import tarfile
import zipfile

import pytest

from extraction.errors import InputError
from extraction.wordnet.choosing import choose_base, lenders_of
from extraction.wordnet.graph import cycles, reachable
from extraction.wordnet.packages import read_package
from extraction.wordnet.taxonomy import Taxonomy
from tests.support import extension, index_of, lmf, written

TINY = lmf({"1": (["animal"], []), "2": (["dog", "hound"], ["1"]), "3": (["dog"], [])})
DUTCH = lmf({"2": (["hond"], [])}, name="nl", language="nl", requires="tiny")
DC_1_0 = "http://purl.org/dc/elements/1.1/"
PUPPY = """<LexicalEntry id="extra-puppy"><Lemma writtenForm="puppy" partOfSpeech="n"/>
<Sense id="extra-a" synset="extra-4"/></LexicalEntry>
<ExternalLexicalEntry id="tiny-w2"><Sense id="extra-b" synset="extra-4"/></ExternalLexicalEntry>
<Synset id="extra-4" ili="" partOfSpeech="n"/>
<ExternalSynset id="tiny-2"><SynsetRelation relType="hyponym" target="extra-4"/></ExternalSynset>"""
SAVED = {
    "gzip": gzip.compress(TINY.encode()),
    "xz": lzma.compress(TINY.encode()),
    "byte-order mark": TINY.encode("utf-8-sig"),
    "utf-16": TINY.replace("UTF-8", "UTF-16").encode("utf-16"),
    "a comment and no doctype": "\n".join(["<!-- mine -->", *TINY.split("\n")[2:]]).encode(),
    "latin-1 with old line ends": TINY.replace("UTF-8", "iso-8859-1").replace("\n", "<!--é-->\r").encode("latin-1"),
    "standalone": TINY.replace('"UTF-8"', "'utf-8' standalone='no'").encode(),
    "lmf 1.0": TINY.replace("1.4", "1.0").replace("https://globalwordnet.github.io/schemas/dc/", DC_1_0).encode(),
    "relaxed doctype": TINY.replace("WN-LMF-1.4", "WN-LMF-relaxed-1.1").encode(),
    "an entity of its own": TINY.replace('.dtd">', '.dtd" [<!ENTITY c "concept">]>')
    .replace(" concept ", " &c; ")
    .encode(),
    "a comment in a definition": TINY.replace("the concept", "the <!-- sic -->concept").encode(),
    "another language tag": TINY.replace('language="en"', 'language="eng-GB"').encode(),
    "synsets with no part of speech": TINY.replace('" partOfSpeech="n">', '">').encode(),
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
        (TINY.replace(' version="1">', ">"), "Lexicon near line 4 has no version"),
        (TINY.replace("the concept", "the&nbsp;concept"), "Entity 'nbsp' not defined"),
        (TINY.replace('"hound"', '"ho&uuml;nd"'), "Entity 'uuml' not defined"),
        (TINY.replace("hound", "hoünd").encode("cp1252"), "encoding that its first line names"),
        (extension(PUPPY), "extension of tiny:1. Give that wordnet too"),
        (TINY.replace('language="en"', 'language="nl"'), "language is 'nl'"),
    ],
    ids=range(10),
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
    with pytest.raises(InputError, match="reads no entity from another file"):
        index_of(tmp_path, xml)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("document.MAX_DOCUMENT_BYTES", 200_000, "larger than the limit"),
        ("document.MAX_ELEMENT_BYTES", 200_000, "without a new entry or synset"),
        ("reader.MAX_RECORDS", 3, "ids and references"),
        ("document.MAX_TAGS", 10, "XML tags"),
        ("document.MAX_LEXICONS", 0, "lexicons"),
    ],
)
def test_a_wordnet_past_a_limit_is_refused(tmp_path, monkeypatch, limit, value, cause):
    monkeypatch.setattr(f"extraction.wordnet.{limit}", value)
    with pytest.raises(InputError, match=cause):
        index_of(tmp_path, TINY.replace("concept 3", "long " * 100_000))


def test_flaws_are_listed_and_the_rest_is_read(tmp_path):
    synsets = {"1": (["a"], ["2"]), "2": (["b"], ["1"]), "3": (["c"], ["3", "9"]), "4": (["d", "e", "f"], ["1"])}
    xml = (
        lmf(synsets).replace('"i4"', '"i3"').replace('"tiny-w1"', '"tiny-w0"').replace('w4-4" synset="tiny-4"', 'w4-4"')
    )
    index = index_of(tmp_path, xml.replace('w5-4" synset="tiny-4"', 'w5-4" synset="tiny-8"'))
    assert [tuple(flaw) for kind in index.flaw_counts() for flaw in index.flaws(kind, 10)] == [
        ("cycle", "tiny-1", "is its own ancestor, with tiny-2"),
        ("dangling id", "tiny-3", "points to tiny-9, which is not there"),
        ("dangling id", "tiny-w5-4", "points to tiny-8, which is not there"),
        ("duplicate id", "tiny-w0", "2 elements have this id"),
        ("incomplete element", "tiny, line 18", "Sense has no synset"),
        ("repeated ILI", "tiny-4", "shares i3 with tiny-3"),
        ("self-loop", "tiny-3", "has a relation to itself"),
    ]
    assert (index.synset("tiny-4").words, index.parents("tiny-4")) == (("d",), ["tiny-1"])


def test_extensions_add_words_senses_and_links_in_whatever_order_they_come(tmp_path):
    second = extension(
        '<ExternalSynset id="extra-4"><Definition>young</Definition></ExternalSynset>', name="b", of="extra"
    )
    index = index_of(tmp_path, second, extension(PUPPY, version="0.9"), TINY)
    assert [(child.words, child.gloss) for child in index.children("tiny-2")] == [(("puppy", "hound"), "young")]
    assert [sense.synset for sense in index.senses("hound")] == ["tiny-2", "extra-4"]
    assert index.flaw_counts() == {}


@pytest.mark.parametrize(("wrong", "cause"), [("tiny-2", "lacks tiny-7"), ("extra-a", "tiny-3 is there already")])
def test_an_extension_that_does_not_fit_is_refused(tmp_path, wrong, cause):
    with pytest.raises(InputError, match=cause):
        index_of(tmp_path, TINY, extension(PUPPY.replace(wrong, "tiny-7" if wrong == "tiny-2" else "tiny-3")))


def packed(kind, members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") if kind == "zip" else tarfile.open(fileobj=buffer, mode="w:xz") as archive:
        for name, text in members.items():
            if kind == "zip":
                archive.writestr(name, text)
            else:
                info = tarfile.TarInfo(name)
                info.size = len(text.encode())
                archive.addfile(info, io.BytesIO(text.encode()))
    return buffer.getvalue()


@pytest.mark.parametrize("kind", ["tar", "zip", "one file"])
def test_of_many_wordnets_only_the_base_and_its_lender_are_used(tmp_path, kind):
    others = [lmf({"2": (["x"], ["1"])}, name=name, language=name[:2]) for name in ("fr", "en31")]
    members = {f"../omw/{number}.xml": xml for number, xml in enumerate([*others, DUTCH, TINY])}
    lexicons = "".join(xml.split("\n", 3)[3].removesuffix("</LexicalResource>") for xml in members.values())
    extras = {"omw/LICENSE": "CC0", "omw/._1.xml": "\0", "omw/catalogue.xml": "<list/>"}
    content = f"<LexicalResource>{lexicons}</LexicalResource>" if kind == "one file" else packed(kind, members | extras)
    (folder := tmp_path / "in" / "here").mkdir(parents=True)
    found = read_package(written(tmp_path / "omw", content), "omw", folder)
    assert [each.id for each in lenders_of(choose_base(found, "nl"), found)] == ["tiny"]
    with pytest.raises(InputError, match=r"en31:1, tiny:1\. Name the one to grow"):
        choose_base(found, "en")
    assert lenders_of(choose_base(found, "en", "tiny"), found) == []
    assert list(folder.parent.iterdir()) == [folder]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (packed("zip", {"notes.txt": "x"}), "holds no WN-LMF file"),
        (packed("tar", {"a.xml": TINY})[:-60], "cut short"),
        (packed("tar", {"a.xml": TINY[:600]}), "a.xml.*XML is broken"),
        (packed("tar", {"a.xml": TINY, "b.xml": TINY * 5}), "package may hold"),
    ],
    ids=range(4),
)
def test_a_bad_package_is_refused_by_name_and_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr("extraction.wordnet.packages.MAX_UNPACKED_BYTES", 4 * len(TINY))
    with pytest.raises(InputError, match=f"^mine.*{cause}"):
        read_package(written(tmp_path / "file", content), "mine", tmp_path)


@pytest.mark.parametrize("seed", range(20))
def test_cycles_are_the_synsets_that_reach_one_another(seed):
    draw = random.Random(seed)
    links = {(f"{draw.randrange(25)}", f"{draw.randrange(25)}") for _ in range(35)}
    above = {s: reachable([s], lambda each: [p for c, p in links if c == each]) for link in links for s in link}
    groups = {tuple(sorted(other for other in above[s] if s in above[other])) for s in above}
    assert cycles(links) == sorted(list(group) for group in groups if len(group) > 1)


def test_a_very_long_cycle_overflows_nothing():
    assert list(map(len, cycles((f"{n}", f"{(n + 1) % 20_000}") for n in range(20_000)))) == [20_000]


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
