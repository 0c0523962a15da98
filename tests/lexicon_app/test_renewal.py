"""After an upgrade, or the loss of files, Genus extracts again by itself."""

import json
import shutil

import pytest
from django.core.management import CommandError

from lexicon_app.corpora import models as corpora
from lexicon_app.corpora.models import analyses_folder
from lexicon_app.review.models import Ranking
from lexicon_app.runs import engine, models, services, tasks
from lexicon_app.runs.renewal import is_usable
from tests.addresses import addresses
from tests.lexicon_app.api.conftest import Script
from tests.support import exported, genus

PATTERN = "HYPERNYM such as HYPONYM"


@pytest.fixture
def upgrade(project, monkeypatch):
    """Go on in a later version, which can read nothing that runs have stored."""

    def upgrade():
        for folder in (project.folder / "runs", analyses_folder(project)):
            for path in filter(lambda path: path.is_file(), folder.rglob("*")):
                path.write_text("an older format")
        for module in (corpora, models):
            monkeypatch.setattr(module, "ANALYSIS_VERSION", module.ANALYSIS_VERSION + 1)

    return upgrade


@pytest.fixture
def work(monkeypatch):
    """Be the one worker, until no message is left."""
    messages = []
    monkeypatch.setattr(tasks, "_post", lambda run: messages.append(run.pk))

    def work():
        while messages:
            tasks.work(messages.pop(0))

    return work


def extractions(project):
    return list(project.runs.filter(kind="extract").values_list("state", flat=True))


@pytest.mark.parametrize(
    ("command", "result"),
    [(["retrain"], "new words"), (["suggest", "oyster knife"], "\tknife\t"), (["evaluate"], "cross-validation")],
)
def test_a_command_first_extracts_again_in_the_same_way(project, decide, upgrade, command, result):
    genus("extract", "kitchen", "--method=hearst", "--method=suffix", "--least-pairs=3")
    old = Ranking.objects.current(project).extraction
    decide("accept", "tarragon", "herb")
    decisions = exported(project, "decisions")
    upgrade()
    assert result in genus(command[0], "kitchen", *command[1:])
    new = Ranking.objects.current(project).extraction
    assert (new.pk > old.pk, new.methods, new.options) == (True, old.methods, old.options)
    assert exported(project, "decisions") == decisions
    assert "extracted again" not in genus("retrain", "kitchen")


@pytest.mark.parametrize("lost", ["runs", "analyses-*"])
def test_files_that_were_lost_are_made_again(project, lost):
    shutil.rmtree(next(project.folder.glob(lost)))
    assert "extracted again" in genus("suggest", "kitchen", "oyster knife")
    assert is_usable(Ranking.objects.current(project))


def test_a_later_format_of_runs_keeps_the_analyses(project, monkeypatch):
    monkeypatch.setattr(models, "RUN_VERSION", models.RUN_VERSION + 1)
    genus("retrain", "kitchen")
    stages = set(Ranking.objects.current(project).extraction.steps.values_list("stage", flat=True))
    assert ("gather" in stages, "analyse" in stages) == (True, False)


def test_editors_go_on_and_all_that_they_ask_for_shares_one_extraction(project, member, upgrade, work):
    screen = member("editor")
    upgrade()
    for name, path in addresses("kitchen").items():
        assert screen.get(path).status_code < 500, name
    assert "kitchen.txt, line" in screen.read("review/")
    for _ in range(services.DECISIONS_PER_RETRAINING):
        screen.answer(next(iter(screen.open().values())), "reject", reason="not a term")
    look_up = services.start_suggesting(project=project, words=["oyster knife"])
    engine.work_on(look_up.pk)
    assert "extracting again first" in screen.read(f"look-up/{look_up.pk}/")
    assert "being analysed" in screen.read("patterns/try/", text=PATTERN)
    assert Script(screen.user).send("get", "patterns/trial/", {"text": PATTERN}).json()["code"] == "not_ready"
    work()
    assert sorted(project.runs.values_list("kind", "state")) == [
        (kind, "done") for kind in ("extract", "extract", "retrain", "suggest")
    ]
    assert "is a kind of knife" in screen.read(f"look-up/{look_up.pk}/")
    assert "matches in" in screen.read("patterns/try/", text=PATTERN)
    assert "Uses of nouns" in screen.read("dashboard/")


def test_an_extraction_that_fails_gives_its_cause_and_is_not_repeated_unasked(
    project, member, upgrade, monkeypatch, tmp_path
):
    screen, queue = member("editor"), exported(project, "candidates")
    upgrade()
    with monkeypatch.context() as patch:
        patch.setenv("GENUS_PIPELINE_EN", str(tmp_path))
        with pytest.raises(CommandError, match="can't be loaded"):
            genus("retrain", "kitchen")
        assert "can't be loaded" in screen.read("patterns/try/", text=PATTERN)
    assert (extractions(project), exported(project, "candidates")) == (["done", "failed"], queue)
    genus("retrain", "kitchen")
    assert extractions(project) == ["done", "failed", "done"]


@pytest.mark.parametrize("kind", ["extract", "retrain"])
def test_a_run_that_the_upgrade_interrupted_starts_over(project, upgrade, work, kind):
    old = project.runs.get()
    run = project.runs.create(kind=kind, methods=old.methods, state="running", stage="rank")
    run.steps.create(stage="rank", subject=0)
    shutil.copytree(old.folder, run.folder)
    upgrade()
    tasks.send(run)
    work()
    run.refresh_from_db()
    assert (run.state, extractions(project)) == ("done", ["done", "done"])
    assert is_usable(Ranking.objects.current(project))


def test_a_look_up_in_the_first_format_shows_its_chance(project, member):
    run = project.runs.create(kind="suggest", state="done", words=["borage"])
    run.folder.mkdir()
    row = {"word": "borage", "key": "borage", "relation": "hypernym", "target": "herb"}
    run.suggestions_path.write_text(json.dumps([row | {"probability": 0.9, "chance": 0.4}]))
    assert "borage 40% is a kind of herb" in member("editor").read(f"look-up/{run.pk}/")
