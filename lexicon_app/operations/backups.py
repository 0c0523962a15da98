"""A backup is a zip file of a snapshot of the database and of every project's folder."""

import os
import shutil
import tempfile
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.db import DataError, models, transaction
from django.db.models import F, Value
from django.db.models.functions import Replace
from django.utils import timezone

from extraction.errors import InputError
from extraction.files import replacing
from extraction.progress import Progress, between, quietly
from lexicon_app.operations import disk, snapshots
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Decision
from lexicon_app.runs.models import Step, Worker

DATABASE, FOLDERS = "database.sqlite3", "projects"


@dataclass(frozen=True)
class Contents:
    projects: int
    decisions: int
    accounts: int

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {name if count != 1 else name[:-1]}" for name, count in vars(self).items())


def back_up(*, path: Path, progress: Progress = quietly) -> Contents:
    """Editors and workers carry on meanwhile. Only its owner can read the file, which has the password hashes."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Name a file, such as {path / 'genus.zip'}.")
    if path.exists() and not _is_backup(path):
        raise InputError(f"{path}: a file that is not a backup has this name. Choose another.")
    with _scratch() as stage:
        # A file is written before the database names it, and deleted after it has stopped to.
        # So whatever the snapshot names is there just before its moment or just after.
        _hold_files(stage / FOLDERS)
        snapshots.take(stage / DATABASE, lambda: _hold_files(stage / FOLDERS))
        with snapshots.opened(stage / DATABASE):
            contents = _contents()
            folders = [stage / FOLDERS / project.folder.name for project in Project.objects.using(snapshots.ALIAS)]
        files = [stage / DATABASE, *(file for folder in folders for file in folder.rglob("*") if file.is_file())]
        with replacing(path) as scratch:
            scratch.touch(mode=0o600)
            _pack(files, stage, scratch, between(progress, 0.2, 1))
    return contents


def restore(*, path: Path, replace: bool = False, progress: Progress = quietly) -> tuple[Contents, Path | None]:
    """All of it happens or none, even under a running server. Also returns the backup of what was replaced, if any."""
    _refuse_if_in_use(replace)
    settings.MEDIA_ROOT.mkdir(exist_ok=True)
    with _scratch() as stage:
        _unpack(path, stage, between(progress, 0, 0.5))
        with snapshots.opened(stage / DATABASE) as snapshot:
            contents, moves = _contents(), _rename_folders()
            # No worker here holds the steps that were under way, so they are taken up again at once.
            unfinished = Step.objects.using(snapshots.ALIAS).filter(done=False)
            unfinished.update(worker="", attempts=0)
        placed = [settings.MEDIA_ROOT / new for new in moves.values()]
        try:
            for old, folder in zip(moves, placed, strict=True):
                # If a project's files had been lost, its decisions are still worth having.
                (stage / FOLDERS / old).mkdir(parents=True, exist_ok=True)
                shutil.move(stage / FOLDERS / old, folder)
            with transaction.atomic():
                snapshots.stop_writers()
                superseded = [project.folder for project in Project.objects.all()]
                saved = _save_present_state() if _refuse_if_in_use(replace) else None
                with snapshots.opened(stage / DATABASE) as snapshot:
                    snapshots.load(snapshot)
        except BaseException as error:
            # A commit may have got through before the interruption.
            if not Project.objects.filter(folder_name__in=moves.values()).exists():
                _delete(placed)
            if isinstance(error, DataError):
                raise InputError(f"{path}: this database refuses it. {' '.join(str(error).split())}") from error
            raise
    _delete(superseded)
    return contents, saved


def _contents() -> Contents:
    return Contents(*(model.objects.using(snapshots.ALIAS).count() for model in (Project, Decision, User)))


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as folder:
        yield Path(folder)


def _hold_files(stage: Path) -> None:
    """A hard link takes no time or room, and keeps a file's content if a run deletes or replaces it."""
    for folder, subfolders, names in os.walk(settings.MEDIA_ROOT, followlinks=True):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        place = stage / Path(folder).relative_to(settings.MEDIA_ROOT)
        place.mkdir(parents=True, exist_ok=True)
        for name in (name for name in names if not name.startswith(".")):
            with suppress(FileNotFoundError):
                _hold(Path(folder, name), place / name)


def _hold(file: Path, held: Path) -> None:
    found = file.stat()
    if held.exists() and (held.stat().st_size, held.stat().st_mtime_ns) == (found.st_size, found.st_mtime_ns):
        return
    held.unlink(missing_ok=True)
    try:
        held.hardlink_to(file)
    except OSError:
        # Some network file systems have no hard links.
        shutil.copy2(file, held)


def _pack(files: list[Path], stage: Path, path: Path, progress: Progress) -> None:
    total, done = sum(file.stat().st_size for file in files), 0
    with path.open("wb") as out:
        with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for file in files:
                archive.write(file, file.relative_to(stage))
                done += file.stat().st_size
                progress(done / total)
        out.flush()
        os.fsync(out.fileno())


def _is_backup(path: Path) -> bool:
    with suppress(BadZipFile), ZipFile(path) as archive:
        return DATABASE in archive.namelist()
    return False


def _unpack(path: Path, stage: Path, progress: Progress) -> None:
    if not _is_backup(path):
        raise InputError(f"{path}: this is not a file that `genus backup` wrote, or it is cut short.")
    with ZipFile(path) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) + disk.RESERVE_BYTES > shutil.disk_usage(stage).free:
            raise InputError(disk.FULL)
        try:
            for number, member in enumerate(members, 1):
                archive.extract(member, stage)
                progress(number / len(members))
        except (BadZipFile, EOFError, zlib.error) as error:
            raise InputError(f"{path}: this backup is damaged ({error}).") from error


def _rename_folders() -> dict[str, str]:
    """Give the snapshot's projects new folders, so that no file in use is touched. Returns {old name: new name}."""
    projects = Project.objects.using(snapshots.ALIAS)
    moves = {project.folder.name: uuid.uuid4().hex for project in projects}
    paths = [(m, f.name) for m in apps.get_models() for f in m._meta.fields if isinstance(f, models.FileField)]
    for old, new in moves.items():
        projects.filter(folder_name=old).update(folder_name=new)
        for model, name in paths:
            rows = model._default_manager.using(snapshots.ALIAS).filter(**{f"{name}__startswith": old})
            rows.update(**{name: Replace(F(name), Value(old), Value(new))})
    return moves


def _refuse_if_in_use(replace: bool) -> bool:
    """Returns whether there is anything to replace."""
    if not (Project.objects.exists() or User.objects.exists()):
        return False
    if not replace:
        raise InputError(
            f"This Genus ({settings.GENUS_HOME}) already has projects or accounts. "
            "Restore into an empty one, or add --replace to put the backup in their place."
        )
    # A step that was cancelled a moment ago may be writing still.
    working = Step.objects.filter(done=False, worker__in=Worker.objects.alive().values("name"))
    if step := working.select_related("run__project").first():
        raise InputError(f"A run of '{step.run.project.slug}' is under way. Wait for it to end, or cancel it.")
    return True


def _save_present_state() -> Path:
    path = settings.GENUS_HOME / "backups" / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}.zip"
    back_up(path=path)
    return path


def _delete(folders: list[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
