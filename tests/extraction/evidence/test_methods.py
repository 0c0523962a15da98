"""Each method on a sentence or two. Tags are given by hand, so no model is involved."""

import numpy as np
import pytest

from extraction.analysis.language import get_language
from extraction.arrays import matrix
from extraction.evidence.methods import METHODS
from extraction.evidence.votes import Context, Material
from extraction.memo import Memo
from extraction.progress import quietly
from extraction.reading.quotes import Citation, read_quote
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import Vocabulary
from tests.support import evidence_of, index_of, lmf


def votes(folder, text, method, name, wordnet=None, code="en"):
    """{(word, what the method found): weight}"""
    index = index_of(folder, *filter(None, [wordnet]))
    evidence = evidence_of(folder, text, index, code)
    vocabulary = Vocabulary(evidence.terms, Taxonomy(index))
    nothing = matrix([], [], 1, (len(vocabulary),) * 2)
    wanted = np.ones(len(vocabulary), dtype=bool)
    context = Context(
        Material(evidence, index, get_language(code)), vocabulary, wanted, wanted, nothing, Memo(), quietly, []
    )
    vote = next(vote for vote in METHODS[method].load()(context) if vote.name == name)
    words = vocabulary.words["lemma"]
    others = vocabulary.taxonomy.synsets["id"] if vote.for_synsets else words
    return {(words[int(word)], others[int(other)]): weight for (word, other), weight in vote.weights.todok().items()}


@pytest.mark.parametrize(
    "text",
    [
        "herbs/S such/A as/. basil/N ,/. dill/N and/. sage/N grow/.",
        "such/A herbs/S as/. basil/N ,/. dill/N ,/. or/. sage/N",
        "basil/N ,/. dill/N ,/. sage/N and/. other/A herbs/S",
        "herbs/S ,/. including/V the/D basil/N ,/. the/D dill/N and/. the/D sage/N",
        "herbs/S (/. especially/R basil/N ,/. dill/N and/. sage/N )/.",
        'herbs/S like/. "/. basil/N "/. (/. from/. seed/N )/. ,/. dill/N and/. sage/N',
        "many/A kinds/S of/. herb/N ,/. such/A as/. basil/N ,/. dill/N and/. sage/N",
    ],
)
def test_a_hearst_pattern_pairs_every_member_of_its_list(tmp_path, text):
    assert set(votes(tmp_path, text, "hearst", "hearst")) == {("basil", "herb"), ("dill", "herb"), ("sage", "herb")}


def test_a_list_does_not_run_on_into_the_next_clause(tmp_path):
    text = "with/. herbs/S such/A as/. basil/N ,/. cooks/S take/. care/N"
    assert set(votes(tmp_path, text, "hearst", "hearst")) == {("basil", "herb")}


def test_a_pattern_looks_through_a_preposition(tmp_path):
    found = votes(tmp_path, "cities/S in/. England/P ,/. such/A as/. Leeds/P", "hearst", "hearst")
    assert ("Leeds", "city") in found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A/D hexose/N (/. see/. below/. )/. is/. a/D widely/R used/V sugar/N", {("hexose", "sugar")}),
        ("In/. chemistry/N ,/. hexose/N is/. a/D kind/N of/. sugar/N", {("hexose", "sugar")}),
        ("Eating/V with/. haste/N is/. a/D mistake/N", set()),
    ],
)
def test_definitions(tmp_path, text, expected):
    assert set(votes(tmp_path, text, "definitions", "definition")) == expected


@pytest.mark.parametrize(
    ("code", "text", "pair"),
    [
        ("nl", "kruiden/S zoals/. dille/N", ("dille", "kruid")),
        ("es", "hierbas/S como/. el/D eneldo/N", ("eneldo", "hierba")),
    ],
)
def test_other_languages_have_their_own_patterns(tmp_path, code, text, pair):
    assert set(votes(tmp_path, text, "hearst", "hearst", code=code)) == {pair}


def test_a_new_word_gets_the_known_words_that_it_is_listed_with(tmp_path):
    wordnet = lmf({"1": (["basil"], []), "2": (["salt"], [])})
    found = votes(tmp_path, "basil/N ,/. dill/N and/. sorrel/N need/. salt/N", "conjunctions", "siblings", wordnet)
    assert set(found) == {("dill", "basil"), ("sorrel", "basil")}


def test_the_longest_known_suffix_needs_a_prefix_of_three_letters(tmp_path):
    wordnet = lmf({word: ([word], []) for word in ("bird", "ird", "ant")})
    assert set(votes(tmp_path, "blackbird/N ;/. plant/N", "suffix", "suffix", wordnet)) == {("blackbird", "bird")}


def test_the_longest_known_head_counts_most(tmp_path):
    found = votes(
        tmp_path, "fast/A sports/N car/N", "suffix", "head", lmf({"1": (["car"], []), "2": (["sports car"], [])})
    )
    assert found["fast sports car", "sports car"] > found["fast sports car", "car"]


def test_a_gloss_that_uses_a_word_votes_for_its_synset(tmp_path):
    wordnet = lmf({"hexose": (["glucose"], []), "other": (["salt"], [])})
    assert set(votes(tmp_path, "hexose/N", "glosses", "mention", wordnet)) == {("hexose", "tiny-hexose")}


def test_a_pattern_that_no_one_listed_is_learned_from_known_pairs(tmp_path):
    names = ["".join(chr(97 + int(digit)) for digit in f"{number:03}") + "o" for number in range(600)]
    children, parents = names[:300], names[300:]
    wordnet = lmf({p: ([p], []) for p in parents} | {c: ([c], [p]) for c, p in zip(children, parents, strict=True)})
    sentences = [f"{p}/N atop/. {c}/N" for c, p in zip([*children, "novelo"], [*parents, parents[0]], strict=True)]
    for shift in range(1, 5):
        sentences += [f"{c}/N near/. {parents[n - shift]}/N" for n, c in enumerate([*children, "novelo"])]
    # Some false pairs under a listed pattern give the regression something to tell apart.
    sentences += [f"{parents[n - 7]}/N such/. as/. {c}/N" for n, c in enumerate([*children, "novelo"])]
    found = votes(tmp_path, " ;/. ;/. ;/. ;/. ;/. ;/. ".join(sentences), "learned", "learned", wordnet)
    assert found["novelo", parents[0]] > 0.8
    assert sum(weight > 0.2 for (word, _), weight in found.items() if word == "novelo") == 1


def test_the_encoder_finds_the_known_word_nearest_in_meaning(tmp_path):
    wordnet = lmf({word: ([word], []) for word in ("couch", "volcano", "algebra")})
    found = votes(tmp_path, "sofa/N", "encoder", "encoder", wordnet)
    assert max((pair for pair in found if pair[0] == "sofa"), key=found.get) == ("sofa", "couch")


def test_a_citation_marks_both_terms_in_their_own_sentence(tmp_path):
    match = evidence_of(
        tmp_path, "Première phrase.\nIt rained. Sauces such as béchamel thicken. Then we ate."
    ).matches.row(0, named=True)
    citation = Citation(*(match[field] for field in Citation._fields))
    assert citation.line == 2
    assert read_quote(next(tmp_path.glob("*.txt")), citation) == [
        ("other", "Sauces"),
        ("", " such as "),
        ("word", "béchamel"),
        ("", " thicken."),
    ]
