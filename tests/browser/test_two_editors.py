from playwright.sync_api import expect

from tests.browser.kitchen import DEMO, decide, heading, history, review


def hand(page):
    return set(page.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.word)"))


def test_two_editors_get_different_cards_and_a_stale_one_overwrites_nothing(page, colleague):
    for each in (page, colleague):
        review(each, "queue=words")
    assert len(hand(page) | hand(colleague)) == len(hand(page)) + len(hand(colleague)) == 16
    review(colleague, "q=nothing")
    for each in (page, colleague):
        review(each, "word=soybean&target=legume&q=nothing")
    expect(colleague.locator("main")).to_contain_text("A colleague has this word in hand")
    decide(page, "a", "Accepted: soybean")
    colleague.keyboard.press("r")
    expect(colleague.locator("#alerts")).to_contain_text("was already accepted by editor")
    assert history(page, "word=soybean") == [["soybean", "legume", "Accepted"]]


def test_a_flagged_card_reaches_the_colleague_with_its_comment(page, colleague):
    review(page, "word=leek&target=vegetable&q=nothing")
    page.keyboard.type("fOr under onion?")
    page.get_by_label("Flag for").select_option("colleague")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#last")).to_contain_text("Flagged: leek")
    review(colleague, "q=nothing")
    colleague.get_by_role("link", name="Flagged for you 1").click()
    expect(colleague.locator(".card:visible")).to_contain_text("editor flagged this: Or under onion?")
    decide(colleague, "a", "Accepted: leek")
    expect(colleague.get_by_role("link", name="Flagged for you 0")).to_be_visible()


def test_with_overlap_a_disagreement_is_adjudicated(page, colleague):
    def set_overlap(percent):
        page.goto(f"{DEMO}team/")
        page.get_by_label("second opinion").fill(percent)
        page.get_by_role("button", name="Save overlap").click()

    set_overlap("100")
    review(page, "word=saffron&target=spice&q=nothing")
    decide(page, "a", "Accepted: saffron")
    assert history(colleague, "word=saffron") == []
    review(colleague, "queue=second")
    expect(heading(colleague)).to_have_text("saffron is a kind of spice")
    decide(colleague, "r", "Rejected as wrong: saffron")
    set_overlap("0")
    page.goto(f"{DEMO}disagreements/")
    expect(page.locator("main")).to_contain_text("Krippendorff’s alpha is 0.00")
    page.get_by_role("button", name="Side with colleague").click()
    expect(page.locator("main")).to_contain_text("Nothing to settle")
    assert {verdict for _, _, verdict in history(page, "word=saffron")} == {"Rejected"}
