import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from io import BytesIO

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core import serializers
from django.core.management import CommandError
from django.utils import timezone

from lexicon_app.operations import backups, snapshots
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Decision
from lexicon_app.runs.models import Worker
from tests.installations import Installation
from tests.lexicon_app.screens import Screen
from tests.support import exported, genus, written


def everything():
    """Every row, with each project's folder called by its slug."""
    models = [model for model in apps.get_models() if model not in snapshots.PASSING]
    text = serializers.serialize("json", [row for model in models for row in model._base_manager.order_by("pk")])
    # PostgreSQL keeps the keys of JSON in an order of its own.
    text = json.dumps(json.loads(text), sort_keys=True)
    for project in Project.objects.all():
        text = text.replace(project.folder.name, project.slug).replace(str(project.folder_name), project.slug)
    return text


@pytest.fixture
def backup(bare, decide, tmp_path):
    decide("accept", "crème brûlée \\N\t“x”", "food")
    genus("backup", tmp_path / "genus.zip")
    return tmp_path / "genus.zip"


def test_every_row_and_file_comes_back_and_the_work_goes_on(project, member, tmp_path):
    screen = member("ada")
    screen.decide("tarragon", "accept", comment="naïve \\ 'one'\ttwo")
    screen.decide("farro", "reject")
    candidates, before = exported(project, "candidates"), everything()
    assert "1 project, 2 decisions, 1 account" in genus("backup", tmp_path / "genus.zip")
    assert (tmp_path / "genus.zip").stat().st_mode & 0o077 == 0
    with zipfile.ZipFile(tmp_path / "genus.zip") as archive:
        assert screen.session.session_key.encode() not in archive.read(backups.DATABASE)

    screen.answer(next(iter(screen.open().values())), "skip")
    last = Decision.objects.last().pk
    shutil.rmtree(project.folder)
    genus("restore", tmp_path / "genus.zip", "--replace")
    assert everything() == before
    project, screen = Project.objects.get(), Screen(User.objects.get())
    assert exported(project, "candidates") == candidates
    assert "kitchen.txt, line" in screen.read("review/")
    screen.answer(next(iter(screen.open().values())), "reject")
    assert Decision.objects.last().pk > last
    genus("retrain", "kitchen")
    genus("extract", "kitchen")
    assert "tarragon" in exported(project, "lmf-extension").read_text()


@pytest.mark.sqlite
def test_a_move_to_postgresql_and_back_changes_nothing(project, member, tmp_path):
    member("ada").decide("tarragon", "accept", comment="naïve \\N 'one'\ttwo\n")
    before = everything()
    genus("backup", tmp_path / "there.zip")
    with Installation(tmp_path / "home") as server:
        server.use_postgresql()
        server.run("restore", tmp_path / "there.zip")
        server.run("backup", tmp_path / "back.zip")
        server.run("retrain", "kitchen")
    genus("restore", tmp_path / "back.zip", "--replace")
    assert everything() == before


def test_nothing_is_replaced_unasked_and_what_is_replaced_can_be_had_back(bare, backup, decide):
    decide("reject", "spelt", "herb")
    latest = everything()
    with pytest.raises(CommandError, match="already has projects"):
        genus("restore", backup)
    saved = genus("restore", backup, "--replace").rpartition("saved in ")[2].rstrip(".\n")
    assert (Decision.objects.count(), bare.folder.exists()) == (1, False)
    genus("restore", saved, "--replace")
    assert everything() == latest


def test_a_restore_that_is_refused_or_fails_halfway_changes_nothing(bare, backup, tmp_path, monkeypatch):
    whole, other = backup.read_bytes(), BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("corpus.txt", "Herbs such as dill.")
    with zipfile.ZipFile(backup) as archive, zipfile.ZipFile(tmp_path / "later.zip", "w") as later:
        with closing(sqlite3.connect(archive.extract(backups.DATABASE, tmp_path))) as database, database:
            database.execute("INSERT INTO django_migrations VALUES (NULL, 'review', '9999_later', '2099-01-01')")
        later.write(tmp_path / backups.DATABASE, backups.DATABASE)
    before, folders = everything(), set(bare.folder.parent.iterdir())
    for content, cause in [
        (b"", "not a file that"),
        (other.getvalue(), "not a file that"),
        (whole[: len(whole) // 2], "cut short"),
        (whole[:500] + bytes(50) + whole[550:], "damaged"),
        ((tmp_path / "later.zip").read_bytes(), "later version"),
    ]:
        with pytest.raises(CommandError, match=cause):
            genus("restore", written(tmp_path / "bad.zip", content), "--replace")

    step = bare.runs.create(kind="extract", state="running").steps.create(stage="read", subject=0, worker="busy")
    Worker.objects.create(name="busy", seen_at=timezone.now())
    with pytest.raises(CommandError, match="under way"):
        genus("restore", backup, "--replace")
    step.run.delete()

    def load_and_fail(snapshot, load=snapshots.load):
        load(snapshot)
        raise KeyboardInterrupt

    monkeypatch.setattr(snapshots, "load", load_and_fail)
    with pytest.raises(CommandError, match="Stopped"):
        genus("restore", backup, "--replace")
    assert (everything(), set(bare.folder.parent.iterdir())) == (before, folders)


def test_a_backup_replaces_only_a_backup(backup, tmp_path):
    genus("backup", backup)
    with pytest.raises(CommandError, match="not a backup"):
        genus("backup", written(tmp_path / "thesis.txt", "Mine."))
    assert (tmp_path / "thesis.txt").read_text() == "Mine."


def test_a_backup_has_the_files_of_its_moment_whatever_is_deleted_around_it(bare, decide, tmp_path, monkeypatch):
    def take_among_changes(path, at_that_moment, take=snapshots.take):
        written(bare.folder / "new", "named just before the moment")

        def then():
            (bare.folder / "old").unlink()
            at_that_moment()
            (bare.folder / "new").unlink()
            decide("reject", "spelt", "herb")

        take(path, then)

    written(bare.folder / "old", "deleted just after the moment")
    monkeypatch.setattr(snapshots, "take", take_among_changes)
    assert "0 decisions" in genus("backup", tmp_path / "genus.zip")
    with zipfile.ZipFile(tmp_path / "genus.zip") as archive:
        assert {"old", "new"} <= {name.rpartition("/")[2] for name in archive.namelist()}
