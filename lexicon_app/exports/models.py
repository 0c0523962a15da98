import json
from pathlib import Path
from typing import TypedDict

from django.db import models

from lexicon_app.projects.models import Project
from lexicon_app.runs.models import Run


class Details(TypedDict):
    """Lines for an editor to read."""

    #: Since the previous export in the same format.
    added: list[str]
    removed: list[str]
    #: The faults that the export adds, none of them an error.
    warnings: list[str]
    held_back: list[str]


class Export(models.Model):
    """A file that was made once and is kept. Its run, if a worker makes it, knows whether it is under way or failed."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="exports")
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="export")
    format = models.CharField(max_length=20)
    version = models.TextField()
    file_name = models.TextField()
    editor = models.TextField(blank=True)
    #: The version that the changes are counted from.
    previous_version = models.TextField(blank=True)
    #: The length of each list in `details`.
    counts = models.JSONField(default=dict)
    size = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    #: Until it is set, the file is not offered.
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    @property
    def folder(self) -> Path:
        return self.project.folder / "exports" / str(self.pk)

    @property
    def path(self) -> Path:
        return self.folder / "file"

    @property
    def state(self) -> str:
        """One of: done, waiting, running, failed and cancelled."""
        return "done" if self.finished_at else self.run.state if self.run else "running"

    @property
    def error(self) -> str:
        return self.run.error if self.run else ""

    def details(self) -> Details:
        return json.loads((self.folder / "details.json").read_bytes())
