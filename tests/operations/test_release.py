import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
from django.contrib.auth.models import User
from django.core.management import call_command
from hatchling.builders.wheel import WheelBuilder

from lexicon_app.projects.models import Project
from tests.addresses import addresses
from tests.installations import Installation, until
from tests.lexicon_app.screens import Screen, cards_in
from tests.operations.stored import STORED
from tests.support import KITCHEN_WORDNET, exported, genus, load_export

ROOT = Path(__file__).parents[2]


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


def test_a_data_folder_in_the_first_format_opens_and_is_extracted_again_unasked(tmp_path):
    shutil.unpack_archive(STORED, tmp_path / "home")
    (tmp_path / "home" / "database.sqlite3").rename(tmp_path / "home" / "genus.sqlite3")
    with closing(sqlite3.connect(tmp_path / "home" / "genus.sqlite3")) as database:
        chances = database.execute("SELECT chance FROM review_candidate ORDER BY id").fetchall()
        decisions = database.execute("SELECT * FROM review_decision").fetchall()
        with Installation(tmp_path / "home") as installed:
            installed.run("clean")
            assert database.execute("SELECT probability FROM review_candidate ORDER BY id").fetchall() == chances
            installed.serve()
            extractions = "SELECT state FROM runs_run WHERE kind = 'extract'"
            until(lambda: database.execute(extractions).fetchall() == [("done",), ("done",)])
        assert database.execute("SELECT * FROM review_decision").fetchall() == decisions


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
