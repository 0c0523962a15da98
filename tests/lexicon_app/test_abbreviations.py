import html
import re

import pytest
import rdflib

from lexicon_app.projects.models import Project
from lexicon_app.review.abbreviations import abbreviates
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.teams.services import set_overlap
from tests.lexicon_app.api.conftest import Script
from tests.lexicon_app.made import propose
from tests.lexicon_app.screens import KITCHEN, cards_in, text_of
from tests.support import KITCHEN_WORDNET, exported, genus, load_export, written

LONG, SHORT, KNIFE = "hollow-ground oyster knife", "HGOK", "kitchen-knife-n"


@pytest.fixture
def screen(project, member):
    propose(
        project,
        (LONG, "hypernym", "knife", 0.8),
        (LONG, "synonym", "utensil", 0.1),
        (SHORT, "synonym", LONG, 0.9),
        (SHORT, "hypernym", "utensil", 0.05),
    )
    return member("editor")


def short_card(screen):
    return screen.open(queue="synonyms")["hgok"]


def new_synsets(project):
    """As (words, parents)."""
    wordnet = LivingWordnet(project)
    synsets = wordnet.synsets(list(project.new_synsets.values_list("synset", flat=True))).values()
    return [(synset.words, wordnet.parents([synset.id])) for synset in synsets]


@pytest.mark.parametrize(
    ("short", "long", "expected"),
    [
        ("HAWT", "horizontal-axis wind turbine", True),
        ("kWh", "kilowatt hour", True),
        ("U.H.T.", "ultra-high temperature", True),
        ("AG", "ácido graso", True),
        ("5-HT", "5-hydroxytryptamine", True),
        ("oyster", "oyster shucking knife", False),
        ("shucker", "oyster shucking knife", False),
        ("windmill", "wind mill", False),
        ("747", "jumbo jet", False),
    ],
)
def test_an_abbreviation_is_told_from_another_synonym(short, long, expected):
    assert abbreviates(short, long) == expected


@pytest.mark.parametrize("first", [LONG, SHORT])
def test_either_card_first_gives_one_synset_in_the_exports(project, screen, tmp_path, first):
    if first == LONG:
        assert f"It is abbreviated {SHORT}" in screen.read("review/")
        assert f"“{SHORT}” came with it" in screen.decide(LONG, "accept")["last"]
    else:
        next_card = screen.answer(short_card(screen), "accept")["back"]
        assert f"It is abbreviated {SHORT}" in text_of(next_card)
        screen.answer(cards_in(next_card)[LONG], "accept")
    assert new_synsets(project) == [((LONG, SHORT), [KNIFE])]
    assert exported(project, "candidates") == []
    (synset,) = load_export(tmp_path, exported(project, "lmf-extension"), KITCHEN_WORDNET).synsets(SHORT)
    assert (sorted(synset.lemmas()), [above.id for above in synset.hypernyms()]) == ([SHORT, LONG], [KNIFE])
    concepts = rdflib.Graph().parse(exported(project, "skos"), format="turtle")
    concept = concepts.value(predicate=rdflib.SKOS.prefLabel, object=rdflib.Literal(LONG, lang="en"))
    assert str(concepts.value(concept, rdflib.SKOS.altLabel)) == SHORT
    exported(project, "decisions")
    genus("create_project", "copy", "--language", "en", "--wordnet", KITCHEN_WORDNET)
    genus("import_decisions", "copy", written(tmp_path / "file", (project.folder / "exported").read_bytes()))
    assert new_synsets(Project.objects.get(slug="copy")) == new_synsets(project)


def test_cards_that_were_dealt_together_give_one_synset(project, screen):
    long_card = screen.open(queue="words")[LONG]
    screen.answer(short_card(screen), "accept")
    assert "problem" not in screen.answer(long_card, "accept")
    assert (new_synsets(project), project.decisions.count()) == ([((LONG, SHORT), [KNIFE])], 2)


def test_one_undo_takes_back_both_and_returns_the_card(project, screen):
    screen.decide(LONG, "accept")
    undone = screen.post(f"{KITCHEN}review/undo/").json()
    assert f"Undone: {LONG} is a kind of knife" == text_of(undone["last"])
    assert (new_synsets(project), len(exported(project, "candidates"))) == ([], 4)
    screen.answer(cards_in(undone["back"])[LONG], "accept")
    assert new_synsets(project) == [((LONG, SHORT), [KNIFE])]


def test_undoing_the_parent_leaves_the_two_together_for_the_next(project, screen):
    screen.answer(short_card(screen), "accept")
    screen.decide(LONG, "accept")
    card = cards_in(screen.post(f"{KITCHEN}review/undo/").json()["back"])[LONG]
    assert new_synsets(project) == [((LONG, SHORT), [])]
    screen.answer(screen.card(ticket=card, target="utensil", target_synset="kitchen-utensil-n"), "accept")
    assert new_synsets(project) == [((LONG, SHORT), ["kitchen-utensil-n"])]


@pytest.mark.parametrize(("verdict", "reason"), [("reject", "wrong"), ("reject", "not a term"), ("skip", "")])
def test_an_abbreviation_that_an_editor_turned_down_meanwhile_stays_out(project, screen, verdict, reason):
    long_card = screen.open(queue="words")[LONG]
    screen.answer(short_card(screen), verdict, reason=reason)
    assert "It is abbreviated" not in screen.read("review/", queue="words")
    screen.answer(long_card, "accept")
    assert new_synsets(project) == [((LONG,), [KNIFE])]


def test_it_follows_a_card_that_was_changed(project, screen):
    card = screen.card(ticket=screen.open(queue="words")[LONG], word="hollow ground knife")
    screen.answer(card, "accept")
    assert new_synsets(project) == [(("hollow ground knife", SHORT), [KNIFE])]


def test_it_joins_the_synset_that_its_long_form_joins(project, screen):
    screen.answer(screen.card(ticket=screen.open(queue="words")[LONG], relation="synonym"), "accept")
    assert LivingWordnet(project).senses(SHORT) == [KNIFE]


def test_two_words_that_have_a_synset_are_not_split_by_a_synonym(project, screen):
    card = cards_in(screen.answer(short_card(screen), "accept")["back"])[LONG]
    refused = screen.answer(screen.card(ticket=card, relation="synonym"), "accept")
    assert f"has a new synset with “{SHORT}”" in refused["problem"]
    assert new_synsets(project) == [((LONG, SHORT), [])]


def test_by_parent_accepts_and_undoes_both(project, screen):
    page = screen.get(f"{KITCHEN}parents/", {"synset": KNIFE}).text
    assert f"{LONG} , {SHORT}" in text_of(page)
    ticket = html.unescape(re.search('name="ticket" value="([^"]+)"', page)[1])
    assert "Undo that step" in screen.send("parents/decide/", ticket=ticket, verdict="accept", synset=KNIFE)
    assert new_synsets(project) == [((LONG, SHORT), [KNIFE])]


def test_the_api_names_it_and_accepts_it_once(project, screen):
    script = Script(screen.user)
    assert script.rows("candidates/", word=LONG)[0]["abbreviations"] == ["hgok"]
    script.decide("accept", LONG, "knife", request_id="1")
    script.decide("accept", LONG, "knife", 200, request_id="1")
    assert script.decide("accept", SHORT, LONG, 200, relation="synonym")["outcome"] == "unchanged"
    assert (new_synsets(project), project.decisions.count()) == ([((LONG, SHORT), [KNIFE])], 2)


def test_each_of_the_two_gets_its_second_opinion(project, screen, member):
    colleague = member("colleague")
    set_overlap(project=project, percent=100)
    screen.decide(LONG, "accept")
    screen.open(q="nothing")
    for ticket in colleague.open(queue="second").values():
        colleague.answer(ticket, "accept")
    assert list(project.looks.values_list("state", flat=True)) == ["agreed", "agreed"]
    assert new_synsets(project) == [((LONG, SHORT), [KNIFE])]
