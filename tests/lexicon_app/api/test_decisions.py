from django.db import connection
from django.test.utils import CaptureQueriesContext

from lexicon_app.api import queue
from lexicon_app.review.models import UNDECIDED, Ranking
from lexicon_app.teams.models import Policy
from tests.support import genus, upload

CLAIM = ["word", "relation", "target", "target_synset"]


def claims(rows):
    return [tuple(row[name] for name in CLAIM) for row in rows]


def test_any_filter_order_and_page_size_give_each_candidate_once(project, editor, monkeypatch):
    editor.decide("reject", "farro", "wheat")
    rows = list(Ranking.objects.current(project).candidates.values())
    pending = [row for row in rows if row["shelf"] in UNDECIDED]
    least = sorted(row["probability"] for row in pending)[-30]
    monkeypatch.setattr(queue, "SEARCHED_ROWS", 25)
    for query, wanted in [
        ({}, pending),
        ({"min_probability": least}, [row for row in pending if row["probability"] >= least]),
        ({"shelf": ["rejected", "links"]}, [row for row in rows if row["shelf"] in ("rejected", "links")]),
        (
            {"relation": "hypernym", "word": "Marjoram"},
            [r for r in pending if r["key"] == "marjoram" and r["relation"] == "hypernym"],
        ),
        ({"target_synset": "kitchen-herb-n"}, [row for row in pending if row["target_synset"] == "kitchen-herb-n"]),
    ]:
        assert wanted
        for limit in (40,) if len(wanted) > 60 else (2, 40):
            assert claims(editor.rows("candidates/", limit=limit, **query)) == claims(wanted)
            by_word = editor.rows("candidates/", limit=limit, order="word", **query)
            assert sorted(claims(by_word)) == sorted(claims(wanted))

    by_score, by_word = (editor.get("candidates/", limit=7, order=order) for order in ("score", "word"))
    genus("retrain", "kitchen")
    assert editor.send("get", by_score["next"]).json()["code"] == "list_replaced"
    assert editor.send("get", by_word["next"].replace("=word", "=score")).status_code == 400
    seen = {row["word"] for row in by_word["results"]}
    later = [row for row in editor.rows("candidates/", order="word") if row["word"].lower() > max(map(str.lower, seen))]
    assert claims(editor.rows(by_word["next"])) == claims(later) != []


def test_a_decision_keeps_its_evidence_and_no_lists_queries_grow(project, editor):
    candidates = editor.rows("candidates/", word="marjoram", relation="hypernym")
    best = next(row for row in candidates if row["target"] == "herb")
    assert "Marjoram is a" in best["evidence"][0]["text"] and best["evidence"][0]["source"].startswith(
        "kitchen.txt, line"
    )
    assert best["reasons"] and best["gloss"]
    stored = editor.post("decisions/", 201, verdict="accept", **{name: best[name] for name in CLAIM})["decision"]
    assert (stored["evidence"], stored["probability"]) == (best["evidence"], best["probability"])
    assert editor.get(f"decisions/{stored['id']}/") == stored
    assert editor.rows("candidates/", word="marjoram") == []

    many = [{"word": f"herb {number}", "target": "herb", "verdict": "accept"} for number in range(12)]
    editor.post("decisions/bulk/", 200, decisions=many)
    for path in ("candidates/", "decisions/", "new-synsets/", "patterns/", "runs/"):
        counts = {}
        for limit in (1, 10):
            with CaptureQueriesContext(connection) as queries:
                size = len(editor.get(path, limit=limit)["results"])
            counts[size] = len(queries)
        assert len(counts) == 2 and counts[max(counts)] <= counts[1] + (path == "patterns/"), path
    assert editor.rows("runs/", kind="retrain")


def test_a_decision_that_is_sent_twice_is_stored_once(bare, editor, script):
    first = editor.decide("accept", "farro", "wheat", request_id="1")
    assert editor.decide("accept", "farro", "wheat", 200, request_id="1") == first | {"outcome": "repeated"}
    assert editor.decide("accept", "Farro ", "wheat", 200)["outcome"] == "unchanged"
    assert editor.decide("reject", "farro", "wheat", 409)["code"] == "contradiction"
    assert editor.decide("accept", "emmer", "wheat", 409, request_id="1")["code"] == "contradiction"
    assert bare.decisions.count() == 1
    script("colleague").decide("accept", "emmer", "wheat", request_id="1")
    editor.post(f"decisions/{first['decision']['id']}/undo/", 200)
    assert editor.decide("accept", "farro", "wheat", 200, request_id="1")["decision"]["state"] == "undone"
    assert [row["word"] for row in editor.rows("decisions/", counted=True)] == ["emmer"]
    assert [row["word"] for row in editor.rows("decisions/", word="wheat", order="newest", limit=1)] == [
        "emmer",
        "farro",
    ]
    assert [row["word"] for row in editor.rows("decisions/", editor="editor", verdict="accept")] == ["farro"]


def test_senses_are_never_guessed_from_a_wrong_id(bare, editor):
    assert "not a noun synset" in editor.decide("accept", "farro", "wheat", 422, target_synset="wheet")["message"]
    assert "not of “wheat”" in editor.decide("accept", "farro", "wheat", 422, target_synset="kitchen-herb-n")["message"]
    assert editor.decide("accept", "wheat", "herb", 409)["code"] == "which_sense"
    editor.decide("accept", "farro", "wheat", 422, target_synset="new:0")
    assert "not a sense" in editor.decide("accept", "farro", "wheat", 422, word_synset="new:<0>")["message"]
    assert not bare.decisions.exists()
    (wheat,) = editor.get("synsets/", word="wheat")
    editor.decide("accept", "wheat", "herb", word_synset=wheat["id"])
    assert editor.get("synsets/", word="wheat")[0]["parents"] == [*wheat["parents"], "kitchen-herb-n"]


def test_a_batch_reports_each_row_and_is_undone_as_one(bare, editor):
    pairs = [("farro", "wheat"), ("farro", "wheat"), ("loop", "loop"), ("emmer", "wheat")]
    rows = [{"word": word, "target": target, "verdict": "accept"} for word, target in pairs]
    batch = editor.post("decisions/bulk/", 200, decisions=rows)
    assert [result["outcome"] for result in batch["results"]] == ["stored", "unchanged", "refused", "stored"]
    assert "under itself" in batch["results"][2]["error"]["message"]
    stored = editor.rows("decisions/", batch=batch["batch"])
    assert len(stored) == 2
    editor.decide("accept", "farro piccolo", "farro")
    undo = f"decisions/{stored[0]['id']}/undo/"
    assert editor.post(undo, 409, whole_batch=True)["code"] == "has_dependents"
    assert len(editor.post(undo, 200, whole_batch=True, dependents="undo")["undone"]) == 3
    assert editor.post(undo, 200)["undone"] == []
    assert not bare.decisions.standing().exists()


def test_a_definition_and_an_example_are_set_apart(editor):
    table = upload("decisions.csv", "hyponym,hypernym,verdict\nfarro,wheat,accept\n")
    assert editor.post("decisions/import/", 200, form=True, file=table)["stored"] == 1
    (new,) = editor.rows("new-synsets/", lacking="text")
    editor.send("patch", f"new-synsets/{new['id']}/", {"definition": "a hulled wheat"})
    described = editor.send("patch", f"new-synsets/{new['id']}/", {"example": "Boil the farro."}).json()
    assert described == new | {"definition": "a hulled wheat", "example": "Boil the farro."}
    assert editor.rows("new-synsets/", lacking="text") == []
    assert editor.send("patch", "new-synsets/kitchen-herb-n/", {"definition": "x"}).status_code == 404


def test_second_opinions_are_blind(project, editor, script):
    Policy.objects.create(project=project, overlap=100)
    colleague, first = script("colleague"), editor.decide("accept", "marjoram", "herb")["decision"]
    assert editor.rows("candidates/", shelf="accepted") and editor.rows("new-synsets/")
    assert editor.rows("second-opinions/") == []
    assert colleague.rows("candidates/", shelf=["accepted", "closed"]) == []
    assert (
        colleague.rows("decisions/")
        == colleague.rows("new-synsets/")
        == colleague.get("synsets/", word="marjoram")
        == []
    )
    assert colleague.send("get", f"decisions/{first['id']}/").status_code == 404
    assert colleague.send("post", f"decisions/{first['id']}/undo/").status_code == 404
    (card,) = colleague.rows("second-opinions/")
    assert "shelf" not in card and card["evidence"]
    colleague.post("decisions/", 201, verdict="reject", **{name: card[name] for name in CLAIM})
    assert [row["state"] for row in colleague.rows("decisions/")] == ["disputed", "second opinion"]
