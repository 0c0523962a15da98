from datetime import timedelta
from pathlib import Path

from django.db import models
from django.utils import timezone

from extraction.analysis.language import Language
from extraction.evidence.options import Options
from lexicon_app.corpora.models import ANALYSIS_VERSION
from lexicon_app.projects.models import Project

# A worker that has been silent for this long is taken to be dead.
SILENCE = timedelta(seconds=20)
# Raise this when a change makes what runs have stored out of date: evidence, memos or baselines.
# Memos and baselines hold the shipped model's answers, so new weights put them out of date too.
RUN_VERSION = 2


def present_format() -> str:
    """Evidence is gathered from analyses, so it goes out of date with them too."""
    return f"{ANALYSIS_VERSION}.{RUN_VERSION}"


class Kind(models.TextChoices):
    """A kind of run is also the name of the Celery queue that carries it."""

    EXTRACT = "extract", "Extraction"
    RETRAIN = "retrain", "Retraining"
    SUGGEST = "suggest", "Look-up"
    EXPORT = "export", "Export"
    EVALUATE = "evaluate", "Evaluation"


#: The kinds that rank. A project has at most one of each running, and one waiting.
RANKING = [Kind.EXTRACT, Kind.RETRAIN]


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = [State.WAITING, State.RUNNING]


class Run(models.Model):
    """The database, not the broker, knows how far a run has got. So a lost or repeated message does no harm."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    kind = models.CharField(max_length=10, choices=Kind)
    methods = models.JSONField(default=list)
    #: The fields of `Options` that differ from the defaults.
    options = models.JSONField(default=dict)
    #: For an evaluation, the extraction whose evidence it tests.
    basis = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    #: The extraction that has to end before it can begin, since the files that it reads were out of date.
    awaited = models.ForeignKey("self", models.SET_NULL, null=True, related_name="awaiting")
    #: That of the files which it writes.
    format = models.CharField(max_length=20, default=present_format)
    #: For a look-up, the words to find parents for.
    words = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    stage = models.CharField(max_length=20, blank=True)
    error = models.TextField(blank=True)
    #: What a run that succeeded had to do without.
    notice = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    #: When the run last moved, or was last sent to the workers.
    stirred_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind", "state"],
                condition=models.Q(state__in=ACTIVE) & models.Q(kind__in=RANKING),
                name="one_running_one_waiting",
            )
        ]

    @property
    def active(self) -> bool:
        return self.state in ACTIVE

    @property
    def in_present_format(self) -> bool:
        return self.format == present_format()

    @property
    def folder(self) -> Path:
        return self.project.folder / "runs" / str(self.pk)

    @property
    def settings(self) -> Options:
        return Options(**self.options)

    @property
    def language(self) -> Language:
        """The project's, with the patterns that editors had typed when the run was asked for."""
        return self.settings.apply_to(self.project.language)

    @property
    def evidence_folder(self) -> Path:
        return (self.basis or self).folder / "evidence"

    @property
    def report_path(self) -> Path:
        return self.folder / "report.json"

    @property
    def suggestions_path(self) -> Path:
        return self.folder / "suggestions.json"

    def notify(self, notices: list[str]) -> None:
        """Add to its notice. A step that is done twice says nothing twice."""
        self.refresh_from_db(fields=["notice"])
        new = [notice for notice in notices if notice not in self.notice]
        Run.objects.filter(pk=self.pk).update(notice=" ".join([self.notice, *new]).strip())


class Step(models.Model):
    """A piece of a stage that one worker does, such as the analysis of one shard."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="steps")
    stage = models.CharField(max_length=20)
    #: The id of the corpus or shard to work on, or 0.
    subject = models.PositiveBigIntegerField()
    worker = models.CharField(max_length=300, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    done = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> WorkerQuerySet:
        return self.filter(seen_at__gte=timezone.now() - SILENCE)


class Worker(models.Model):
    """A process that does steps: a Celery worker, or a command that does its own run."""

    name = models.CharField(max_length=300, primary_key=True)
    #: The kinds of run that it takes from the broker, separated by spaces.
    queues = models.CharField(max_length=100, blank=True)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()
