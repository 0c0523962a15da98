from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from extraction.analysis.language import get_language
from extraction.evidence.votes import Material
from extraction.ranking import pipeline, proposals, verdicts
from extraction.ranking.feedback import Block, correct
from extraction.ranking.job import Job
from extraction.ranking.pipeline import rank, suggest
from extraction.wordnet.additions import Addition, Rejection
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET, evidence_of, index_of, votes_in


def material_of(folder, text, *wordnets):
    index = index_of(folder, *wordnets)
    return Material(evidence_of(folder, text, index), index, get_language("en"), memo_folder=folder / "memo")


def ranked(material, **changes):
    return rank(replace(material, **changes)).candidates


def best(candidates, word):
    return candidates.filter(word=word).row(0, named=True)


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    return material_of(tmp_path_factory.mktemp("kitchen"), KITCHEN_TEXT.read_text(), KITCHEN_WORDNET)


@pytest.fixture(scope="module")
def untaught(kitchen):
    return ranked(kitchen)


@pytest.mark.parametrize(
    ("word", "queue", "relation", "target", "synset"),
    [
        ("tarragon", "words", "hypernym", "herb", "kitchen-herb-n"),
        ("paring knife", "words", "hypernym", "knife", "kitchen-knife-n"),
        ("morel", "words", "hypernym", "mushroom", ""),
        ("Parma", "names", "instance", "city", "kitchen-city-n"),
        ("peanut", "links", "hypernym", "legume", "kitchen-legume-n"),
    ],
)
def test_each_kind_of_candidate_comes_in_its_own_queue(untaught, word, queue, relation, target, synset):
    assert [best(untaught, word)[column] for column in ("queue", "relation", "target", "target_synset")] == [
        queue,
        relation,
        target,
        synset,
    ]


def test_what_the_wordnet_has_implies_or_contradicts_is_not_proposed(tmp_path):
    text = "They use herbs such as basil. They buy foods such as basil. "
    text += "Basil is a kind of fruit. A food is a kind of herb."
    assert ranked(material_of(tmp_path, text, KITCHEN_WORDNET)).select("word", "target").rows() == [("basil", "fruit")]


def test_a_term_comes_before_a_free_phrase_with_the_same_head(tmp_path):
    text = "We saw a large knife. An oyster knife is a knife. We bought another large knife and an oyster knife."
    candidates = ranked(material_of(tmp_path, text, KITCHEN_WORDNET))
    assert best(candidates, "oyster knife")["probability"] > 0.5
    assert candidates.filter(pl.col("probability") > 0.2, word="large knife").is_empty()


VOTES = {
    "hearst": {"hearst"},
    "definitions": {"definition"},
    "conjunctions": {"siblings"},
    "suffix": {"head", "suffix", "modifier", "ending", "beginning"},
    "glosses": {"mention"},
    "encoder": {"encoder", "gloss"},
}


@pytest.mark.parametrize("method", VOTES)
def test_each_method_runs_alone_and_is_the_only_reason_given(kitchen, method):
    """The methods that learn from the corpus need more text. test_ranker.py has enough."""
    assert votes_in(ranked(kitchen, methods=[method])) - {"variant"} == VOTES[method]


def test_a_word_waits_in_one_queue_whatever_its_relations(untaught):
    kinds = untaught.group_by("word").agg(pl.col("queue", "relation").n_unique())
    assert (kinds["queue"].max(), kinds["relation"].max()) == (1, 2)


def test_no_card_is_likelier_to_be_accepted_than_its_word_is_to_be_a_term(untaught):
    assert (untaught["probability"] <= untaught["term"]).all()
    assert untaught["term"].min() < 0.2 < 0.9 < untaught["probability"].max()


def test_a_new_word_that_occurs_twice_gets_a_card_however_little_is_known(tmp_path):
    text = "We waxed the tillerboard. Then we hung the tillerboard on a wall."
    assert best(ranked(material_of(tmp_path, text, KITCHEN_WORDNET)), "tillerboard")["probability"] < 0.4


@pytest.mark.parametrize("wordnets", [(), (KITCHEN_WORDNET,)], ids=["no wordnet", "kitchen"])
def test_an_abbreviation_is_proposed_as_a_word_for_its_long_form(tmp_path, wordnets):
    text = "Cooks use fats such as extra virgin oil (EVO). EVO is an oil. The EVO goes in last."
    candidates = ranked(material_of(tmp_path, text, *wordnets))
    short, long = best(candidates, "EVO"), best(candidates, "extra virgin oil")
    assert (short["relation"], short["target"], short["term"]) == ("synonym", long["word"], long["term"])


@pytest.mark.parametrize("text", ["Hello.", "Go away now!", "Bread."])
@pytest.mark.parametrize("wordnets", [(), (KITCHEN_WORDNET,)], ids=["no wordnet", "kitchen"])
def test_a_text_with_nothing_to_find_gives_no_candidates(tmp_path, text, wordnets):
    assert ranked(material_of(tmp_path, text, *wordnets)).is_empty()


def test_the_same_material_gives_the_same_ranking(kitchen, untaught):
    assert ranked(kitchen, memo_folder=None).equals(untaught)


def test_an_accepted_word_at_once_places_its_siblings(tmp_path):
    material = material_of(
        tmp_path, "We picked zorrel and blarn. The zorrel and the blarn were green.", KITCHEN_WORDNET
    )
    material = replace(material, methods=["conjunctions"])
    assert ranked(material).is_empty()
    after = ranked(material, additions=[Addition("zorrel", "new:000000000001", "hypernym", "herb", "kitchen-herb-n")])
    assert best(after, "blarn")["target"] == "herb"


@pytest.mark.parametrize(
    ("reason", "lowers_the_rest", "lowers_term"),
    [("wrong", True, False), ("too general", True, False), ("not a term", False, True), ("out of scope", True, False)],
)
def test_each_reason_teaches_its_own_thing(kitchen, untaught, reason, lowers_the_rest, lowers_term):
    sauces = untaught.filter(target="sauce", queue="words")["word"].to_list()
    rejections = [
        Rejection(word, "hypernym", "sauce", "kitchen-sauce-n", reason) for word in sauces if word != "fish sauce"
    ]
    before, after = (
        each.filter(word="fish sauce", target="sauce").row(0, named=True)
        for each in (untaught, ranked(kitchen, rejections=rejections))
    )
    assert after["score"] < 0.9 * before["score"]
    assert (after["probability"] / after["term"] < 0.95 * before["probability"] / before["term"]) == lowers_the_rest
    assert (after["term"] < before["term"] - 0.01) == lowers_term


def test_by_branch_keeps_a_target_s_likely_words_together(untaught):
    likely = untaught.unique("word", keep="first").filter(pl.col("probability") >= 0.5).sort("by_branch")["target"]
    assert likely.rle().len() == likely.n_unique() > 10


def test_the_card_with_most_to_teach_is_an_uncertain_one(untaught):
    assert untaught.sort("by_lesson")["probability"].head(5).is_between(0.2, 0.8).all()


def test_suggestions_need_no_corpus_and_name_only_the_words_asked_for(kitchen):
    suggested = suggest(kitchen, ["oyster knife", "tarragon"]).candidates
    assert set(suggested["word"]) == {"oyster knife", "tarragon"}
    assert (best(suggested, "oyster knife")["target"], best(suggested, "oyster knife")["frequency"]) == ("knife", 0)


def test_acceptances_do_not_make_a_word_that_no_text_has_look_real(kitchen, untaught):
    cards = untaught.filter(pl.col("target_synset") != "", queue="words", relation="hypernym")
    claims = cards.unique("word", keep="first", maintain_order=True).head(70)
    claims = claims.select("word", "relation", "target", "target_synset").rows()
    additions = [Addition(word, f"new:{n:012}", *claim) for n, (word, *claim) in enumerate(claims)]
    suggested = suggest(replace(kitchen, additions=additions), ["zzqx sauce", "barbecue sauce"]).candidates
    nonsense, real = (best(suggested, word)["probability"] for word in ("zzqx sauce", "barbecue sauce"))
    assert nonsense < 0.3
    assert real > 2 * nonsense


def test_a_run_without_the_encoder_says_so_and_goes_on(kitchen, tmp_path, monkeypatch):
    monkeypatch.setenv("GENUS_ENCODER", str(tmp_path))
    result = rank(kitchen)
    assert "ranked without it" in result.notices[0]
    assert best(result.candidates, "tarragon")["target"] == "herb"


def rejecting(candidates, reason):
    claims = candidates.unique("word", keep="first", maintain_order=True).select(
        "word", "relation", "target", "target_synset"
    )
    return [Rejection(*claim, reason) for claim in claims.rows()]


def test_decided_words_do_not_use_up_the_places_of_words_with_rivals(kitchen, untaught, monkeypatch):
    monkeypatch.setattr(proposals, "WORDS_WITH_RIVALS", 12)
    rejections = rejecting(untaught.filter(queue="words"), "wrong sense")[:30]
    found = ranked(kitchen, rejections=rejections).filter(~pl.col("word").is_in([each.word for each in rejections]))
    assert found.filter(queue="words")["word"].is_duplicated().any()


def test_of_very_many_decisions_the_latest_and_every_rare_kind_are_learned_from(kitchen, untaught, monkeypatch):
    monkeypatch.setattr(verdicts, "LESSONS_PER_OUTCOME", 10)
    monkeypatch.setattr(verdicts, "LATEST_LESSONS", 3)
    rare, *common = rejecting(untaught.filter(queue="words"), "not a term")[:41]
    material = replace(kitchen, rejections=[replace(rare, reason="out of scope"), *common])
    job = Job(material)
    learned = set(job.vocabulary.words["lemma"].filter(job.verdicts.lessons))
    assert len(learned) == 11
    assert {rare.word, *(each.word for each in common[-3:])} <= learned
    assert job.verdicts.share_learned("not a term") == 0.25
    assert len(ranked(material).filter(pl.col("outcome").is_not_null()).unique("word")) == 41


def test_sampling_one_answer_does_not_shift_the_chances():
    """Nine in ten are right, as the ranker said, but only a ninth of those are among the examples."""
    each = np.arange(2000)
    no, kind = each % 10 == 0, Block.one_hot(pl.Series(["one"] * 2000))
    found = correct(np.full(2000, 0.9), [kind], each % 10 == 1, no, each // 10 % 4, skew=np.log(1 / 9))
    assert found == pytest.approx(0.9, abs=0.01)


def test_a_quick_ranking_follows_what_was_decided_or_undone_since_the_baseline(kitchen, untaught):
    stays, undone, new = rejecting(untaught.filter(queue="words"), "wrong sense")[:3]
    full = rank(replace(kitchen, rejections=[stays, undone]))
    quick = pipeline.rerank(replace(kitchen, rejections=[stays, new]), full.baseline, []).candidates
    assert set(quick.filter(pl.col("outcome").is_not_null())["word"]) == {stays.word, new.word}
    assert best(quick, undone.word)["target"]
