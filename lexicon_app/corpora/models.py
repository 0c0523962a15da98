from pathlib import Path

from django.db import models

from extraction.reading.preview import Preview
from extraction.reading.shards import cite, shard_path
from extraction.reading.sources import Report
from lexicon_app.projects.models import Project

# Raise this when a change to `extraction.analysis` makes stored analyses out of date.
ANALYSIS_VERSION = 2
# Within a project's folder.
UPLOAD_FOLDER = "corpora"


def analyses_folder(project: Project) -> Path:
    return project.folder / f"analyses-{ANALYSIS_VERSION}"


class Draft(models.Model):
    """A file that was uploaded and is not yet added. The row is made before the file, so no file is ever ownerless."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="drafts")
    name = models.TextField()
    file = models.FileField(max_length=200)
    size = models.PositiveBigIntegerField()
    column = models.TextField(blank=True)
    #: A `Preview`, or nothing until the whole file has been stored.
    found = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "file"], name="a_file_waits_once")]

    @property
    def preview(self) -> Preview:
        if not self.found:
            return Preview(error=f"{self.name}: its upload has not finished. If it was cut off, upload it again.")
        return Preview(**self.found | {"report": Report(**self.found["report"])})


class Corpus(models.Model):
    """One file that was added. Its shards are saved all at once, when it has been read to the end."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora")
    name = models.TextField()
    file = models.FileField(max_length=200)
    #: The text column that the user chose, if the file has tables and they chose one.
    column = models.TextField(blank=True)
    added_at = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)
    #: A `Report`, or nothing until it has been read for the first time.
    found = models.JSONField(default=dict)
    #: The name of its language, if that clearly isn't the project's.
    other_language = models.TextField(blank=True)
    #: How many paragraphs are in its shards, and how many were left out because they came before.
    paragraphs = models.PositiveBigIntegerField(default=0)
    repeats = models.PositiveBigIntegerField(default=0)
    #: The corpora that hold some of those. When one is deleted, this one is read again for them.
    repeats_from = models.ManyToManyField("self", symmetrical=False, related_name="repeated_by")
    #: The checksums of the files that hold its paragraphs' fingerprints.
    fingerprints = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "file", "column"], name="a_file_is_added_once")]

    @property
    def report(self) -> Report:
        return Report(**self.found)


class Shard(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="shards")
    checksum = models.CharField(max_length=64)
    words = models.PositiveIntegerField()
    #: It came with word classes, and needs no tagger.
    annotated = models.BooleanField(default=False)
    places = models.FileField(max_length=200)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["corpus", "checksum"], name="a_shard_is_written_once")]

    def path(self, project: Project) -> Path:
        return shard_path(project.shard_folder, self.checksum)

    def analysis_folder(self, project: Project) -> Path:
        return analyses_folder(project) / self.checksum

    def source(self, line: int) -> str:
        """Where the paragraph with this number came from, in words: "papers.zip/oaks.pdf, page 3"."""
        return cite(Path(self.places.path), line)
