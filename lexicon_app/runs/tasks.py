"""The Celery application and its one task."""

import logging
from functools import partial

from celery import Celery
from django.conf import settings
from django.db import close_old_connections, transaction
from django.db.models import Q
from django.utils import timezone
from filelock import FileLock
from kombu.exceptions import OperationalError

from lexicon_app.runs.engine import work_on
from lexicon_app.runs.models import ACTIVE, Kind, Run, State, Worker

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.25
app = Celery("genus")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="genus.work")  # type: ignore[untyped-decorator]
def work(run_id: int) -> None:
    close_old_connections()
    work_on(
        run_id,
        lambda run, steps: send(run, min(steps, Worker.objects.alive().filter(queues__contains=run.kind).count() - 1)),
    )
    if finished := Run.objects.filter(pk=run_id).exclude(state__in=ACTIVE).first():
        behind = Q(project_id=finished.project_id, kind=finished.kind, state=State.WAITING)
        for waiting in Run.objects.filter(behind | Q(awaited=finished, state__in=ACTIVE)):
            send(waiting)
    elif awaited := Run.objects.filter(awaiting=run_id, state=State.WAITING).first():
        send(awaited)


def send(run: Run, workers: int = 1) -> None:
    """Ask workers to join a run. If the broker is down, the workers' sweep finds the run later."""
    Run.objects.filter(pk=run.pk).update(stirred_at=timezone.now())
    for _ in range(workers):
        transaction.on_commit(partial(_post, run))


def prepare_broker() -> None:
    """The embedded broker makes its tables on first use, which fails if two workers get there together."""
    if settings.EMBEDDED_BROKER:
        from kombu.transport.sqlalchemy import Transport

        # It looks for messages once a second, and passes the option that says otherwise on to SQLAlchemy.
        Transport.polling_interval = POLL_SECONDS
        with FileLock(settings.GENUS_HOME / "broker.lock"), app.connection_for_write() as connection:
            for kind in Kind.values:
                connection.default_channel.queue_declare(kind)


def broker_answers() -> bool:
    if settings.EMBEDDED_BROKER:
        return True
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except OperationalError:
        return False
    return True


def _post(run: Run) -> None:
    try:
        work.apply_async([run.pk], queue=run.kind, retry=False)
    except Exception as error:  # each of kombu's transports raises its own
        logger.warning("Run %s could not be sent to the broker: %s", run.pk, error)
