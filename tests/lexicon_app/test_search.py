"""The searching methods, against each real kind of source."""

from contextlib import closing

import pytest
from django.core.management import CommandError

from extraction.search.client import Client
from extraction.search.services import MediaWiki
from lexicon_app.review.models import Ranking
from tests import search_servers
from tests.support import exported, genus, written

PAGES = [
    "Cooks like herbs such as lovage in soup.",
    "We grow lovage and basil by the door.",
    *(f"Here the {a} is a {b} that keeps." for a, b in [("leek", "vegetable"), ("plum", "fruit"), ("medlar", "fruit")]),
    *(f"Note {number} is on marrows." for number in range(55)),
]
SEEDS = ["--seed=leek,vegetable", "--seed=plum,fruit"]


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    with search_servers.mediawiki(tmp_path_factory.mktemp("wiki"), PAGES) as url:
        yield url


@pytest.fixture(scope="module")
def searx(tmp_path_factory, wiki):
    with search_servers.searx(tmp_path_factory.mktemp("searx"), wiki) as url:
        yield url


@pytest.mark.parametrize(
    ("kind", "source"), [(None, "pages.txt, line "), ("mediawiki", "http://127.0.0.1"), ("searxng", "http:///Page")]
)
def test_both_methods_find_words_and_cite_their_source(bare, request, tmp_path, kind, source):
    if kind:
        genus(
            "add_source",
            "outside",
            kind,
            request.getfixturevalue("wiki" if kind == "mediawiki" else "searx"),
            "--pause=0",
        )
    else:
        genus("add_corpus", "kitchen", written(tmp_path / "pages.txt", "\n".join(PAGES)))
    genus(
        "extract",
        "kitchen",
        "--method=web",
        "--method=bootstrap",
        "--word=lovage",
        *SEEDS,
        *["--source=outside"] * bool(kind),
    )
    best = {row["hyponym"]: row for row in reversed(exported(bare, "candidates"))}
    assert (best["lovage"]["hypernym"], best["lovage"]["sentence"]) == ("herb", PAGES[0])
    assert (best["medlar"]["hypernym"], best["medlar"]["sentence"]) == ("fruit", PAGES[4])
    assert best["medlar"]["source"].startswith(source)
    reasons = Ranking.objects.current(bare).candidates.filter(word="lovage").first().reasons
    assert {"vote": "web list", "direct": False, "words": ["basil"]} in reasons


def test_mediawiki_is_paged_through_and_an_empty_reply_is_no_error(wiki, tmp_path):
    with closing(Client("wiki", wiki, tmp_path, budget=9, pause=0)) as client:
        assert len({snippet.source for snippet in MediaWiki(client).search(["on marrows"], 500)}) == 55
        assert (MediaWiki(client).search(["no such text"], 500), client.sent) == ([], 3)


def test_a_run_stops_at_its_budget_and_the_next_goes_on_from_there(bare, wiki):
    genus("add_source", "wiki", "mediawiki", wiki, "--pause=0")
    command = ["extract", "kitchen", "--method=web", "--word=lovage", "--source=wiki", "--budget=4"]
    assert "budget of 4 requests" in genus(*command)
    assert "budget" not in genus(*command)


def test_only_an_administrator_adds_a_source(bare, client, admin_client, django_user_model):
    fields = {"name": "wiki", "kind": "mediawiki", "url": "http://127.0.0.1:1/api.php", "pause": 1}
    client.force_login(django_user_model.objects.create(username="editor"))
    assert client.post("/sources/", fields).status_code == 403
    with pytest.raises(CommandError, match="Select a valid choice"):
        genus("extract", "kitchen", "--method=web", "--source=wiki")
    assert "Give an http or https address" in admin_client.post("/sources/", fields | {"url": "file:///notes"}).text
    assert "127.0.0.1:1/api.php" in admin_client.post("/sources/", fields, follow=True).text


def test_a_language_with_no_pipeline_and_no_wordnet_works_from_seed_pairs(transactional_db, tmp_path):
    # Model-written Indonesian.
    pairs = [("kucing", "hewan"), ("mawar", "bunga"), ("kuda nil", "hewan"), ("melati", "bunga"), ("Bandung", "kota")]
    text = "\n".join(f"Kita tahu bahwa {word} adalah sejenis {other} yang terkenal." for word, other in pairs)
    genus("create_project", "id", "--language", "id")
    genus("add_corpus", "id", written(tmp_path / "teks.txt", text))
    with pytest.raises(CommandError, match="needs seed pairs"):
        genus("extract", "id")
    with pytest.raises(CommandError, match="'learned' needs a spaCy pipeline for Indonesian"):
        genus("extract", "id", "--method=learned")
    seeds = written(tmp_path / "seeds.csv", "My seeds\n\nHypernym;Hyponym\nhewan;kucing\nbunga;mawar\n")
    genus("extract", "id", f"--seeds={seeds}", "--concept=hewan", "--concept=kota")
    found = Ranking.objects.get(standing="current").candidates.values_list("word", "relation", "target")
    assert set(found) == {
        ("kucing", "hypernym", "hewan"),
        ("kuda nil", "hypernym", "hewan"),
        ("Bandung", "instance", "kota"),
    }
