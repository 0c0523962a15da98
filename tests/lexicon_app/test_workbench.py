"""What the browser tests don't reach: drafts, the concordance, branches and the dashboard's sums."""

import random
import re
from datetime import UTC, datetime, timedelta

import pytest

from extraction.analysis.language import get_language
from extraction.errors import InputError
from extraction.wordnet.additions import Description
from lexicon_app.corpora.services import add_corpora, read_corpus
from lexicon_app.dashboard import figures
from lexicon_app.review import concordance, deck, services
from lexicon_app.review.describing import describe
from lexicon_app.review.drafts import draft_definition
from lexicon_app.review.forms import ORDERS
from lexicon_app.review.labels import descriptions_of
from lexicon_app.review.sentences import SentenceReader, with_marks_swapped
from tests.lexicon_app.screens import text_of
from tests.support import genus, upload


@pytest.mark.parametrize(
    ("code", "sentence", "draft"),
    [
        ("en", "A [morel] is a hollow {mushroom} with a cap, and it is rare.", "a hollow mushroom with a cap"),
        ("en", "[Farro] (from Italian) is a kind of {wheat}; it is old.", "a kind of wheat"),
        ("en", "[Teff] is a small, brown, and sweet {grain}.", "a small, brown, and sweet grain"),
        ("en", "{Herbs} such as [dill] are a delight.", ""),
        ("en", "[Dill] and other {herbs} fade.", ""),
        ("nl", "Een [morielje] is een eetbare {paddenstoel}.", "een eetbare paddenstoel"),
        ("es", "La [colmenilla] es una {seta} comestible.", "una seta comestible"),
    ],
)
def test_a_definition_is_drafted_only_from_a_defining_sentence(code, sentence, draft):
    parts = re.split(r"(\[.*?\]|\{.*?\})", sentence)
    pieces = [({"[": "word", "{": "other"}.get(part[0], ""), part.strip("[]{}")) for part in parts if part]
    assert draft_definition(pieces, get_language(code)) == draft


def test_a_definition_is_not_overwritten_unseen_and_leaves_the_exports_with_its_synset(bare, decide, admin_user):
    decision, first = decide("accept", "farro", "wheat"), Description("an old wheat")
    describe(project=bare, synset=decision.word_synset, description=first, editor="one", replacing=Description())
    with pytest.raises(InputError, match="one has changed this meanwhile"):
        describe(project=bare, synset=decision.word_synset, description=Description("x"), replacing=Description())
    with pytest.raises(InputError, match="not a synset that this project has added"):
        describe(project=bare, synset="kitchen-wheat-n", description=first)
    assert descriptions_of(bare) == {decision.word_synset: first}
    services.undo(decision=decision, user=admin_user)
    assert descriptions_of(bare) == {}


@pytest.mark.parametrize(
    ("lemma", "uses", "others"),
    [
        ("wild berry", ["wild berry", "Wild Berries", "wild-berry"], ["wild", "berry"]),
        ("éclair", ["éclair", "Éclairs", "ÉCLAIR"], ["éclairage", "eclair"]),
        ("mouse", ["mouse", "mice"], ["dormouse", "mousetrap"]),
        ("cook's knife", ["cook’s knife", "cook's knives"], ["knife"]),
    ],
)
def test_the_concordance_pages_through_every_use_once(bare, lemma, uses, others):
    draw = random.Random(lemma)
    lines = [draw.choices([*uses, *others, "naïve", "שלום"], k=8) for _ in range(60)]
    add_corpora(
        project=bare, files=[upload("a.txt", "\n".join(", ".join(line) + "." for line in lines))], any_language=True
    )
    read_corpus(bare.corpora.get(), lambda _: None)
    found, start = [], (0, 0)
    while start:
        page, start = concordance.uses_of(bare, lemma, start=start)
        found += page
    assert len(found) > concordance.PAGE_LINES
    assert [use.word for use in found] == [word for line in lines for word in line if word in uses]
    shard = bare.corpora.get().shards.get()
    assert all(concordance.paragraph_at(bare, shard, *use.at[1:]).word == use.word for use in found)


def test_a_snippet_needs_no_shard(bare):
    snippet = ["states", "https://example.org/", [["word", "Dill"], ["", " is a "], ["other", "herb"]]]
    assert SentenceReader(bare).read([with_marks_swapped(snippet)], located=True) == [
        {"kind": "states", "source": snippet[1], "pieces": [("other", "Dill"), ("", " is a "), ("word", "herb")]}
    ]


def test_pace_leaves_out_breaks_and_imports_and_acceptance_leaves_out_skips():
    start = datetime(2026, 1, 1, tzinfo=UTC)
    made = [(0, "accept", 0.9), (1, "reject", 0.85), (2, "skip", 1.0), (60, "accept", 0.1), (61, "accept", None)]
    rows = [figures.Row("one", start + timedelta(minutes=m), verdict, p, ["head"]) for m, verdict, p in made]
    team, one, imported = figures.paces([*rows, figures.Row("", start, "accept", None, [])])
    assert (team.per_hour, one.minutes, imported.per_hour) == ((80, 60), 3, None)
    assert figures.by_score(rows) == [("80–100%", 1, 2), ("0–20%", 1, 1)]
    assert figures.by_method(rows) == [("Head words", 3, 4)]


def test_a_corrected_word_stays_closed_after_retraining_and_a_reversed_one_still_needs_a_parent(
    project, member, shelves
):
    screen = member("one")
    screen.answer(screen.card(ticket=screen.find("farro"), word="farro medio"), "accept")
    morel = screen.card(word="morel", target="mushroom")
    screen.answer(screen.card(ticket=morel, reverse=1), "accept")
    assert shelves("morel")["mushroom"] == "closed"
    assert "pending" in shelves("morel").values()
    assert list(screen.open(queue="attach")) == ["morel"]
    assert "Skipped: zorb" in text_of(screen.answer(screen.card(word="zorb"), "skip")["last"])
    assert not project.decisions.filter(key="zorb").exists()
    genus("retrain", "kitchen")
    assert set(shelves("farro").values()) == {"closed"}


def test_a_branch_deals_the_same_cards_whether_it_is_taken_for_large_or_small(project, member, monkeypatch):
    screen = member("one")
    scopes = [{"branch": f"kitchen-{name}-n", "order": order} for name in ("food", "herb") for order in ORDERS]
    as_small = [list(screen.open(**scope)) for scope in scopes]
    monkeypatch.setattr(deck, "LARGE_BRANCH", 0)
    monkeypatch.setattr(deck, "HEAD_DEPTHS", (5, 40))
    assert [list(screen.open(**scope)) for scope in scopes] == as_small
    assert "tarragon" in as_small[3]
    assert "pomelo" not in as_small[3]
