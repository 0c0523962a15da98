from playwright.sync_api import expect

from tests.formats import pdf, separated, zipped
from tests.support import written


def test_an_editor_previews_files_chooses_a_column_and_pastes_a_long_text(serving, sign_up, tmp_path):
    table = separated([["Question", "Answer"], ["What is borage, then?", "Herbs such as borage are mild."]])
    archive = zipped({"scan.pdf": pdf([[]]), "notes.pdf": pdf([["Lovage is a herb."]])})
    with serving() as server:
        page = sign_up(server)
        page.goto("/projects/demo/")
        page.get_by_label("Text files").set_input_files(
            [written(tmp_path / "survey.csv", table), written(tmp_path / "papers.zip", archive)]
        )
        page.get_by_role("button", name="Upload and extract").click()
        expect(page.get_by_text("isn't clear which column")).to_be_visible()
        expect(page.get_by_text("papers.zip/notes.pdf, page 1")).to_be_visible()
        page.get_by_label("Text column").select_option("Answer")
        expect(page.get_by_text("survey.csv, row 2")).to_be_visible()
        page.get_by_role("button", name="Add the 2 that are ready").click()
        page.get_by_text("Paste text instead").click()
        with page.expect_response(lambda response: "hx-refresh" in response.headers, timeout=90_000):
            page.get_by_label("Pasted text").fill("Half a thought")
        with page.expect_response(lambda response: "hx-refresh" in response.headers):
            pass
        expect(page.get_by_label("Pasted text")).to_have_value("Half a thought")
        expect(page.locator("#alerts")).to_be_empty()
        page.get_by_label("Pasted text").clear()
        page.get_by_text("1 problem").click()
        expect(page.get_by_text("papers.zip/scan.pdf: this PDF has no text")).to_be_visible()

        # More than the server takes in a form's field. The box is hidden, since so much takes long to draw.
        page.locator("#pasted").evaluate(
            "(box, text) => { box.hidden = true; box.value = text }", "Crème fraîche is a cream. " * 110_000
        )
        page.get_by_role("button", name="Preview first").click()
        expect(page.get_by_role("heading", name="Pasted text “Crème fraîche")).to_be_visible()
        page.get_by_role("button", name="Discard").click()
        expect(page.get_by_label("Text files")).to_be_visible()
        page.goto("/projects/demo/review/?q=borage")
        expect(page.locator(".card:visible")).to_contain_text("survey.csv, row 2")
