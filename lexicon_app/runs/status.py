"""How a run is getting on, for the page and the terminal."""

from dataclasses import dataclass, replace

from django.db.models import Avg
from django.utils import timezone

from lexicon_app.operations import disk
from lexicon_app.runs.models import Run, State, Worker
from lexicon_app.runs.stages import stages_of


@dataclass(frozen=True)
class Status:
    run: Run
    stage: str
    percent: int
    seconds_left: float | None
    unattended: bool
    #: With no room, a worker can't even record that its run failed.
    disk_is_full: bool

    @property
    def time_left(self) -> str:
        if self.seconds_left is None:
            return "estimating the time left"
        if self.seconds_left < 55:
            return f"about {max(5, 5 * round(self.seconds_left / 5))} seconds left"
        minutes = round(self.seconds_left / 60)
        return f"about {minutes} minute{'s' * (minutes > 1)} left"


def status_of(run: Run) -> Status:
    if run.active and run.awaited and run.awaited.active:
        first = status_of(run.awaited)
        return replace(first, run=run, stage=f"Extracting again first ({first.stage.lower()})")
    stages = stages_of(run)
    total = sum(stage.weight for stage in stages)
    shares = dict(run.steps.values_list("stage").annotate(Avg("progress")).order_by())
    place = next((place for place, stage in enumerate(stages) if stage.name == run.stage), 0)
    behind = sum(stage.weight for stage in stages[:place]) + stages[place].weight * shares.get(run.stage, 0)
    # Stages that were passed over took no time, so they say nothing about the pace.
    worked = sum(stage.weight * shares.get(stage.name, 0) for stage in stages)
    elapsed = (timezone.now() - (run.started_at or timezone.now())).total_seconds()
    alive = Worker.objects.alive()
    attended = alive.filter(queues__contains=run.kind) | alive.filter(name__in=run.steps.values("worker"))
    return Status(
        run,
        stage=stages[place].label if run.state == State.RUNNING else "Waiting to start",
        percent=round(100 * behind / total),
        seconds_left=elapsed * (total - behind) / worked if worked > 0.02 * total else None,
        unattended=run.active and not attended.exists(),
        disk_is_full=run.active and not disk.has_room(),
    )
