import gzip
import lzma
import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.installations import Redis, new_database
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET, load_export, written


@pytest.fixture(params=["embedded", "postgresql and redis"])
def stack(request):
    if request.param == "embedded":
        yield {}
    else:
        with new_database() as database, Redis() as broker:
            yield {"DATABASE_URL": database, "CELERY_BROKER_URL": broker.url}


def test_from_the_first_link_to_a_wordnet_that_wn_loads(serving, sign_up, tmp_path, stack):
    with serving(**stack) as server:
        page = sign_up(server)
        card = page.locator(".card:visible")
        expect(card).to_contain_text("kitchen.txt, line")

        page.get_by_role("link", name="Genus").click()
        page.get_by_role("link", name="New project").click()
        page.get_by_label("Name").fill("My pantry")
        page.get_by_label("Wordnet files").set_input_files(
            written(tmp_path / "base.xml.xz", lzma.compress(KITCHEN_WORDNET.read_bytes()))
        )
        page.get_by_role("button", name="Create project").click()
        lines = KITCHEN_TEXT.read_bytes().splitlines(keepends=True)
        halves = [
            written(tmp_path / "a.txt", b"".join(lines[:16])),
            written(tmp_path / "b.txt.gz", gzip.compress(b"".join(lines[16:]))),
        ]
        page.get_by_label("Text files").set_input_files(halves)
        page.get_by_role("button", name="Upload and extract").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_role("link", name="Start reviewing")).to_be_visible()
        page.get_by_role("link", name="Start reviewing").click()
        # A card is visible before the script that listens for keys has loaded.
        page.wait_for_url(re.compile("/review/"))

        verdicts = {}
        for key in "aaraasaaraaa":
            pair = (card.locator("h2 .word").inner_text(), card.locator("h2 .other").inner_text())
            relation = card.locator("h2 .relation").inner_text()
            verdicts[*pair, relation] = key
            page.keyboard.press(key)
            expect(page.locator("#last")).to_contain_text(f"{pair[0]} {relation} {pair[1]}")
        page.keyboard.press("u")
        expect(page.locator("#last")).to_contain_text("Undone")
        expect(card.locator("h2 .word")).to_have_text(verdicts.popitem()[0][0])

        page.get_by_role("link", name="My pantry").click()
        expect(page.locator("#run-status")).to_contain_text(re.compile(r"with 1\d decisions"))
        page.get_by_text("More", exact=True).click()
        page.get_by_role("link", name="Learning").click()
        expect(page.get_by_role("img", name="Precision against recall")).to_be_visible()

        page.get_by_text("More", exact=True).click()
        page.get_by_role("link", name="Look up").click()
        page.get_by_label("Words to find").fill("oyster knife")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="oyster knife")).to_be_visible()
        page.get_by_role("link", name="knife", exact=True).first.click()
        page.wait_for_url(re.compile("/review/"))
        expect(card).to_contain_text("its head word is “knife”")
        page.keyboard.press("a")
        expect(page.locator("#last")).to_contain_text("Accepted: oyster knife")
        verdicts["oyster knife", "knife", "is a kind of"] = "a"

        page.get_by_role("link", name="Export", exact=True).click()
        page.get_by_role("button", name="Export Extension").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download Extension").click()
        download.value.save_as(tmp_path / "export.xml")
        assert len(server.process.children()) == 2
        assert server.interrupt() == []

    wordnet = load_export(tmp_path, tmp_path / "export.xml", KITCHEN_WORDNET)
    for (word, target, relation), key in verdicts.items():
        if relation == "means the same as":
            assert any(target in synset.lemmas() for synset in wordnet.synsets(word)) == (key == "a")
            continue
        upward = any(target in above.lemmas() for synset in wordnet.synsets(word) for above in synset.hypernyms())
        downward = any(word in below.lemmas() for synset in wordnet.synsets(target) for below in synset.hyponyms())
        assert upward == downward == (key == "a")


def test_without_a_worker_the_page_says_so_and_a_new_worker_takes_over(serving, sign_up, tmp_path):
    with serving("--no-workers") as server:
        page = sign_up(server)
        page.goto("/projects/demo/")
        page.get_by_label("Text files").set_input_files(
            written(tmp_path / "more.txt", "Herbs such as borage are mild.")
        )
        page.get_by_role("button", name="Upload and extract").click()
        expect(page.locator("#run-status")).to_contain_text("genus worker")
        worker = psutil.Popen([*server.command, "worker"], env=server.environment)
        try:
            expect(page.get_by_role("progressbar")).to_be_hidden()
        finally:
            worker.kill()
        page.goto("/projects/demo/review/?q=borage")
        expect(page.locator(".card:visible h2")).to_have_text("borage is a kind of herb")
