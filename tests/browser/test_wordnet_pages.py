from playwright.sync_api import expect

from tests.support import lmf, load_export, written

OLD = lmf({"1": (["animal"], ["9"]), "2": (["dog"], ["1"]), "3": (["cat"], ["1"])})
NEW = lmf({"1": (["animal"], []), "2": (["dog"], ["1"])}, name="next")


def test_an_owner_sees_the_flaws_moves_to_a_new_release_and_exports(serving, sign_up, tmp_path):
    with serving() as server:
        page = sign_up(server)
        server.run("create_project", "pets", "--language", "en", "--wordnet", written(tmp_path / "old.xml", OLD))
        server.run("import_decisions", "pets", written(tmp_path / "file", "puppy,dog,accept\nkitten,cat,accept"))
        page.goto("/projects/pets/")
        page.get_by_role("link", name="1 flaw in the wordnet").click()
        expect(page.locator("#flaws")).to_contain_text("tiny-1 points to tiny-9")

        page.get_by_label("Wordnet files").set_input_files(written(tmp_path / "new.xml", NEW))
        page.get_by_role("button", name="Preview the move").click()
        expect(page.locator("#move-result")).to_contain_text("kitten is a kind of cat")
        page.get_by_role("button", name="Move the project").click()
        expect(page.get_by_role("heading", name="Moved to next:1")).to_be_visible()
        expect(page.locator("main")).to_contain_text("no synset for “cat”")

        page.goto("/projects/pets/export/")
        expect(page.locator("main")).to_contain_text("New synsets with no definition: 1")
        page.get_by_label("Id", exact=True).fill("my-pets")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Saved.")).to_be_visible()
        page.get_by_role("button", name="Export Extension").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download Extension").click()
        download.value.save_as(tmp_path / "export.xml")
    (puppy,) = load_export(tmp_path, tmp_path / "export.xml", tmp_path / "new.xml").synsets("puppy")
    assert (puppy.lexicon().id, puppy.hypernyms()[0].id) == ("my-pets", "next-2")
