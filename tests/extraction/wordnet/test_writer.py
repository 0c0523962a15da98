import random

import pytest

from extraction.errors import InputError
from extraction.wordnet.additions import Addition
from extraction.wordnet.writer import Header, escape, write_additions
from tests.support import KITCHEN_WORDNET, index_of, lmf, load_export, written


def export(folder, additions, *bases, extends=("kitchen", "1"), language="en"):
    header = Header(
        "mine", "1", "A <label> & more\x0b", language, "CC0", "none@example.org", extends if bases else None
    )
    write_additions(folder / "export.xml", header, index_of(folder, *bases, language=language), additions)
    return load_export(folder, folder / "export.xml", *bases)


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
    (parent,) = (
        export(tmp_path, [addition], lender, base, extends=("nl", "1"), language="nl").synsets("kat")[0].hypernyms()
    )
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
