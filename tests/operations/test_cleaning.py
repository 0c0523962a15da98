import time

from django.conf import settings

from lexicon_app.operations import cleaning
from tests.support import exported, genus


def test_only_what_nothing_uses_is_deleted_and_scratch_files_only_once_abandoned(project, monkeypatch):
    def made(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"x")
        return path

    def of_run(kind, state):
        return made(project.runs.create(kind=kind, state=state).folder / "evidence" / "terms.parquet")

    candidates, own = exported(project, "candidates"), set(project.folder.rglob("*"))
    unused = [of_run("extract", "failed"), of_run("evaluate", "cancelled"), made(project.folder / "analyses-0" / "a")]
    scratch = [made(settings.FILE_UPLOAD_TEMP_DIR / "upload"), made(project.folder / "runs" / ".half" / "a.parquet")]
    in_use = [of_run("extract", "running"), of_run("suggest", "done"), made(settings.MEDIA_ROOT / "unknown" / "a")]
    genus("clean")
    assert not any(path.exists() for path in unused)
    assert all(path.exists() for path in scratch)

    monkeypatch.setattr(cleaning, "ABANDONED_SECONDS", 0)
    time.sleep(0.02)
    genus("clean")
    assert not any(path.exists() for path in scratch)
    assert all(path.exists() for path in [*own, *in_use])
    genus("retrain", "kitchen")
    assert {row["hyponym"] for row in exported(project, "candidates")} == {row["hyponym"] for row in candidates}
