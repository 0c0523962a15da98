from playwright.sync_api import expect

from tests.browser.kitchen import DEMO, PASSWORD, decide, heading, history, press, review
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET


def card(page):
    return page.locator(".card:visible")


def test_keys_change_the_parent_the_relation_and_the_sense(page):
    review(page, "word=farro&target=wheat&q=farro")
    press(page, "p", "farro is a kind of grain")
    press(page, "py", "farro means the same as food")
    press(page, "i", "farro is an instance of food")
    press(page, "k/grain\n", "farro is a kind of grain")
    page.keyboard.press("c")
    page.get_by_role("dialog").get_by_role("button", name="wheat").click()
    expect(heading(page)).to_have_text("farro is a kind of wheat")
    rival = card(page).locator("[data-key='2'] bdi").inner_text()
    page.keyboard.press("2")
    expect(heading(page).locator(".other")).to_have_text(rival)
    decide(page, "k/pasta\na", "Accepted: farro is a kind of pasta")
    expect(page.locator("#finished")).to_be_visible()

    review(page, "word=farro&target=wheat&q=farro")
    page.keyboard.press("a")
    expect(card(page)).to_contain_text("Which sense of farro? N now under")
    decide(page, "na", "Accepted: farro is a kind of wheat")
    page.goto(f"{DEMO}taxonomy/?q=farro")
    expect(page.locator("#found li")).to_have_count(1)


def test_the_target_s_senses_are_listed_with_their_place(page):
    review(page, "word=risotto&target=dish&q=risotto")
    first = card(page).locator(".entry > .gloss bdi").last.inner_text()
    page.keyboard.press("v")
    senses = page.get_by_role("dialog").locator(".choice")
    expect(senses).to_have_count(2)
    expect(senses.first).to_contain_text("under")
    second = senses.last.locator(".gloss").inner_text()
    page.keyboard.press("2")
    expect(card(page).locator(".entry > .gloss")).to_contain_text(second)
    assert first != second


def test_a_lemma_is_corrected_a_pair_reversed_and_a_relation_added(page):
    review(page, "word=celeriac&target=root+vegetable&q=celeriac")
    press(page, "ecelery root\n", "celery root is a kind of root vegetable")
    decide(page, "a", "Accepted: celery root")
    expect(page.locator("#finished")).to_be_visible()
    press(page, "lsalsify\n", "salsify is a kind of …")
    decide(page, "/root veg\na", "Accepted: salsify is a kind of root vegetable")
    press(page, "lsalsify\tblack salsify\nx", "black salsify is a kind of salsify")
    decide(page, "a", "Accepted: black salsify")
    decide(page, "uu", "Undone: salsify")
    assert history(page, "word=salsify") == []
    assert history(page, "word=celeriac") == [["celery root", "root vegetable", "Accepted"]]


def test_an_unsound_link_is_explained_and_a_redundant_one_pointed_out(page):
    review(page, "word=fruit&target=citrus+fruit&q=nothing")
    card(page).get_by_role("radio").first.check()
    decide(page, "a", "Not accepted. “citrus fruit” already stands below “fruit”, so this link would make a cycle.")
    review(page, "word=Vomero&target=Naples&q=nothing")
    decide(page, "a", "an instance, not a class")
    press(page, "lbulgur\tgrain\n", "bulgur is a kind of grain")
    decide(page, "a", "Accepted: bulgur")
    press(page, "lbulgur\twheat\nn", "bulgur is a kind of wheat")
    expect(card(page).locator(".remark")).to_have_text("Makes “bulgur” under “grain” redundant.")
    decide(page, "a", "This makes “bulgur” under “grain” redundant.")


def test_a_new_parent_waits_to_be_attached_and_history_says_what_depends_on_it(page):
    review(page, "word=morel&target=mushroom&q=nothing")
    decide(page, "a", "Accepted: morel")
    page.get_by_role("link", name="To attach").click()
    page.get_by_label("Filter by word").fill("mushroom")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    decide(page, "/food\na", "Accepted: mushroom is a kind of food")
    page.goto(f"{DEMO}decisions/?word=mushroom&editor=editor")
    page.get_by_role("button", name="Undo mushroom").click()
    expect(page.locator("main")).to_contain_text("1 decision depends on it morel is a kind of mushroom")
    page.get_by_role("button", name="Undo them too").click()
    assert history(page, "word=mushroom") == []


def test_a_reason_clears_a_word_and_a_skipped_card_comes_back(page):
    review(page, "word=blunt+knife&target=knife&q=blunt+knife")
    decide(page, "t", "Rejected as not a term: blunt knife")
    expect(page.locator("[data-word='blunt knife']")).to_have_count(0)
    review(page, "q=kumquat&queue=words")
    decide(page, "s", "Skipped: kumquat")
    expect(page.locator("[data-word=kumquat]")).to_have_count(0)
    for queue in ("skipped", "words"):
        review(page, f"q=kumquat&queue={queue}")
        expect(page.locator("[data-word=kumquat]")).to_have_count(1)


def test_the_paragraph_and_the_concordance_open_over_the_card(page):
    review(page, "word=cloudberry&target=berry&q=nothing")
    page.keyboard.press("z")
    expect(page.get_by_role("dialog")).to_contain_text("Soft berries, especially raspberries")
    page.keyboard.press("a")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(page.get_by_role("dialog").locator("mark")).to_have_text(["cloudberry", "Cloudberries"])
    assert history(page, "word=cloudberry") == []


def test_right_to_left_words_keep_their_order_and_direction(page):
    review(page, "word=זעתר&target=עשב+תיבול&q=nothing")
    word, target = (heading(page).locator(part) for part in (".word", ".other"))
    assert word.bounding_box()["x"] < target.bounding_box()["x"]
    expect(target).to_have_css("direction", "rtl")
    page.keyboard.press("f")
    page.get_by_label("Comment", exact=True).fill("هل هذا زعتر؟")
    decide(page, "\n", "Comment saved")
    page.reload()
    expect(card(page).get_by_text("هل هذا زعتر؟")).to_have_css("direction", "rtl")


def test_answers_outlive_a_lost_connection_a_lost_reply_and_a_lost_login(page):
    review(page, "word=chervil&target=spice&q=nothing")
    page.context.set_offline(True)
    page.keyboard.press("g")
    expect(page.locator("#unsent")).to_contain_text("The server can’t be reached. 1 answer is not saved yet")
    page.route("**/decide/", lambda route: (route.fetch(), route.abort()), times=1)
    page.context.set_offline(False)
    expect(page.locator("#last")).to_contain_text("Rejected as too general: chervil")
    expect(page.locator("#unsent")).to_be_hidden()

    review(page, "word=chervil&target=herb&q=nothing")
    page.context.clear_cookies(name="genus_session")
    page.keyboard.press("a")
    expect(page.locator("#unsent")).to_contain_text("You are signed out. 1 answer is not saved yet")
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Username").fill("editor")
    page.get_by_label("Password").fill(PASSWORD)
    decide(page, "\n", "Accepted: chervil")
    assert history(page, "word=chervil") == [["chervil", "herb", "Accepted"], ["chervil", "spice", "Rejected"]]


def test_the_order_can_be_changed(page):
    review(page)
    best = heading(page).inner_text()
    page.get_by_label("Order").select_option("Most to learn from")
    expect(heading(page)).not_to_have_text(best)


def test_100_quick_keys_store_100_decisions_on_the_cards_that_were_shown_while_retraining_goes_on(page, demo):
    demo.run("create_project", "quick", "--language", "en", "--wordnet", KITCHEN_WORDNET)
    demo.run("add_corpus", "quick", KITCHEN_TEXT)
    demo.run("extract", "quick")
    page.goto("/projects/quick/review/")
    shown = []
    for key in "rrtgs" * 20:
        claim = heading(page).evaluate("heading => [...heading.querySelectorAll('bdi')].map(each => each.textContent)")
        shown.append([*claim, "Skipped" if key == "s" else "Rejected"])
        page.keyboard.press(key)
    expect(page.locator(".card.answered")).to_have_count(0)
    expect(page.locator("#alerts")).to_be_empty()
    assert history(page, project="/projects/quick/")[::-1] == shown
