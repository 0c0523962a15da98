"""Editors who share a queue: holds, second opinions and adjudication."""

import pytest

from lexicon_app.review import holds
from lexicon_app.review.labels import additions_of, rejections_of
from lexicon_app.review.overlap import alpha
from lexicon_app.teams.models import Role
from lexicon_app.teams.services import set_overlap
from tests.lexicon_app.screens import KITCHEN, cards_in, text_of
from tests.support import genus


def counted(project):
    return {(each.word, each.target) for each in [*additions_of(project), *rejections_of(project)]}


def test_no_two_editors_hold_a_card_until_it_is_abandoned(project, member, monkeypatch):
    one, two, viewer = member("one"), member("two"), member("viewer", Role.VIEWER)
    best, first, second = viewer.open(), one.open(), two.open()
    assert list(best) == list(first)
    assert len(second) == len(first)
    assert not first.keys() & second.keys()
    monkeypatch.setattr(holds, "HOLD_SECONDS", -1)
    one.get(f"{KITCHEN}review/deal/", {"held": list(first)})
    monkeypatch.undo()
    assert list(two.open()) == list(first)
    woken = one.get(f"{KITCHEN}review/deal/", {"held": list(first)}).json()
    assert woken["lost"] == sorted(first)


def test_a_second_opinion_is_blind_even_after_retraining_and_a_dispute_counts_only_once_settled(project, member):
    set_overlap(project=project, percent=100)
    one, two, owner = member("one"), member("two"), member("owner", Role.OWNER)
    dealt = one.read("review/", q="farro").partition("farro is a kind of")[2].partition("Nothing more")[0]
    one.answer(one.card(ticket=one.open(q="farro")["farro"], target="pasta"), "accept", comment="Surely pasta.")
    for word in ("tarragon", "saffron", "pomelo"):
        one.decide(word, "accept")
    genus("retrain", "kitchen")
    assert not one.open(queue="second")
    for path, query in [("decisions/", {}), ("definitions/", {}), ("candidates/", {"shelf": "accepted"})]:
        assert "tarragon" in one.read(path, **query)
        assert "tarragon" not in two.read(path, **query)
    assert "farro" not in two.read("taxonomy/", synset="kitchen-pasta-n")
    blind = two.read("review/", q="farro")
    assert dealt.partition("Place in")[0] in blind
    assert "Surely" not in blind

    for word, verdict in [("farro", "accept"), ("tarragon", "accept"), ("saffron", "reject"), ("pomelo", "reject")]:
        assert "problem" not in two.decide(word, verdict)
    assert counted(project) == {("tarragon", "herb")}
    assert "the same with 1 of 4 cards" in owner.read("dashboard/")

    def rule(screen, word, ruling):
        return screen.send(f"disagreements/{project.looks.get(key=word).pk}/", ruling=ruling)

    assert "must settle it" in rule(two, "saffron", "second")
    for word, ruling in [("farro", "second"), ("saffron", "first"), ("pomelo", "neither")]:
        rule(owner, word, ruling)
    # The text states both parents of farro, and either may be on its card.
    either = [{("tarragon", "herb"), ("farro", parent), ("saffron", "spice")} for parent in ("wheat", "grain")]
    assert counted(project) in either
    assert "pomelo" in owner.open(q="pomelo")
    assert "settled or changed that meanwhile" in rule(owner, "saffron", "second")
    rule(owner, "saffron", "reopen")
    assert ("saffron", "spice") not in counted(project)


def test_undoing_either_opinion_loses_nothing(project, member):
    set_overlap(project=project, percent=100)
    one, two = member("one"), member("two")
    one.decide("tarragon", "accept")
    ticket = two.open(q="tarragon")["tarragon"]
    for _ in range(2):
        two.answer(ticket, "reject")
    assert (project.decisions.count(), counted(project)) == (2, set())
    back = two.post(f"{KITCHEN}review/undo/").json()["back"]
    assert "already accepted" not in text_of(back)
    assert counted(project) == {("tarragon", "herb")}
    # With the first decision gone, the answer to the card that is still in hand is a decision of its own.
    one.post(f"{KITCHEN}review/undo/")
    two.answer(cards_in(back)["tarragon"], "reject")
    assert [each.word for each in rejections_of(project)] == ["tarragon"]


def test_alpha():
    # Of ten units, six are 0-0, one is 1-1 and three differ: 1 - 19 * 6 / (2 * 15 * 5).
    assert alpha([("0", "0")] * 6 + [("1", "1")] + [("0", "1")] * 3) == pytest.approx(0.24)
    assert alpha([("a", "a"), ("b", "b")]) == 1
    assert alpha([("a", "a")]) is alpha([]) is None
