"""The scorers, on queues whose figures can be worked out by eye."""

from benchmarks import later_words, specialist_terms, strange_words
from benchmarks.disguising import disguised, strange_spellings
from benchmarks.hiding import is_hidden
from benchmarks.scoring import Truth, figures, judge
from tests.support import lmf, written

ANIMALS = {"1": (["animal"], []), "2": (["dog"], ["1"]), "3": (["cat"], ["1"])}


def row(word, relation, synset, probability=0.5):
    return {
        "hyponym": word,
        "relation": relation,
        "hypernym": "",
        "hypernym_synset": synset,
        "probability": probability,
        "queue": "words",
    }


def truth_of(folder, synsets, name="tiny"):
    return Truth([written(folder / f"{name}.xml", lmf(synsets, name=name))], "en")


def salt_that_hides(*words, but):
    salts = map(str, range(10_000))
    return next(s for s in salts if all(is_hidden(w, s) for w in words) and not any(is_hidden(w, s) for w in but))


def test_terms_count_in_any_number_unless_the_wordnet_has_them():
    queue = [row(word, "hypernym", "") for word in ("rotor blade", "wind", "blue flower", "Nacelle")]
    found = specialist_terms.term_figures(queue, ["rotor-blades", "nacelles", "winds", "yaw drive"], ["wind"])
    assert found == {"terms to find": 3, "terms@100": 2 / 100, "terms@300": 2 / 300, "best F": 2 / 3}


def test_a_term_is_placed_only_by_the_right_relation_to_the_right_synset():
    places = [
        {"term": "pup", "same": "puppy", "parents": "dog"},
        {"term": "lurcher", "same": "", "parents": "dog hound"},
        {"term": "moggy", "same": "cat", "parents": ""},
    ]
    queue = [
        row("lurcher", "hypernym", "", 0.95),
        row("pup", "hypernym", "dog", 0.9),
        row("lurcher", "hypernym", "hound", 0.8),
        row("pup", "synonym", "puppy"),
    ]
    assert list(specialist_terms.place_figures(queue, places).values()) == [3, 1 / 3, 2 / 3, 2, 1 / 2]


def test_a_later_word_is_exact_under_the_nearest_parent_that_the_old_release_has(tmp_path):
    added = {"2": (["dog", "doggo"], ["1"]), "4": (["sighthound"], ["2"]), "5": (["lurcher"], ["4"])}
    releases = later_words.Releases(truth_of(tmp_path, ANIMALS), truth_of(tmp_path, ANIMALS | added, "later"))
    queue = [row("lurcher", "hypernym", "tiny-2", 0.9), row("doggo", "hypernym", "tiny-1", 0.9)]
    found = later_words.figures([*queue, row("doggo", "synonym", "tiny-2")], releases)
    assert [found[name] for name in ("added", "proposed", "exact", "near", "exact when shown 90%+")] == [
        3,
        2,
        1,
        2,
        0.5,
    ]


def test_a_strange_word_is_heeded_if_it_is_put_where_its_sentence_says(tmp_path):
    truth = truth_of(tmp_path, ANIMALS | {"4": (["lurcher"], ["2"]), "5": (["tabby"], ["3"])})
    salt = salt_that_hides("lurcher", "tabby", but=["animal"])
    real = strange_spellings(tmp_path / "tiny.xml", salt)
    lurcher, tabby = sorted(real, key=real.get)
    (text,) = disguised(["Lurchers and other dogs. Cats such as tabbies, and a tabby is a dog."], real)
    assert text == f"{lurcher.capitalize()}s and other dogs. Cats such as {tabby}s, and a {tabby} is a dog."
    stated = strange_words.stated_hypernyms(strange_words.statements(text, real), truth)
    assert stated == {"lurcher": {truth.number["tiny-2"]}, "tabby": {truth.number["tiny-3"]}}
    queue = [row(lurcher, "hypernym", "tiny-2"), row(tabby, "hypernym", "tiny-2"), row(tabby, "hypernym", "tiny-3")]
    found = strange_words.figures(queue, real, stated, truth, salt)
    assert found == {"words": 2, "near": 1, "near@60%": 1, "stated": 2, "heeded": 0.5}


def test_a_percentage_is_held_to_exact_and_not_to_near(tmp_path):
    truth = truth_of(tmp_path, ANIMALS | {"4": (["lurcher"], ["2"])})
    found = figures([judge(row("lurcher", "hypernym", "tiny-1", 0.75), truth, salt_that_hides("lurcher", but=[]))])
    assert (found["near@60%"], found["calibration error"]) == (1, 0.75)
