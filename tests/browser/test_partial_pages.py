"""What htmx does: parts of a page that load by themselves, and what is said when they can't."""

import re

import pytest
from playwright.sync_api import expect

from lexicon_app.taxonomy.tree import LEVEL_SIZE
from tests.browser.kitchen import DEMO, decide, review
from tests.support import lmf, written

ERROR_PAGE = "<html><head><title>Broken</title></head><body>A whole page about an error</body></html>"


def break_down(route):
    route.fulfill(status=500, content_type="text/html", body=ERROR_PAGE)


def test_a_level_is_fetched_once_and_then_only_shown_or_hidden(page):
    page.goto(f"{DEMO}taxonomy/")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    root = page.locator("#tree > ul > li").first
    twisty, child = root.locator("> .twisty"), root.locator("li").first
    twisty.click()
    expect(child).to_be_visible()
    twisty.click()
    expect(child).to_be_hidden()
    twisty.click()
    expect(child).to_be_visible()
    assert len([url for url in fetched if "synset=" in url]) == 1


def test_a_long_level_comes_in_parts_with_each_sibling_once(page, demo, tmp_path):
    breeds = {str(number): ([f"breed {number:03}"], ["dog"]) for number in range(LEVEL_SIZE + 20)}
    wordnet = written(tmp_path / "dogs.xml", lmf({"dog": (["dog"], []), **breeds}))
    demo.run("create_project", "dogs", "--language", "en", "--wordnet", wordnet)
    page.goto("/projects/dogs/taxonomy/?synset=tiny-110")
    siblings, more = page.get_by_label("Siblings of breed 110"), page.get_by_role("button", name="more…")
    siblings.click()
    expect(siblings).to_have_count(0)
    more.click()
    expect(more).to_have_count(0)
    names = page.locator("#tree li li > a").all_text_contents()
    assert sorted(name.strip() for name in names) == [words[0] for words, _ in breeds.values()]


def test_back_returns_to_the_whole_page_of_the_chosen_synset(page):
    page.goto(f"{DEMO}taxonomy/")
    name = page.locator("#tree a[hx-get]").first
    word = name.inner_text().strip()
    name.click()
    page.wait_for_url(re.compile("synset="))
    page.get_by_role("link", name="Dashboard").click()
    page.wait_for_url(re.compile("dashboard"))
    page.go_back()
    expect(page.locator("#entry h2")).to_contain_text(word)
    expect(page.locator("#tree [aria-current]")).to_contain_text(word)


def test_an_error_is_told_and_changes_neither_the_page_nor_its_address(page):
    page.goto(f"{DEMO}taxonomy/")
    address, title = page.url, page.title()
    page.route("**/*synset=*", break_down)
    page.locator("#tree a[hx-get]").first.click()
    expect(page.locator("#alerts")).to_contain_text("error 500")
    expect(page.locator("#entry")).to_contain_text("Choose a synset")
    assert (page.evaluate("location.href"), page.title()) == (address, title)


@pytest.mark.parametrize(
    ("fail", "cause"),
    [(break_down, "error 500"), (lambda route: route.abort(), "can’t be reached")],
    ids=["500", "off"],
)
def test_a_definition_that_was_not_saved_stays_and_can_be_sent_again(page, fail, cause):
    word = "tayberry" if fail is break_down else "loganberry"
    review(page, f"word={word}&target=fruit&q=nothing")
    decide(page, "a", f"Accepted: {word}")
    page.goto(f"{DEMO}definitions/?q={word}")
    page.route("**" + page.locator(".wording").get_attribute("hx-post"), fail, times=1)
    field = page.locator("[name=definition]")
    field.fill("a cross of two brambles")
    field.press("Enter")
    expect(page.locator("#alerts")).to_contain_text(re.compile(f"Not saved.*{cause}"))
    expect(field).to_have_value("a cross of two brambles")
    field.press("Enter")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()


def test_confirming_a_definition_moves_on_to_the_next(page):
    for word in ("boysenberry", "boysenberry hybrid"):
        review(page, f"word={word}&target=fruit&q=nothing")
        decide(page, "a", f"Accepted: {word}")
    page.goto(f"{DEMO}definitions/?q=boysenberry")
    fields = page.locator("[name=definition]")
    fields.first.fill("a dark bramble")
    fields.first.press("Enter")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    expect(fields.nth(1)).to_be_focused()


def test_a_pattern_is_tried_as_it_is_typed(page):
    page.goto(f"{DEMO}patterns/")
    page.get_by_label("Try a pattern").fill("HYPERNYM such as HYPONYM")
    expect(page.locator("#trial")).to_contain_text(re.compile(r"\d+ matches in"))


def test_progress_is_marked_out_of_date_only_while_the_server_is_away(serving, sign_up):
    with serving("--no-workers") as server:
        page = sign_up(server)
        page.goto(DEMO)
        page.get_by_role("button", name="Retrain now").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.context.set_offline(True)
        expect(page.locator("#alerts")).to_contain_text("can’t be reached. The progress shown here is out of date")
        page.context.set_offline(False)
        expect(page.locator("#alerts")).to_be_empty()
