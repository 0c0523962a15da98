import numpy as np
import polars as pl
import pytest
import spacy
from spacy.tokens import Doc

from extraction.analysis.language import get_language
from extraction.analysis.paths import path_between
from extraction.evidence.gathering import Shards
from extraction.evidence.options import Options
from extraction.evidence.pair_patterns import collect, lexical_infixes
from extraction.evidence.patterns import measure
from extraction.evidence.regression import lessons
from extraction.ranking.validation import distances
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import Vocabulary
from tests.support import evidence_of, index_of, lmf

TREE = {
    "thing": (["thing"], []),
    "animal": (["animal"], ["thing"]),
    "tool": (["tool"], ["thing"]),
    "bird": (["bird"], ["animal"]),
    "crane1": (["crane"], ["bird"]),
    "crane2": (["crane"], ["tool"]),
    "owl": (["owl"], ["bird"]),
}


def patterns_in(folder, text, **options):
    evidence = evidence_of(folder, text)
    shards = Shards({1: folder / "analysis"}, evidence.spellings, get_language("en"))
    vocabulary = Vocabulary(evidence.terms, Taxonomy(index_of(folder)))
    return set(collect(shards, lexical_infixes, vocabulary, Options(**options)).patterns["text"])


def test_a_pair_has_four_forms_with_number_and_six_variants(tmp_path):
    text = "large/A cities/S in/. northern/A towns/S grow/."
    assert patterns_in(tmp_path, text, least_pairs=1, least_patterns=1) == {
        *("N1-pl in N2-pl", "large N1-pl in N2-pl", "large N1-pl in N2-pl grow", "N1-pl in N2-pl grow"),
        *(
            "N1 in N2",
            "large N1 in N2",
            "N1 in northern N2",
            "large N1 in northern N2",
            "N1=city in N2",
            "N1 in N2=town",
        ),
    }


def test_patterns_need_enough_pairs_and_pairs_enough_patterns(tmp_path):
    text = "So/. cats/S like/. milk/N ./. Now/. dogs/S like/. meat/N !/. Then/. owls/S hate/. rain/N"
    assert patterns_in(tmp_path, text, least_pairs=2, least_patterns=2) == {"N1 like N2", "N1-pl like N2-sg"}
    assert patterns_in(tmp_path, text, least_pairs=2, least_patterns=3) == set()


@pytest.mark.parametrize(
    ("words", "heads", "labels", "path"),
    [
        ("cities in England", [0, 0, 1], "ROOT prep pobj", (">prep in >pobj", 1)),
        ("basil is a herb", [1, 1, 3, 1], "nsubj ROOT det attr", ("<nsubj is >attr", 1)),
        ("tijm is een kruid", [3, 3, 3, 3], "nsubj cop det ROOT", ("<nsubj ^is", 0)),
        ("kruiden zoals tijm", [0, 2, 0], "ROOT case nmod", (">nmod+zoals", 0)),
        ("a b c d e", [0, 0, 1, 2, 3], "ROOT x x x x", (">x b >x c >x d >x", 3)),
        ("a b c d e f", [0, 0, 1, 2, 3, 4], "ROOT x x x x x", None),
    ],
)
def test_a_path_has_at_most_three_nodes_between_its_nouns(words, heads, labels, path):
    doc = Doc(spacy.blank("xx").vocab, words.split(), heads=heads, deps=labels.split(), lemmas=words.split())
    assert path_between(*([token, *token.ancestors] for token in (doc[0], doc[-1]))) == path


@pytest.fixture
def birds(tmp_path):
    index = index_of(tmp_path, lmf(TREE))
    return Vocabulary(
        evidence_of(tmp_path, "crane/N ;/. owl/N ;/. bird/N ;/. tool/N ;/. auk/N", index).terms, Taxonomy(index)
    )


def numbers(vocabulary, words):
    return np.array([vocabulary.words["key"].index_of(word) for word in words.split()])


@pytest.mark.parametrize(
    ("senses", "labelled"),
    [("all", [1, 1, 1, 1, 1, 0]), ("first", [1, 0, 1, 1, 1, 0]), ("monosemous", [0, 0, 0, 1, 1, 0])],
)
def test_training_on_all_senses_first_senses_or_monosemous_words(birds, senses, labelled):
    word, other = numbers(birds, "crane crane crane owl owl auk"), numbers(birds, "bird tool owl bird tool bird")
    taught = lessons(birds, word, other, senses)
    assert (taught.related.tolist(), taught.labelled.tolist()) == ([1, 1, 0, 1, 0, 0], labelled)


def test_distance_is_the_fewest_steps_up_from_any_sense(birds):
    word, other = numbers(birds, "owl owl crane owl bird"), numbers(birds, "bird thing thing tool owl")
    assert distances(word, other, birds).tolist() == [1, 3, 2, 0, 0]


def test_a_pattern_s_precision_is_over_known_pairs_and_its_recall_over_known_words(birds):
    word, other = numbers(birds, "owl owl owl auk"), numbers(birds, "bird bird tool bird")
    row = measure(pl.DataFrame({"pattern": "p", "word": word, "other": other}), birds).row(0, named=True)
    assert (row["count"], row["known_pairs"], row["precision"], row["recall"]) == (4, 2, 1 / 2, 1 / 4)


def test_a_hidden_word_takes_its_synset_s_gloss_and_place_with_it(tmp_path):
    taxonomy = Taxonomy(index_of(tmp_path, lmf(TREE)), hidden={"owl", "bird"})
    emptied = taxonomy.synsets.with_columns(parents=taxonomy.parents.sum(axis=1)).filter(lemma="", gloss="")
    assert dict(emptied.select("id", "parents").rows()) == {"tiny-bird": 1, "tiny-owl": 0}
