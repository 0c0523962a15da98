from playwright.sync_api import expect

from tests.browser.test_accessibility import violations


def test_a_token_is_made_used_and_revoked_and_the_reference_reads_well(page):
    complaints = []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/tokens/")
    page.get_by_label("What a new token is for").fill("Nightly import")
    page.get_by_role("button", name="Make a token").click()
    headers = {"Authorization": f"Bearer {page.get_by_label('Your new token').input_value()}"}
    assert page.request.get("/api/projects/demo/", headers=headers).json()["role"] == "owner"
    page.get_by_role("button", name="Revoke Nightly import").click()
    expect(page.get_by_role("status")).to_contain_text("no longer works")
    assert page.request.get("/api/projects/demo/", headers=headers).status == 401

    page.get_by_role("link", name="API", exact=True).click()
    page.get_by_role("navigation", name="Sections").get_by_role("link", name="Decisions").click()
    expect(page.get_by_role("heading", name="List decisions")).to_be_in_viewport()
    assert complaints == []
    assert violations(page, "the reference") == []
