"""Writes that really fail, with no file system to fill: /dev/full, and SQLite's limit on its own size."""

from pathlib import Path

import polars as pl
import pytest
from django.core.management import CommandError
from django.db import connection

from lexicon_app.operations import disk
from tests.support import exported, genus


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_a_run_that_fills_the_disk_says_so_leaves_nothing_half_written_and_can_be_run_again(project, monkeypatch):
    before, write = exported(project, "candidates"), pl.DataFrame.write_parquet

    def write_to_a_full_disk(table, path, **options):
        with Path("/dev/full").open("wb", buffering=0) as full:
            write(table, full, **options)

    with monkeypatch.context() as patch, pytest.raises(CommandError, match=r"disk .* is full"):
        patch.setattr(pl.DataFrame, "write_parquet", write_to_a_full_disk)
        genus("extract", "kitchen")
    assert project.runs.last().error == disk.FULL
    assert list(project.runs.last().folder.iterdir()) == []
    assert exported(project, "candidates") == before
    genus("extract", "kitchen")
    assert exported(project, "candidates") == before


def test_the_last_of_the_room_is_kept_from_runs_for_decisions(project, member, client, monkeypatch):
    monkeypatch.setattr(disk, "RESERVE_BYTES", 2**60)
    with pytest.raises(CommandError, match=r"disk .* is full"):
        genus("retrain", "kitchen")
    screen = member("ada")
    assert "Accepted" in screen.decide("tarragon", "accept")["last"]
    assert "is full, so this can’t go on" in screen.send("runs/retrain/") + screen.read("")
    response = client.get("/health/")
    assert (response.status_code, response.json()["storage"]) == (503, False)


@pytest.mark.sqlite
def test_an_answer_that_finds_no_room_is_refused_with_the_cause_and_taken_when_sent_again(project, member):
    screen = member("ada")
    answer = {"ticket": screen.open(q="tarragon")["tarragon"], "verdict": "accept", "comment": "bitter " * 250}
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            responses = (
                screen.post("/projects/kitchen/review/decide/", answer | {"comment": f"{n} {answer['comment']}"})
                for n in range(20)
            )
            refusal = next(response for response in responses if response.status_code != 200)
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")
    assert (refusal.status_code, refusal.text) == (503, disk.FULL)
    assert "Accepted" in screen.post("/projects/kitchen/review/decide/", answer).json()["last"]
    assert project.decisions.count() == 1
