import random

import pytest
import rdflib
import yaml
from lxml import etree
from rdflib.namespace import SKOS

from extraction.errors import InputError
from extraction.wordnet.additions import Addition, Description
from extraction.wordnet.checks import check_export
from extraction.wordnet.document import Source
from extraction.wordnet.ewe import write_changes
from extraction.wordnet.growth import Growth, Header
from extraction.wordnet.skos import write_scheme
from extraction.wordnet.writer import escape, write_extension, write_merged
from tests.support import KITCHEN_WORDNET, extension, index_of, lmf, load_export, load_with_wn, written

HEADER = Header("mine", "2", "A <label> & id='more'\x0b", "en", "CC0", "none@example.org")
A, B, C, D = (f"new:{number:012}" for number in range(1, 5))
TINY = lmf({"1": (["animal"], []), "2": (["dog"], ["1"]), "3": (["cat"], ["1"])})
PUPPY = Addition("puppy", A, "hypernym", "dog", "tiny-2")
# All that `wn.lmf` would lose, in WN-LMF 1.0.
FUSSY = """<?xml version='1.0' encoding='utf-16'?>
<!-- before --><!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/"> <!-- inside -->
<Lexicon id="tiny" label="a &gt; b" language="en" email="" license="CC0" version="1" dc:creator="x"> <!-- first -->
<LexicalEntry id="tiny-w"><Lemma writtenForm="dog" partOfSpeech="n"/><Sense id="tiny-s" synset="tiny-2" dc:type="t"/>
  <SyntacticBehaviour subcategorizationFrame="any"/></LexicalEntry><?note keep?>
<Synset id="tiny-2" ili="" partOfSpeech="n"><Definition>a\xa0 b xmlns:dc="c" <![CDATA[<d>]]></Definition>
  <Example>woof</Example></Synset> <!-- last -->
</Lexicon></LexicalResource><!-- after -->""".encode("utf-16")


def export(folder, additions, *bases, extends="kitchen", language="en"):
    growth = Growth(index_of(folder, *bases, language=language), additions, {})
    source = Source(bases[-1], extends, "1") if bases else None
    added = write_extension(folder / "export.xml", HEADER, growth, [source] if source else [])
    assert check_export(Source(folder / "export.xml", "mine", "2"), source, added, growth) == []
    return load_export(folder, folder / "export.xml", *bases)


def write(folder, writer, additions, *documents, descriptions=None):
    """Export on the wordnet "tiny" and any extension "extra". Returns the file, and the codes of its faults."""
    names = zip(("tiny", "extra"), documents, strict=False)
    bases = [Source(written(folder / f"{name}.xml", xml), name, "1") for name, xml in names]
    growth = Growth(index_of(folder, *(base.path for base in bases)), additions, descriptions or {})
    added = writer(path := folder / "export.xml", HEADER, growth, bases)
    own, base = ("tiny", None) if writer is write_merged else ("mine", bases[0])
    return path, [fault.code for fault in check_export(Source(path, own, "2"), base, added, growth)]


def loaded(folder, writer, path):
    return load_with_wn(folder, *[folder / "tiny.xml"] * (writer is write_extension), path)


def test_every_kind_of_addition_shows_from_both_ends(tmp_path):
    wordnet = export(
        tmp_path,
        [
            Addition(
                "sorrel",
                "new:000000000001",
                "hypernym",
                "herb",
                "kitchen-herb-n",
                0.91,
                "editor",
                "2027-01-02",
                "a.txt",
            ),
            Addition("Lyon", "new:000000000002", "instance", "city", "kitchen-city-n"),
            Addition("potherb", "kitchen-herb-n", "synonym", "herb", "kitchen-herb-n"),
            Addition("tomato", "kitchen-tomato-n", "hypernym", "berry", "kitchen-berry-n"),
            Addition("basil", "new:000000000003", "hypernym", "leather", "new:000000000004"),
        ],
        KITCHEN_WORDNET,
    )
    herb, sorrel, lyon = (wordnet.synsets(word)[0] for word in ("herb", "sorrel", "Lyon"))
    assert sorrel.hypernyms() == [herb]
    assert sorrel in herb.hyponyms()
    assert "potherb" in herb.lemmas()
    assert lyon in lyon.get_related("instance_hypernym")[0].get_related("instance_hyponym")
    assert wordnet.synsets("tomato")[0] in wordnet.synsets("berry")[0].hyponyms()
    assert [s.synset().hypernyms()[0].lemmas()[0] for s in wordnet.words("basil")[0].senses()] == ["herb", "leather"]
    (relation,) = sorrel.relations(data=True)
    assert relation.metadata() == {
        "contributor": "editor",
        "date": "2027-01-02",
        "source": "a.txt",
        "confidenceScore": "0.910",
    }


def test_a_borrowed_parent_becomes_a_local_synset_with_its_ili(tmp_path):
    lender = written(tmp_path / "en.xml", lmf({"1": (["animal"], []), "2": (["dog"], ["1"])}))
    base = written(tmp_path / "nl.xml", lmf({"2": (["hond"], [])}, name="nl", language="nl", requires="tiny"))
    addition = Addition("kat", "new:000000000001", "hypernym", "animal", "tiny-1")
    (parent,) = export(tmp_path, [addition], lender, base, extends="nl", language="nl").synsets("kat")[0].hypernyms()
    assert (parent.ili, parent.lexicon().id) == ("i1", "mine")


@pytest.mark.parametrize("seed", range(4))
def test_any_lemmas_make_a_valid_lexicon_with_exactly_the_accepted_relations(tmp_path, seed):
    draw = random.Random(seed)
    words = sorted(
        {
            "".join(draw.choices("aA_.-'\"<&/+%:²µ×é語ש😀", k=draw.randint(1, 3))) + draw.choice(["", " x"])
            for _ in range(60)
        }
    )
    assert len(set(map(escape, words))) == len(words)
    links = {(child, draw.randrange(child)) for child in range(1, len(words))}
    wordnet = export(
        tmp_path, [Addition(words[c], f"new:{c:012}", "hypernym", words[p], f"new:{p:012}") for c, p in links]
    )
    expected = {(words[child], words[parent]) for child, parent in links}
    assert {(s.lemmas()[0], above.lemmas()[0]) for s in wordnet.synsets() for above in s.hypernyms()} == expected
    assert {(below.lemmas()[0], s.lemmas()[0]) for s in wordnet.synsets() for below in s.hyponyms()} == expected


def test_an_empty_lexicon_is_refused(tmp_path):
    with pytest.raises(InputError, match="nothing to export"):
        export(tmp_path, [])


@pytest.mark.parametrize("original", [FUSSY, KITCHEN_WORDNET.read_text().replace("kitchen", "tiny")], ids=range(2))
def test_a_merged_export_with_no_decisions_is_its_input_apart_from_its_version(tmp_path, monkeypatch, original):
    monkeypatch.setattr("extraction.wordnet.document.CHUNK_BYTES", 50)
    path, faults = write(tmp_path, write_merged, [], original)
    before, after = etree.parse(tmp_path / "tiny.xml"), etree.parse(path)
    before.find("Lexicon").set("version", "2")
    assert (etree.tostring(after, method="c14n"), faults) == (etree.tostring(before, method="c14n"), [])


def test_a_merged_export_keeps_to_its_base_s_version_of_lmf(tmp_path):
    additions = [Addition("dog", A, "hypernym", "dog", "tiny-2", editor="editor")]
    path, faults = write(tmp_path, write_merged, additions, FUSSY)
    text = path.read_text()
    assert (faults, "WN-LMF-1.0.dtd" in text, " n=" in text, "schemas/dc" in text) == ([], True, False, False)
    tree = etree.parse(path)
    assert [child.tag for child in tree.find(".//LexicalEntry")] == ["Lemma", "Sense", "Sense", "SyntacticBehaviour"]
    assert [child.tag for child in tree.find(".//Synset")] == ["Definition", "SynsetRelation", "Example"]
    assert load_with_wn(tmp_path, path).senses("dog")[1].metadata()["contributor"] == "editor"


@pytest.mark.parametrize(("listed", "added"), [("tiny-w1", "tiny-mine-hound-n"), ("tiny-w1-2", "tiny-mine-hound-n.")])
def test_a_synonym_joins_the_members_in_the_wordnet_s_own_manner(tmp_path, listed, added):
    base = TINY.replace('ili="i2"', f'ili="i2" members="{listed}"')
    path, _ = write(tmp_path, write_merged, [Addition("hound", "tiny-2", "synonym", "dog", "tiny-2")], base)
    first, second = etree.parse(path).find(".//Synset[@id='tiny-2']").get("members").split()
    assert (first, second[: len(added) + (added[-1] != ".")]) == (listed, added)


@pytest.mark.parametrize("writer", [write_extension, write_merged])
def test_an_export_takes_in_an_earlier_one_and_reuses_none_of_its_ids(tmp_path, writer):
    earlier = """<LexicalEntry id="mine-pup-n"><Lemma writtenForm="whelp" partOfSpeech="n"/>
        <Sense id="tiny-mine-pup-n" synset="extra-4"/></LexicalEntry>
        <Synset id="extra-4" ili="" partOfSpeech="n"><SynsetRelation relType="hypernym" target="tiny-2"/></Synset>
        <ExternalSynset id="tiny-2"><SynsetRelation relType="hyponym" target="extra-4"/></ExternalSynset>"""
    additions = [
        PUPPY,
        Addition("pup", B, "hypernym", "whelp", "extra-4"),
        Addition("whelp", "tiny-3", "synonym", "cat", "tiny-3"),
    ]
    descriptions = {B: Description("a very young dog", "The pup slept.")}
    path, faults = write(tmp_path, writer, additions, TINY, extension(earlier), descriptions=descriptions)
    wordnet = loaded(tmp_path, writer, path)
    (pup,), (dog,) = wordnet.synsets("pup"), wordnet.synsets("dog")
    assert (faults, pup.definition(), pup.examples()) == ([], "a very young dog", ["The pup slept."])
    assert [synset.lemmas() for synset in dog.hyponyms() + pup.hypernyms()] == [["whelp"], ["puppy"], ["whelp"]]
    assert [sense.synset().id for sense in wordnet.words("whelp")[0].senses()] == ["extra-4", "tiny-3"]


@pytest.mark.parametrize("writer", [write_extension, write_merged])
@pytest.mark.parametrize(
    ("additions", "codes"),
    [
        ([PUPPY], []),
        ([Addition("animal", "tiny-1", "hypernym", "dog", "tiny-2")], ["E-cycle"]),
        ([Addition("puppy", A, "hypernym", "gone", "tiny-77")], ["E401"]),
        ([Addition("hound", "tiny-77", "synonym", "gone", "tiny-77")], ["E204"]),
        ([PUPPY, Addition("puppy", A, "hypernym", "animal", "tiny-1")], ["W-implied"]),
        ([PUPPY, Addition("puppy", A, "instance", "cat", "tiny-3")], ["W-both", "W-both"]),
        ([Addition("Rex", B, "instance", "dog", "tiny-2"), Addition("x", A, "hypernym", "Rex", B)], ["W-instance"]),
        ([Addition("kitten", C, "hypernym", "cat", "tiny-3")], ["W307"]),
    ],
    ids=range(8),
)
def test_only_the_faults_that_we_add_count(tmp_path, writer, additions, codes):
    synsets = {"1": (["animal"], ["9"]), "2": (["dog"], ["1"]), "3": (["cat"], ["3", "4"]), "4": ([], ["3"])}
    flawed = lmf(synsets).replace('"tiny-w1"', '"tiny-w0"')
    assert write(tmp_path, writer, additions, flawed, descriptions={C: Description("the concept 1")})[1] == codes


def test_the_ewe_list_puts_parents_first_and_holds_back_what_ewe_would_refuse(tmp_path):
    base = TINY.replace('"i1"', '"i1" lexfile="noun.Tops"').replace('"i2"', '"i2" lexfile="noun.animal"')
    additions = [
        Addition("no", B, "instance", "yes: #1", A),
        Addition("yes: #1", A, "hypernym", "animal", "tiny-1"),
        Addition("bare", C, "hypernym", "dog", "tiny-2"),
        Addition("orphan", D, "hypernym", "bare", C),
        Addition("1.0", "tiny-2", "synonym", "dog", "tiny-2"),
        Addition("cat", "tiny-3", "hypernym", "yes: #1", A),
    ]
    descriptions = {A: Description("first", "null"), B: Description("second"), D: Description("third")}
    _, held_back = write_changes(
        tmp_path / "f", HEADER, Growth(index_of(tmp_path, base), additions, descriptions), "tiny"
    )
    noun = {"lexfile": "noun.animal", "pos": "n"}
    assert yaml.safe_load((tmp_path / "f").read_text()) == [
        {"add_synset": {"id": "80000001-n", "definition": "first", "lemmas": ["yes: #1"], **noun}},
        {"add_example": {"synset": "80000001-n", "example": "null"}},
        {"add_relation": {"source": "80000001-n", "relation": "hypernym", "target": "1"}},
        {"add_synset": {"id": "80000002-n", "definition": "second", "lemmas": ["no"], **noun}},
        {"add_relation": {"source": "80000002-n", "relation": "instance_hypernym", "target": "80000001-n"}},
        {"add_entry": {"synset": "2", "lemma": "1.0", "pos": "n"}},
        {"add_relation": {"source": "3", "relation": "hypernym", "target": "80000001-n"}},
    ]
    assert [line[:30] for line in held_back] == ["“bare” has no definition", "“orphan” has a parent that is "]


def test_skos_has_the_local_concepts_and_their_borrowed_ancestors(tmp_path):
    dutch = lmf({"2": (["hond"], [])}, name="nl", language="nl", requires="tiny")
    awkward = 'a "b" \\ <c> 😀'
    additions = [Addition(awkward, A, "instance", "hond", "nl-2"), Addition("reu", "nl-2", "synonym", "hond", "nl-2")]
    growth = Growth(index_of(tmp_path, TINY, dutch, language="nl"), additions, {A: Description(awkward, "Af!")})
    header = Header("mine", "2", awkward, "nl", "CC0", "", "https://example.org/my words")
    write_scheme(tmp_path / "f", header, growth, {"tiny": "en"})
    graph = rdflib.Graph().parse(tmp_path / "f", format="turtle")
    label = {s: (str(text), text.language) for s, text in graph.subject_objects(SKOS.prefLabel)}
    links = {((awkward, "nl"), ("hond", "nl")), (("hond", "nl"), ("animal", "en"))}
    assert {(label[child], label[parent]) for child, parent in graph.subject_objects(SKOS.broader)} == links
    assert {(label[child], label[parent]) for parent, child in graph.subject_objects(SKOS.narrower)} == links
    assert [label[top] for top in graph.objects(None, SKOS.hasTopConcept)] == [("animal", "en")]
    dog = rdflib.URIRef("https://example.org/my%20words/nl-2")
    assert [graph.value(dog, each).n3() for each in (SKOS.altLabel, SKOS.definition)] == [
        '"reu"@nl',
        '"the concept 2"@en',
    ]
