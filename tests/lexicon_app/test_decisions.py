import random
import uuid
from collections import Counter
from contextlib import suppress

import pytest

from extraction.errors import InputError
from lexicon_app.review import branches, checks, services
from lexicon_app.review.models import Ranking
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.runs.services import remove_corpus
from tests.lexicon_app.made import propose
from tests.support import KITCHEN_WORDNET, exported, genus, load_export, written


def test_accepting_mints_a_synset_and_closes_the_rivals_until_it_is_undone(project, decide, shelves, admin_user):
    decision = decide("accept", "farro", "wheat")
    assert LivingWordnet(project).parents([decision.word_synset]) == ["kitchen-wheat-n"]
    genus("retrain", "kitchen")
    rivals = shelves("farro")
    assert (rivals.pop("wheat"), set(rivals.values())) == ("accepted", {"closed"})
    services.undo(decision=decision, user=admin_user)
    assert set(shelves("farro").values()) == {"pending"}
    assert LivingWordnet(project).senses("farro") == []
    assert project.decisions.get().undo.editor == "admin"


def test_a_second_parent_asks_which_sense(bare, decide):
    first = decide("accept", "farro", "wheat")
    with pytest.raises(checks.WhichSense):
        decide("accept", "farro", "pasta")
    assert decide("accept", "farro", "pasta", word_synset=first.word_synset).word_synset == first.word_synset
    decide("accept", "farro", "soup", word_synset=checks.NEW_SENSE)
    assert len(LivingWordnet(bare).senses("farro")) == 2


def test_a_new_hypernym_gets_one_synset_which_can_be_attached_later(bare, decide):
    morel, porcini = decide("accept", "morel", "mushroom"), decide("accept", "porcini", "mushroom")
    assert morel.target_synset == porcini.target_synset == decide("accept", "mushroom", "food").word_synset


@pytest.mark.parametrize(
    ("word", "target", "fields", "cause"),
    [
        ("food", "basil", {"word_synset": "kitchen-food-n"}, "cycle"),
        ("morel", "Morel", {}, "under itself"),
        ("basil", "herb", {"word_synset": "kitchen-basil-n"}, "already has"),
        ("Vomero", "Naples", {}, "an instance, not a class"),
        ("herb", "city", {"word_synset": "kitchen-herb-n", "relation": "instance"}, "has hyponyms"),
        ("basil", "food", {"word_synset": "kitchen-basil-n"}, "by way of “herb”"),
        ("basil", "herb", {"word_synset": "new"}, "already has"),
        ("basil", "city", {"word_synset": "kitchen-basil-n", "relation": "instance"}, "is a class"),
        ("morel", "food", {"target_synset": "gone-n"}, "not a noun synset"),
        ("basil", "spice", {"word_synset": "kitchen-tomato-n"}, "not a sense of"),
    ],
)
def test_an_unsound_relation_is_refused(bare, decide, word, target, fields, cause):
    with pytest.raises(InputError, match=cause):
        decide("accept", word, target, **fields)
    assert not bare.decisions.exists()


@pytest.mark.parametrize(("reason", "other_sense_barred"), [("wrong", True), ("wrong sense", False)])
def test_only_wrong_bars_the_two_lemmas_in_all_senses(project, decide, reason, other_sense_barred):
    def senses_offered():
        return {row["hypernym_synset"] for row in exported(project, "candidates")}

    one, other = "kitchen-dish-n", "kitchen-dish_2-n"
    propose(project, ("risotto", "hypernym", one, 0.6), ("risotto", "hypernym", other, 0.2))
    decide("reject", "risotto", "dish", target_synset=one, reason=reason)
    assert senses_offered() == (set() if other_sense_barred else {other})


def test_not_a_term_clears_all_of_a_word_s_cards(project, decide, shelves):
    decide("reject", "farro", "wheat", reason="not a term")
    assert set(shelves("farro").values()) == {"rejected", "closed"}


def test_a_repeated_submit_is_stored_once_and_a_contrary_one_is_refused(bare, decide):
    token = uuid.uuid4()
    assert decide("accept", "farro", "wheat", token=token) == decide("accept", "farro", "wheat", token=token)
    for fields in ({"token": token}, {}):
        with pytest.raises(checks.Contradiction):
            decide("reject", "farro", "wheat", **fields)
    assert bare.decisions.count() == 1


def test_new_text_and_runs_change_no_decision_and_bring_back_no_rejected_pair(project, decide, tmp_path):
    decide("accept", "tarragon", "herb")
    decide("reject", "pomelo", "citrus fruit")
    decide("reject", "morel", "mushroom")
    # The rejected target was a new word. Now it has a synset.
    decide("accept", "porcini", "mushroom")
    decisions = exported(project, "decisions")
    genus(
        "add_corpus",
        "kitchen",
        written(tmp_path / "more.txt", "Citrus fruits such as pomelos and bergamots are sour. A morel is a mushroom."),
    )
    for command in ("extract", "retrain"):
        genus(command, "kitchen")
        rows = exported(project, "candidates")
        pairs = {(row["hyponym"], row["hypernym"]) for row in rows if row["relation"] == "hypernym"}
        assert ("bergamot", "citrus fruit") in pairs
        assert not pairs & {("pomelo", "citrus fruit"), ("morel", "mushroom"), ("tarragon", "herb")}
    assert exported(project, "decisions") == decisions


def test_decisions_made_and_undone_while_a_ranking_is_written_hold_in_it(
    project, decide, shelves, admin_user, monkeypatch
):
    plant, taken_back = branches.plant, decide("accept", "lovage", "herb")

    def decide_meanwhile(ranking):
        plant(ranking)
        decide("reject", "tarragon", "herb")
        services.undo(decision=taken_back, user=admin_user)

    monkeypatch.setattr(branches, "plant", decide_meanwhile)
    genus("retrain", "kitchen")
    ranking = Ranking.objects.current(project)
    assert ranking.run.kind == "retrain"
    assert shelves("tarragon")["herb"] == "rejected"
    assert shelves("lovage")["herb"] == "pending"
    assert {shelf: count for shelf, count in ranking.counts.items() if count} == Counter(
        shelf for shelf, _ in set(ranking.candidates.values_list("shelf", "key"))
    )


def test_removing_the_corpus_keeps_the_decisions(project, decide):
    decide("accept", "tarragon", "herb")
    remove_corpus(corpus=project.corpora.get())
    assert exported(project, "candidates") == []
    assert not list(project.shard_folder.iterdir())
    assert [row["hyponym"] for row in exported(project, "decisions")] == ["tarragon"]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_decisions_and_undos_the_counts_add_up_and_the_export_has_no_cycle(
    project, decide, admin_user, tmp_path, seed
):
    draw, wordnet = random.Random(seed), LivingWordnet(project)
    words = ["morel", "mushroom", "porcini", "farro", "wheat", "grain", "oil", "food"]
    for _ in range(120):
        word, target = draw.sample(words, 2)
        standing = list(project.decisions.filter(undo=None))
        if standing and draw.random() < 0.25:
            services.undo(decision=draw.choice(standing), user=admin_user)
            continue
        with suppress(InputError):
            decide(
                draw.choice(["accept", "accept", "reject", "skip"]),
                word,
                target,
                word_synset=draw.choice(["", *wordnet.senses(word)]),
            )
    ranking = Ranking.objects.current(project)
    assert +Counter(ranking.counts) == Counter(
        shelf for shelf, _ in set(ranking.candidates.values_list("shelf", "key"))
    )
    loaded = load_export(tmp_path, exported(project, "lmf-extension"), KITCHEN_WORDNET)
    accepted = [row for row in exported(project, "decisions") if row["verdict"] == "accept"]
    assert len(accepted) > 5
    for row in accepted:
        assert any(
            row["hypernym"] in above.lemmas()
            for synset in loaded.synsets(row["hyponym"])
            for above in synset.hypernyms()
        )
    assert not any(synset in set(synset.closure("hypernym")) for word in words for synset in loaded.synsets(word))
