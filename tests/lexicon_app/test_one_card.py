"""A word has one card and a proposal one percentage, wherever they are shown."""

import re

import pytest

from lexicon_app.review.models import Ranking
from tests.lexicon_app.api.conftest import Script
from tests.lexicon_app.made import propose
from tests.lexicon_app.screens import KITCHEN, cards_in, text_of
from tests.support import exported

HERB = "kitchen-herb-n"


@pytest.fixture
def screen(project, member):
    propose(
        project,
        ("potherb", "synonym", "herb", 0.61),
        ("potherb", "hypernym", "herb", 0.27),
        ("potherb", "hypernym", "spice", 0.08),
        ("lovage", "hypernym", "herb", 0.55),
        ("lovage", "synonym", "basil", 0.13),
    )
    return member("editor")


def test_a_word_waits_in_one_queue_with_its_other_relations_as_rivals(project, screen):
    assert (list(screen.open(queue="synonyms")), list(screen.open(queue="words"))) == (["potherb"], ["lovage"])
    assert Ranking.objects.current(project).counts == {"words": 1, "synonyms": 1}
    assert re.search("2 kind of herb 27% .* 3 kind of spice 8%", screen.read("review/", queue="synonyms"))
    assert "2 same as basil 13%" in screen.read("review/", queue="words")


@pytest.mark.parametrize("reason", ["wrong", "wrong sense"])
def test_a_rejected_word_comes_back_once_with_its_next_best(project, screen, reason):
    dealt = screen.answer(screen.open(queue="synonyms")["potherb"], "reject", reason=reason, queue="synonyms")
    assert dealt["cards"].count("<article") == 1
    assert "potherb is a kind of herb 27%" in text_of(dealt["cards"])
    assert list(screen.open(queue="words")) == ["lovage"]
    screen.answer(cards_in(dealt["cards"])["potherb"], "accept")
    assert screen.open(queue="synonyms") == {}
    assert Ranking.objects.current(project).counts["synonyms"] == 0


def test_by_parent_lists_and_counts_a_word_once(project, screen):
    def waiting():
        return Ranking.objects.current(project).branches.get(synset=HERB).pending

    page = screen.get(f"{KITCHEN}parents/", {"synset": HERB}).text
    assert re.findall('class="headword">([^<]+)', page) == ["potherb", "lovage"]
    assert waiting() == 2
    screen.answer(screen.open(queue="synonyms")["potherb"], "reject")
    assert waiting() == 2
    screen.answer(screen.open(queue="synonyms")["potherb"], "accept")
    assert waiting() == 1


def test_every_view_of_a_proposal_has_the_same_figure(project, screen):
    assert "lovage is a kind of herb 55%" in screen.read("review/", queue="words")
    assert "lovage 55%" in screen.read("parents/", synset=HERB)
    assert re.search(r"lovage is a kind of herb .*? 55%", screen.read("candidates/", shelf="words"))
    listed = Script(screen.user).rows("candidates/", shelf="words")
    assert [(row["relation"], row["probability"]) for row in listed] == [("hypernym", 0.55), ("synonym", 0.13)]
    assert [row["probability"] for row in exported(project, "candidates") if row["hyponym"] == "lovage"] == [
        "0.55",
        "0.13",
    ]
    screen.decide("lovage", "accept")
    assert project.decisions.get().probability == 0.55
