"""The pages around the review screen."""

import re

from playwright.sync_api import expect

from tests.browser.kitchen import DEMO, decide, heading, history, review


def test_all_hyponyms_of_a_parent_are_accepted_and_undone_as_one_step(page):
    review(page, "word=pistachio&target=nut&q=nothing")
    page.keyboard.press("h")
    page.wait_for_url(re.compile("parents"))
    for word in ("pistachio", "pecan", "cashew"):
        page.get_by_role("checkbox", name=word, exact=True).check()
    page.keyboard.press("a")
    expect(page.get_by_role("status").first).to_contain_text("Accepted:")
    assert sorted(word for word, _, _ in history(page, "word=nut")) == ["cashew", "pecan", "pistachio"]
    page.keyboard.press("u")
    expect(page.locator("main")).to_contain_text("3 decisions were undone")
    expect(page.get_by_role("checkbox", name="pecan", exact=True)).to_be_visible()
    assert history(page, "word=nut") == []


def test_a_draft_counts_only_once_it_is_confirmed(page):
    review(page, "word=turmeric&target=spice&q=nothing")
    decide(page, "a", "Accepted: turmeric")
    page.goto(f"{DEMO}taxonomy/?q=turmeric")
    expect(page.locator("#found")).not_to_contain_text("yellow")
    page.goto(f"{DEMO}definitions/?q=turmeric")
    expect(page.get_by_label("Definition draft")).to_have_value("a yellow spice related to ginger")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    page.reload()
    expect(page.locator("main")).to_contain_text("No new synset matches")
    page.goto(f"{DEMO}taxonomy/?q=turmeric")
    page.locator("#found").get_by_role("link").click()
    expect(page.locator("#entry")).to_contain_text("a yellow spice related to ginger “Turmeric is a yellow spice")
    expect(page.locator("#tree [aria-current] ins")).to_have_text("+ turmeric")
    expect(page.locator(".graph a.added.chosen")).to_be_visible()


def test_the_tree_loads_as_it_opens_and_leads_into_review_of_a_branch(page):
    page.goto(f"{DEMO}taxonomy/")
    page.get_by_label("Search the wordnet").fill("frui")
    page.locator("#found").get_by_role("link", name="fruit", exact=True).click()
    tree = page.locator("#tree")
    expect(tree).not_to_contain_text("vegetable")
    tree.get_by_label("Siblings of fruit").click()
    expect(tree).to_contain_text("vegetable")
    expect(tree).not_to_contain_text("lemon")
    tree.get_by_label("Children of citrus fruit").click()
    expect(tree).to_contain_text("lemon")
    tree.get_by_role("link", name=re.compile("^citrus fruit")).click()
    expect(page.locator("#entry h2")).to_contain_text("citrus fruit")
    below = page.locator(".graph a").evaluate_all("boxes => boxes.map(box => box.ariaLabel)")
    below = below[below.index("citrus fruit") :]
    page.get_by_role("link", name="Review this branch").click()
    expect(heading(page)).to_be_visible()
    assert set(page.locator(".card h2 .other").all_text_contents()) <= {*below, "citrus"}


def test_the_dashboard_shows_the_work_and_leads_to_a_missing_word(page):
    review(page, "word=parsnip&target=root+vegetable&q=nothing")
    decide(page, "a", "Accepted: parsnip")
    page.get_by_role("link", name="Dashboard").click()
    for row in ("editor", "Defining sentences", "Uses of nouns"):
        expect(page.get_by_role("rowheader", name=row)).to_be_visible()
    expect(page.locator(".words")).not_to_contain_text("parsnip")
    word = page.locator(".words bdi").first.inner_text()
    page.locator(".words a").first.click()
    expect(heading(page).locator(".word")).to_have_text(word)
