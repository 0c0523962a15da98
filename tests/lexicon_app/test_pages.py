import re

import pytest
from django.conf import settings
from django.urls import reverse

from lexicon_app.accounts.services import first_account_token
from lexicon_app.runs.services import remove_corpus
from tests.lexicon_app.made import propose
from tests.lexicon_app.screens import text_of
from tests.support import genus, upload, written


def card(client, word, target, synset):
    query = {"word": word, "relation": "hypernym", "target": target, "target_synset": synset}
    response = client.get("/projects/kitchen/review/card/", query)
    return text_of(response), re.search('data-ticket="([^"]+)"', response.content.decode())[1]


def test_the_defaults_are_safe():
    from lexicon_app import settings as shipped

    assert not shipped.DEBUG
    assert set(shipped.ALLOWED_HOSTS) == {"127.0.0.1", "localhost", "[::1]"}
    assert len(shipped.SECRET_KEY) > 50
    assert (settings.GENUS_HOME / "secret-key").stat().st_mode & 0o077 == 0


def test_only_the_printed_link_makes_the_first_account_and_only_once(client, db, django_user_model):
    link, password = (
        reverse("first_account", args=[first_account_token()]),
        {"password1": "correct-horse", "password2": "correct-horse"},
    )
    client.post(reverse("first_account", args=["guess"]), {"username": "guesser", **password})
    client.post(link, {"username": "first", **password})
    client.post(link, {"username": "second", **password})
    assert list(django_user_model.objects.values_list("username", "is_superuser")) == [("first", True)]


def test_a_card_has_the_pair_its_gloss_reasons_sentences_place_and_rivals(project, admin_client):
    text, _ = card(admin_client, "farro", "wheat", "kitchen-wheat-n")
    assert re.match(r"farro is a kind of wheat \d+%", text)
    for part in (
        "most flour is milled",
        "Why: defined as “wheat”",
        "kitchen.txt, line 13",
        "grain P wheat + farro",
        "Other proposals 2 ",
    ):
        assert part in text
    assert "No sentence says so" not in text
    assert "No sentence says so" in card(admin_client, "farro", "soup", "kitchen-soup-n")[0]


def test_a_card_can_be_decided_after_retraining_and_its_sentences_outlive_the_corpus(project, admin_client):
    _, ticket = card(admin_client, "farro", "wheat", "kitchen-wheat-n")
    genus("retrain", "kitchen")
    admin_client.post(
        "/projects/kitchen/review/decide/", {"ticket": ticket, "verdict": "reject", "reason": "too general"}
    )
    remove_corpus(corpus=project.corpora.get())
    text = text_of(admin_client.get("/projects/kitchen/decisions/"))
    assert re.search("Farro is a kind of wheat with .* Rejected : too general admin", text)


def test_a_stale_card_overwrites_nothing_and_asks_about_the_sense(project, admin_client, decide):
    same, rival = (
        card(admin_client, "farro", "wheat", "kitchen-wheat-n")[1],
        card(admin_client, "farro", "grain", "kitchen-grain-n")[1],
    )
    decide("accept", "farro", "wheat", editor="colleague")
    url = "/projects/kitchen/review/decide/"
    assert (
        "already accepted by colleague"
        in admin_client.post(url, {"ticket": same, "verdict": "reject"}).json()["problem"]
    )
    assert "Which sense of farro" in text_of(
        admin_client.post(url, {"ticket": rival, "verdict": "accept"}).json()["back"]
    )
    assert admin_client.post(url, {"ticket": same + "x", "verdict": "reject"}).status_code == 409
    assert project.decisions.count() == 1


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ({"q": "KNIFE", "sort": "word"}, "blunt knife"),
        ({"shelf": "synonyms", "sort": "-word"}, "potherb"),
        ({"q": "%_", "page": "x"}, None),
    ],
)
def test_the_table_searches_filters_and_sorts(project, admin_client, query, first):
    propose(
        project,
        ("yarrow", "hypernym", "herb", 0.9),
        ("paring knife", "hypernym", "knife", 0.8),
        ("blunt knife", "hypernym", "knife", 0.7),
        ("corn", "synonym", "grain", 0.6),
        ("potherb", "synonym", "herb", 0.5),
    )
    rows = admin_client.get("/projects/kitchen/candidates/", query).context["rows"]
    assert (rows[0][0].word if rows else None) == first


def test_users_text_stays_text(bare, admin_client, tmp_path):
    genus(
        "add_corpus",
        "kitchen",
        written(tmp_path / "<b>x.txt", "Herbs such as chervil are <script>alert(1)</script> mild."),
    )
    genus("extract", "kitchen")
    page = admin_client.get("/projects/kitchen/review/").content.decode()
    assert "&lt;script&gt;alert(1)" in page
    assert "&lt;b&gt;x.txt" in page


def test_a_bad_upload_is_named_and_a_good_one_without_a_worker_says_how_to_start_one(bare, admin_client):
    url = "/projects/kitchen/corpora/"
    refused = admin_client.post(
        url, {"files": [upload("good.txt", "Fine text."), upload("empty.txt", "")]}, follow=True
    )
    assert "empty.txt: the file is empty" in text_of(refused)
    assert not bare.corpora.exists()
    accepted = admin_client.post(url, {"files": [upload("good.txt", "Fine text.")]}, follow=True)
    assert re.search("No worker is running.* genus worker", text_of(accepted))
    cancelled = admin_client.post(reverse("cancel_run", args=["kitchen", bare.runs.get().pk]), follow=True)
    assert "Extraction was cancelled. Retry" in text_of(cancelled)
