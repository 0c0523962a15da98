import pytest
from playwright.sync_api import expect

from tests.support import rows_of


@pytest.fixture(scope="module")
def server(serving):
    with serving() as server:
        yield server


@pytest.fixture(scope="module")
def page(server, sign_up):
    return sign_up(server)


def decisions(page):
    return rows_of(page.request.get("/projects/demo/export/decisions/").text())


def heading(page):
    return page.locator(".card:visible h2")


def test_keys_change_the_parent_the_relation_and_the_sense(page):
    page.goto("/projects/demo/review/?q=farro")
    for key, claim in [
        ("2", "a kind of grain"),
        ("p", "a kind of food"),
        ("y", "the same as food"),
        ("k", "a kind of food"),
    ]:
        page.keyboard.press(key)
        expect(heading(page)).to_contain_text(claim)
    page.keyboard.type("/pasta")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("farro is a kind of pasta")
    page.keyboard.press("a")
    expect(page.locator("#finished")).to_be_visible()

    page.goto("/projects/demo/review/?word=farro&relation=hypernym&target=wheat&target_synset=kitchen-wheat-n")
    page.keyboard.press("a")
    expect(page.locator(".card:visible")).to_contain_text("Which sense of farro?")
    page.keyboard.type("na")
    expect(page.locator("#last")).to_contain_text("Accepted: farro is a kind of wheat")
    first, second = [row for row in decisions(page) if row["hyponym"] == "farro"]
    assert (first["hypernym"], first["hyponym_synset"]) == ("pasta", second["hyponym_synset"])


def test_a_decision_that_does_not_reach_the_server_is_reported_and_sent_later(page):
    page.goto("/projects/demo/review/?q=tarragon")
    page.context.set_offline(True)
    page.keyboard.press("g")
    expect(page.locator("#unsent")).to_contain_text("The server can’t be reached. 1 answer is not saved yet")
    page.context.set_offline(False)
    expect(page.locator("#last")).to_contain_text("Rejected as too general: tarragon")


def test_the_order_can_be_changed(page):
    page.goto("/projects/demo/review/")
    best = heading(page).inner_text()
    page.get_by_label("Order").select_option("Most to learn from")
    expect(heading(page)).not_to_have_text(best)


def test_quick_keys_decide_exactly_the_cards_that_were_shown_while_retraining_goes_on(page):
    page.goto("/projects/demo/review/")
    before, shown = len(decisions(page)), []
    for number in range(60):
        shown.append(heading(page).locator("bdi").first.inner_text())
        page.keyboard.press("t" if number % 3 else "r")
    expect(page.locator(".card.answered")).to_have_count(0)
    expect(page.locator("#alerts")).to_be_empty()
    assert [row["hyponym"] for row in decisions(page)[before:]] == shown
