import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from hatchling.builders.wheel import WheelBuilder

from lexicon_app.projects.models import Project
from tests.addresses import addresses
from tests.installations import Installation, until
from tests.lexicon_app.screens import Screen, cards_in, text_of
from tests.operations.editors import PROJECT, team_of
from tests.operations.stored import DEFINITION, STORED
from tests.support import KITCHEN_WORDNET, exported, genus, load_export

ROOT = Path(__file__).parents[2]
EDITORS_WORK = [f"SELECT * FROM review_{table} ORDER BY id" for table in ("decision", "undo", "wording")]


def test_the_stored_project_opens_and_its_work_goes_on(transactional_db, tmp_path):
    genus("restore", STORED)
    project, screen = Project.objects.get(), Screen(User.objects.get())
    decisions = [(row["hyponym"], row["verdict"]) for row in exported(project, "decisions")]
    assert decisions == [("tarragon", "accept"), ("farro", "reject")]
    for name, path in addresses("kitchen").items():
        assert screen.get(path).status_code < 500, name
    assert "kitchen.txt, line" in screen.read("review/")
    assert "Accepted" in screen.decide("spelt", "accept")["last"]
    genus("retrain", "kitchen")
    assert "knife" in genus("suggest", "kitchen", "oyster knife")
    genus("extract", "kitchen")
    wordnet = load_export(tmp_path, exported(project, "lmf-extension"), KITCHEN_WORDNET)
    assert "herb" in wordnet.synsets("tarragon")[0].hypernyms()[0].lemmas()


@pytest.mark.parametrize("kept_as", ["data folder", "backup"])
def test_work_in_the_first_format_opens_whole_and_goes_on_unasked(tmp_path, kept_as):
    old = tmp_path / "old"
    shutil.unpack_archive(STORED, old)
    with closing(sqlite3.connect((old / "database.sqlite3").rename(old / "genus.sqlite3"))) as database:
        chances = database.execute("SELECT chance FROM review_candidate ORDER BY id").fetchall()
        work = [database.execute(query).fetchall() for query in EDITORS_WORK]
        (earlier_look_up,) = database.execute("SELECT id FROM runs_run WHERE kind = 'suggest'").fetchone()
    assert all(work) and list(old.glob("projects/*/models/*"))
    with Installation(old if kept_as == "data folder" else tmp_path / "new") as installed:
        installed.run(*(["clean"] if kept_as == "data folder" else ["restore", STORED]))
        assert installed.sql("SELECT probability FROM review_candidate ORDER BY id") == chances
        installed.serve()
        editor = team_of(installed)[0]

        def read(path, **query):
            return text_of(editor.get(path, params=query).raise_for_status().text)

        until(lambda: installed.sql("SELECT state FROM runs_run WHERE kind = 'extract'") == [("done",), ("done",)])
        assert editor.post("runs/retrain/").is_redirect
        look_up = editor.post("look-up/", data={"words": "oyster knife"}).headers["Location"]
        installed.finish_runs()
        assert "is a kind of knife" in read(look_up.removeprefix(PROJECT))
        assert "bread basket" in read(f"look-up/{earlier_look_up}/")
        assert read("learning/").count("Retraining") == 2
        assert "such as" in read("patterns/")
        assert "matches in" in read("patterns/try/", text="HYPERNYM such as HYPONYM")
        assert "Uses of nouns" in read("dashboard/")
        assert DEFINITION in read("taxonomy/", q="tarragon")
        assert [installed.sql(query) for query in EDITORS_WORK] == work
        until(lambda: not list(installed.home.glob("projects/*/models")))


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")


def test_the_wheel_does_the_whole_job_outside_the_checkout(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    with Installation(tmp_path / "home", cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")) as installed:
        assert installed.python("from django.conf import settings; print(settings.ASSETS)").startswith(str(tmp_path))
        whole_job(installed, tmp_path)


def whole_job(installed, folder):
    installed.serve()
    with httpx.Client(base_url=installed.url, follow_redirects=True, timeout=120) as browser:

        def post(path, **values):
            token = {"X-CSRFToken": browser.cookies["genus_csrf"]}
            return browser.post(path, data=values, headers=token).raise_for_status()

        browser.get(installed.link)
        page = post(installed.link, username="editor", password1="correct-horse", password2="correct-horse").text
        assets = re.findall('"(/static/[^"]+)"', page)
        assert len(assets) > 3
        assert all(browser.get(asset).is_success for asset in assets)
        post(
            "/projects/demo/corpora/", text="Herbs such as borage are mild, and the borage is a herb with blue flowers."
        )
        installed.finish_runs()
        ticket = cards_in(browser.get("/projects/demo/review/?q=borage").text)["borage"]
        post("/projects/demo/review/decide/", ticket=ticket, verdict="accept")
        post("/projects/demo/export/start/", format="lmf-extension")
        installed.finish_runs()
        (folder / "export.xml").write_bytes(browser.get("/projects/demo/export/1/file/").content)
    wordnet = load_export(folder, folder / "export.xml", KITCHEN_WORDNET)
    assert "herb" in wordnet.synsets("borage")[0].hypernyms()[0].lemmas()
