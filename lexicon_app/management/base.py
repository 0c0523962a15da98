"""What every Genus command does: migrate first, and answer bad input with one line."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock
from tqdm import tqdm

from extraction.errors import InputError
from extraction.progress import Progress
from lexicon_app.operations import disk
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Ranking
from lexicon_app.runs.models import Run, State

POLL_SECONDS = 0.1
# The default lock is for several processes, and starts one more to look after it.
tqdm.set_lock(threading.RLock())


class GenusCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            self.prepare_database()
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(error) from error
        except OperationalError as error:
            raise CommandError(disk.FULL if disk.is_cause_of(error) else _database_failure(error)) from error
        except OSError as error:
            raise CommandError(f"{error.filename or 'A file'}: {error.strerror or error}.") from error
        except KeyboardInterrupt as error:
            raise CommandError("Stopped.", returncode=130) from error

    def prepare_database(self) -> None:
        migrate(allowed=settings.EMBEDDED_DATABASE)

    def project(self, slug: str) -> Project:
        if project := Project.objects.filter(slug=slug).first():
            return project
        raise InputError(f"There is no project '{slug}' in {settings.GENUS_HOME}. Make it with: genus create_project")

    def carry_out(self, run: Run) -> str:
        """Do a run in this process, with a progress bar on a terminal. Returns what is now in the queues, if any."""
        from lexicon_app.runs.heartbeat import beating
        from lexicon_app.runs.services import cancel_run
        from lexicon_app.runs.status import status_of

        failures: list[Exception] = []
        worker = threading.Thread(target=_work_until_ended, args=[run.pk, failures])
        with beating(), tqdm(total=100, disable=None, leave=False, bar_format="{desc} {bar} {n}% {postfix}") as bar:
            worker.start()
            try:
                while worker.is_alive():
                    worker.join(3 * POLL_SECONDS)
                    if not bar.disable:
                        status = status_of(Run.objects.get(pk=run.pk))
                        bar.desc, bar.n = status.stage, status.percent
                        bar.set_postfix_str(status.time_left)
            except KeyboardInterrupt:
                for stopped in (run, *Run.objects.filter(awaiting=run)):
                    cancel_run(run=stopped)
                raise
        if failures:
            raise failures[0]
        run.refresh_from_db()
        ranking = Ranking.objects.current(run.project)
        if run.state != State.DONE:
            raise InputError(run.error or "The run was stopped.")
        if run.awaited:
            self.stderr.write("Genus extracted again first, since the last extraction's files were old or missing.")
        if run.notice:
            self.stderr.write(run.notice)
        queues = ranking.queues if ranking else []
        return "Waiting: " + ", ".join(f"{count:,} {shelf.label.lower()}" for shelf, count in queues) + "."


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    with tqdm(total=100, desc=label, disable=None, leave=False, bar_format="{desc} {bar} {n}% {remaining}") as bar:

        def show(share: float) -> None:
            bar.update(max(0, int(100 * share) - bar.n))

        yield show


def _work_until_ended(run_id: int, failures: list[Exception]) -> None:
    """A server's workers may hold some of the steps, or another run of the project may have to end first."""
    from lexicon_app.runs.engine import next_for, work_on

    try:
        while (run := Run.objects.get(pk=run_id)).active:
            work_on(next_for(run).pk)
            time.sleep(POLL_SECONDS)
    except Exception as error:
        failures.append(error)
    finally:
        connection.close()


def _database_failure(error: OperationalError) -> str:
    place = connection.settings_dict["NAME"] if settings.EMBEDDED_DATABASE else "that DATABASE_URL names"
    return f"The database {place} failed: {' '.join(str(error).split())}"


def migrate(*, allowed: bool) -> None:
    with FileLock(settings.GENUS_HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if not allowed:
                raise InputError("The database needs migrating. Run: genus migrate")
            call_command("migrate", verbosity=0)
