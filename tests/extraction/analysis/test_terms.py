import pytest

from extraction.analysis.language import get_language
from extraction.analysis.lemmas import singular
from tests.support import evidence_of, index_of, lmf


def lemmas(folder, text, **options):
    return set(evidence_of(folder, text, **options).terms["lemma"])


@pytest.mark.parametrize(
    "pair",
    [
        "bacteria:bacterium",
        "hexoses:hexose",
        "berries:berry",
        "dishes:dish",
        "analyses:analysis",
        "physics:physics",
        "species:species",
        "knives:knife",
        "firemen:fireman",
        "cactuses:cactus",
        "lens:lens",
    ],
)
def test_english_singulars(pair):
    form, lemma = pair.split(":")
    assert singular(form, True, {"cactus": 1, "len": 9}, get_language("en")) == lemma


def test_lemmas_are_spelled_as_in_a_dictionary(tmp_path):
    found = lemmas(
        tmp_path,
        "Bacteria hold DNA. Oak trees grow. Some CPUs run hot. Menus beat a menu. People fear Parkinson's disease.",
    )
    assert {"bacterium", "DNA", "oak tree", "tree", "CPU", "Parkinson's disease"} <= found
    assert "menus" not in found


def test_a_phrase_offers_each_term_around_its_head_and_a_name_only_itself(tmp_path):
    found = lemmas(tmp_path, "the/D tall/A sweet/A chestnut/N trees/S of/. New/P York/P")
    assert found == {"tree", "chestnut tree", "sweet chestnut tree", "tall sweet chestnut tree", "New York"}


def test_spelling_variants_of_a_new_word_are_one_term(tmp_path):
    terms = evidence_of(
        tmp_path, "ice-cream/N ;/. ice-cream/N ;/. icecream/N ;/. colour/N ;/. color/N ;/. color/N"
    ).terms
    assert terms.select("lemma", "variants", "count").rows() == [("color", "colour", 3), ("ice-cream", "icecream", 3)]


def test_a_new_spelling_of_a_known_word_stays_apart(tmp_path):
    index = index_of(tmp_path, lmf({"1": (["color"], [])}))
    assert lemmas(tmp_path, "colour/N ;/. color/N", index=index) == {"color", "colour"}


def test_a_plural_that_the_wordnet_lists_stays_plural(tmp_path):
    assert lemmas(tmp_path, "the/D pons/S", index=index_of(tmp_path, lmf({"1": (["pons"], [])}))) == {"pons"}


def test_a_capital_that_only_opens_a_sentence_is_judged_by_the_fellow_hyponyms(tmp_path):
    text = "Sorrel/P is/. a/D herb/N ./. Herbs/S such/A as/. dill/N ./. "
    text += "Lyon/P is/. a/D city/N ./. Cities/S such/A as/. Nice/P"
    assert {"sorrel", "Lyon"} <= lemmas(tmp_path, text.replace(" ./.", " !/."))


def test_spanish_terms_start_with_their_head_and_agree_with_it(tmp_path):
    found = lemmas(tmp_path, "los/D ácidos/S grasos/A y/. los/D molinos/S de/. viento/N", code="es")
    assert found == {"ácido", "ácido graso", "molino", "molino de viento"}
