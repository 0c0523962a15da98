"""axe-core on every page that the URLconf has, in light and dark."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.addresses import addresses
from tests.browser.kitchen import DEMO, decide, review

#: Pages that look different with a query.
VARIANTS = [
    "taxonomy/?synset=kitchen-herb-n&q=herb",
    "parents/?synset=kitchen-spice-n",
    "concordance/?q=herb",
    "paragraph/?shard=1&start=2&end=6",
    "review/?word=fruit&target=citrus+fruit",
]


def violations(page, where):
    page.evaluate(Axe().axe_script)
    found = []
    for scheme, only in [("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})]:
        page.emulate_media(color_scheme=scheme)
        results = page.evaluate("options => axe.run(options)", {"resultTypes": ["violations"], **only})
        assert results["passes"]
        found += [
            (where, scheme, violation["id"], violation["nodes"][0]["html"][:150])
            for violation in results["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    return found


def test_no_page_has_a_serious_violation(page, visit):
    review(page, "word=marjoram&target=herb&q=nothing")
    page.keyboard.type("fA comment.\n")
    decide(page, "a", "Accepted: marjoram")
    found, checked = [], set()
    visitor = visit()
    for name, path in [*addresses("demo").items(), *((each, DEMO + each) for each in VARIANTS)]:
        reader = visitor if name in ("login", "join", "reset_password") else page
        response = reader.request.get(path, max_redirects=0)
        # The rest are pieces of pages, files and forms' targets.
        if response.body().startswith(b"<!doctype html>") and (response.ok or name == "join"):
            reader.goto(path)
            found += violations(reader, name)
            checked.add(name)
    assert checked >= {"login", "review", "taxonomy", "dashboard", "team", "definitions", "decision", *VARIANTS}
    review(page, "word=risotto&target=dish")
    for key, content in [("v", ".choice"), ("b", "mark"), ("e", "input"), ("l", "input"), ("f", "select"), ("?", "dl")]:
        page.keyboard.press(key)
        expect(page.get_by_role("dialog").locator(content).first).to_be_visible()
        found += violations(page, f"the dialog of {key}")
        page.keyboard.press("Escape")
    assert found == []
