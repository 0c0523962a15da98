"""Driving the demo project's pages."""

from playwright.sync_api import expect

DEMO = "/projects/demo/"
PASSWORD = "correct-horse"


def heading(page):
    return page.locator(".card:visible h2")


def review(page, query=""):
    page.goto(f"{DEMO}review/?{query}")


def type_keys(page, keys):
    for number, text in enumerate(keys.split("\t")):
        if number:
            page.keyboard.press("Tab")
        page.keyboard.type(text)


def press(page, keys, claim):
    """Type, and wait for a card."""
    type_keys(page, keys)
    expect(heading(page)).to_have_text(claim)


def decide(page, keys, news):
    type_keys(page, keys)
    expect(page.locator("#last")).to_contain_text(news)


def history(page, query="", project=DEMO):
    """The standing decisions as [word, target, verdict], the latest first."""
    reader, rows = page.context.new_page(), []
    reader.goto(f"{project}decisions/?{query}")
    while True:
        rows += reader.locator("tbody tr:not(.undone)").evaluate_all(
            "rows => rows.map(row => [...row.querySelectorAll('.headword, strong')].map(each => each.textContent))"
        )
        if not (more := reader.get_by_role("link", name="Next →")).count():
            reader.close()
            return rows
        reader.goto(f"{project}decisions/{more.get_attribute('href')}")


def create_account(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
