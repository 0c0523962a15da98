import numpy as np
import polars as pl
import pytest

from extraction.arrays import matrix
from extraction.ranking.model import Model, shipped
from extraction.ranking.ranker import Grade
from extraction.ranking.targets import Targets
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import Vocabulary
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET, evidence_of, index_of, lmf, written
from training import labels
from training.examples import play
from training.fitting import NOT_FEATURES, Recipe, fit, fit_model
from training.grading import Grader
from training.scenes import Kind, Scene
from training.sources import FIELDS, WHOLE, Sources, fields_of

TREE = {
    "food": (["food"], []),
    "cheese": (["cheese"], ["food"]),
    "blue": (["bleu"], ["cheese"]),
    "stilton": (["stilton"], ["blue"]),
    "brie": (["brie", "meaux"], ["cheese"]),
    **{f"other{n}": ([f"other{n}"], []) for n in range(40)},
}


@pytest.mark.parametrize(
    ("hidden", "word", "target", "grade"),
    [
        ({"stilton"}, "stilton", "blue", Grade.PARENT),
        ({"stilton"}, "stilton", "cheese", Grade.NEAR),
        ({"stilton"}, "stilton", "brie", Grade.FALSE),
        ({"stilton", "bleu"}, "stilton", "cheese", Grade.PARENT),
        ({"meaux"}, "meaux", "brie", Grade.SYNONYM),
        ({"meaux"}, "meaux", "cheese", Grade.NEAR),
    ],
)
def test_a_target_is_graded_by_what_is_left_of_the_wordnet(tmp_path, hidden, word, target, grade):
    index = index_of(tmp_path, lmf(TREE))
    vocabulary = Vocabulary(
        evidence_of(tmp_path, "Hello.", index).terms, Taxonomy(index, hidden=hidden), sorted(hidden)
    )
    grader = Grader(Taxonomy(index), Targets(vocabulary, np.zeros(len(vocabulary), bool)), vocabulary.words["key"])
    pair = (
        np.flatnonzero(vocabulary.among([word])),
        np.flatnonzero(vocabulary.taxonomy.synsets["id"] == f"tiny-{target}"),
    )
    assert grader.grades(*pair, grader.senses, matrix([], [], 1, grader.senses.shape)).tolist() == [grade]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("layers", [(), (8, 4)])
def test_a_fitted_network_gives_honest_chances_on_the_raw_features(classes, layers):
    random = np.random.default_rng(0)
    count = random.choice([100, 10_000], 4000)
    answer = (classes - 1) * (random.random(4000) < np.where(count > 100, 0.8, 0.1))
    answer[:3] = [0, 1, classes - 1]
    network = fit([pl.DataFrame({"count": count, "answer": answer})], Recipe(layers, (0.03,) * 4 + (0.003,), 0, 3, 32))
    assert network.probabilities(pl.DataFrame({"count": [100, 10_000]}))[:, -1] == pytest.approx([0.1, 0.8], abs=0.04)


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """Every kind of scene, on the demo. Two of its fields have labels."""
    folder = tmp_path_factory.mktemp("training")
    for field in (WHOLE, "start"):
        terms = {"tarragon": 2, "paring knife": 2, "telephone": 1, "narrow knife": 0, "shallow pan": 0}
        rows = {"terms": [f"{key}\t{term}" for key, term in terms.items()], "places": ["tarragon\t\tkitchen-herb-n"]}
        for name, header in (("terms", "term"), ("places", "same\tparents")):
            path = folder / f"en-{name}.tsv"
            before = path.read_text() if path.exists() else f"field\tkey\t{header}\n"
            written(path, before + "".join(f"{field}\t{row}\n" for row in rows[name]))
    sources = Sources({"en": KITCHEN_TEXT}, dict.fromkeys(["en", "princeton"], (KITCHEN_WORDNET,)), folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(labels, "FOLDER", folder)
        return [play(Scene("en", field, kind), sources) for field in (WHOLE, "start") for kind in Kind]


def test_scenes_give_examples_of_the_features_that_the_shipped_model_knows(examples):
    """A feature that is added or renamed counts for nothing until the model is rebuilt."""
    labelled, rehearsed = examples[:2]
    assert set(labelled.pairs.columns) - NOT_FEATURES <= set(shipped().first.features)
    assert set(labelled.terms.columns) - NOT_FEATURES == set(shipped().usage.features)
    assert set(labelled.described.columns) <= set(shipped().term.features)
    assert labelled.pairs.filter(answer=Grade.PARENT).height >= 1
    assert {Grade.FALSE, Grade.PARENT} <= set(rehearsed.pairs["answer"])


def test_a_model_is_fitted_saved_and_loaded_whole(examples, tmp_path):
    model = fit_model(examples)
    model.save(tmp_path / "model.npz")
    pairs = examples[0].pairs
    assert Model.load(tmp_path / "model.npz").first.probabilities(pairs) == pytest.approx(
        model.first.probabilities(pairs)
    )


@pytest.mark.parametrize("language", FIELDS)
def test_every_field_has_labels_and_every_label_a_field(language):
    assert set(labels.terms(language)["field"]) == set(labels.places(language)["field"]) == set(fields_of(language))
