from lexicon_app.runs.heartbeat import beating
from lexicon_app.teams.models import Role
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET, lmf, upload


def test_corpora_runs_suggestions_patterns_and_a_report(editor, script):
    def text():
        return upload("kitchen.txt", KITCHEN_TEXT.read_bytes())

    assert editor.post("corpora/preview/", 200, form=True, files=text())[0]["words"] > 100
    assert editor.rows("corpora/") == []
    waiting = editor.post("corpora/", 201, form=True, files=text())["run"]["id"]
    assert editor.post("corpora/", 200, form=True, files=text())["repeated"] == ["kitchen.txt"]
    assert editor.post("corpora/", 201, text="Herbs such as lovage grow here.", extract=False)["run"] is None
    assert editor.get(f"runs/{waiting}/")["progress"]["unattended"]
    assert editor.post(f"runs/{waiting}/cancel/", 200)["state"] == "cancelled"
    assert "options.source" in editor.post("runs/extract/", 400, options={"source": "nowhere"})["details"]
    options = {"least_pairs": 2, "seeds": [["basil", "herb"]], "pmi": 2}
    chosen = editor.post("runs/extract/", 202, methods=["suffix", "hearst"], options=options)
    editor.post(f"runs/{chosen['id']}/cancel/", 200)
    again = editor.post(f"runs/{chosen['id']}/retry/", 202)
    assert again["methods"] == ["hearst", "suffix"] and again["options"].items() >= options.items()
    assert editor.post("runs/extract/", 202)["options"] == again["options"]
    with beating():
        editor.finish(again["id"])
        assert editor.get("queues/")["words"]["words"] > 0 and all(row["words"] for row in editor.rows("corpora/"))

        lookup = editor.post("suggestions/", 202, words=["lemon basil"])["id"]
        assert editor.send("get", f"suggestions/{lookup}/").json()["code"] == "not_ready"
        editor.finish(lookup)
        assert editor.rows(f"suggestions/{lookup}/", limit=1)[0]["target"] == "basil"

        editor.finish(evaluation := editor.post("runs/evaluate/", 202, methods=["suffix"])["id"])
        assert "suffix" in [row["method"] for row in editor.get(f"runs/{evaluation}/report/")]

        assert editor.get("patterns/trial/", text="HYPERNYM such as HYPONYM")["sentences"]
        page = editor.get("patterns/", limit=1)
        pattern = page["results"][0]["text"]
        assert editor.post("patterns/choices/", 200, text=pattern, on=False)["off"] == [pattern]
        assert not editor.get("patterns/")["results"][0]["on"]
        editor.finish(editor.rows("runs/", state="waiting")[0]["id"])
        assert editor.send("get", page["next"]).json()["code"] == "list_replaced"
    corpus = f"corpora/{editor.rows('corpora/')[0]['id']}/"
    assert script("owner", Role.OWNER).send("delete", corpus).status_code == 204
    assert editor.send("get", corpus).status_code == 404


def test_exports(editor, script):
    owner = script("owner", Role.OWNER)
    assert owner.send("patch", "", {"lexicon_id": "pantry"}).json()["lexicon_id"] == "pantry"
    editor.decide("accept", "farro", "wheat")
    assert {gap["kind"]: gap["lemmas"] for gap in editor.get("exports/gaps/")}["definition"] == ["farro"]
    export = editor.post("exports/", 202, format="lmf-extension")
    path = f"exports/{export['id']}/"
    assert editor.send("get", f"{path}file/").json()["code"] == "not_ready"
    with beating():
        editor.finish(export["run"])
    file = editor.client.get(f"/api/projects/kitchen/{path}file/", headers={"Accept": "application/xml"})
    assert b'id="pantry"' in file.getvalue()
    assert "farro" in editor.rows(f"{path}details/")[0]["text"]
    assert [each.send("delete", path).status_code for each in (editor, owner)] == [403, 204]
    assert editor.rows("exports/") == []


def test_a_project_with_flaws_and_a_move(script):
    owner = script("owner", Role.OWNER)
    flawed = upload("tiny.xml", lmf({"a": (["ant"], ["x"]), "b": (["bee"], ["y"])}))
    assert owner.post("/api/projects/", 201, form=True, slug="tiny", language="en", files=flawed)["role"] == "owner"
    assert "already" in owner.post("/api/projects/", 422, slug="tiny", language="en")["message"]
    assert owner.get("/api/projects/tiny/wordnets/")["flaws"] == {"dangling id": 2}
    assert len(owner.rows("/api/projects/tiny/wordnets/flaws/", kind="dangling id", limit=1)) == 2

    def move(status, **fields):
        files = upload("kitchen.xml", KITCHEN_WORDNET.read_bytes())
        return owner.post("/api/projects/tiny/moves/", status, form=True, files=files, **fields)

    owner.post("/api/projects/tiny/decisions/", 201, word="drone", target="bee", verdict="accept")
    assert move(200)["stranded"][0]["word"] == "drone" and owner.rows("/api/projects/tiny/moves/") == []
    made = move(201, preview=False)["move"]
    assert owner.rows(f"/api/projects/tiny/moves/{made['id']}/decisions/")[0]["word"] == "drone"
    assert owner.get("/api/projects/tiny/wordnets/")["wordnets"][0]["lexicon_id"] == "kitchen"
