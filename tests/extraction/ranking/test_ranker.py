"""The shipped model, on a made-up world whose words it can't have met. A fifth of them are hidden."""

import random
from dataclasses import replace

import numpy as np
import pytest

from extraction.analysis.language import get_language
from extraction.ranking.evaluation import is_worse, precision_recall
from extraction.ranking.pipeline import Material, rank, suggest
from tests.support import evidence_of, index_of, lmf, votes_in


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """Each class word has two senses, and the second is the one with children. Only siblings can tell."""
    draw = random.Random(0)
    names = iter(dict.fromkeys("".join(draw.choices("bdfgklmprtv", k=7)) + "o" for _ in range(9000)))
    classes = {next(names): [next(names) for _ in range(10)] for _ in range(200)}
    synsets, hidden, sentences = {"top": (["top"], [])}, {}, []
    for name, members in classes.items():
        synsets |= {f"{name}-1": ([name], ["top"]), f"{name}-2": ([name], ["top"])}
        synsets |= {member: ([member], [f"{name}-2"]) for member in members[2:]}
        hidden |= dict.fromkeys(members[:2], f"tiny-{name}-2")
        for member in members:
            first, second = draw.sample(members, 2)
            sentences.append(f"{member}/N ,/. {first}/N and/. {second}/N")
            sentences.append(f"{name if draw.random() < 0.95 else draw.choice(list(classes))}/N such/. as/. {member}/N")
    folder = tmp_path_factory.mktemp("world")
    index = index_of(folder, lmf(synsets))
    evidence = evidence_of(folder, " ;/. ;/. ;/. ;/. ;/. ;/. ".join(sentences), index)
    material = Material(evidence, index, get_language("en"), methods=["hearst", "learned", "conjunctions"])
    return material, rank(material), hidden


def test_the_model_picks_the_parent_and_its_sense(world):
    _, ranked, hidden = world
    best = ranked.candidates.filter(queue="words").unique("word", keep="first")
    right = [hidden[word] == synset for word, synset in best.select("word", "target_synset").rows()]
    assert sum(right) > 0.9 * len(hidden)


@pytest.mark.parametrize(("method", "vote"), [("learned", "learned"), ("corpus-vectors", "contexts")])
def test_a_method_that_learns_from_the_corpus_runs_alone(world, method, vote):
    assert votes_in(rank(replace(world[0], methods=[method])).candidates) - {"hyponyms"} == {vote}


def test_looking_a_word_up_gives_what_its_card_shows(world):
    material, ranked, _ = world
    top = ranked.candidates.row(0, named=True)
    again = suggest(material, [top["word"]]).candidates.row(0, named=True)
    assert (again["target_synset"], again["probability"]) == (
        top["target_synset"],
        pytest.approx(top["probability"], abs=1e-3),
    )


def test_precision_and_recall_down_a_short_list():
    curve, average = precision_recall(np.array([0.2, 0.9, 0.7, 0.4]), np.array([False, True, False, True]))
    assert curve == [(0.5, 1.0), (0.5, 0.5), (1.0, 0.667), (1.0, 0.5)]
    assert average == pytest.approx((1 + 2 / 3) / 2)


def test_a_model_is_worse_only_beyond_luck():
    accepted = np.arange(40) % 2 == 0
    good, poor = np.where(accepted, 0.8, 0.2), np.full(40, 0.5)
    assert is_worse(poor, good, accepted)
    assert not is_worse(good, poor, accepted)
    assert not is_worse(good, good, accepted)
    assert not is_worse(poor[:5], good[:5], accepted[:5])
