from pathlib import Path

from django.db import models

from extraction.reading.shards import shard_path
from lexicon_app.projects.models import Project

# Raise this when a change to `extraction.analysis` makes stored analyses out of date.
ANALYSIS_VERSION = 1


class Corpus(models.Model):
    """One uploaded file. It has no shards until it has been read."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora")
    name = models.TextField()
    file = models.FileField(max_length=200)
    added_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "file"], name="a_file_is_added_once")]


class Shard(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="shards")
    checksum = models.CharField(max_length=64)
    words = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["corpus", "checksum"], name="a_shard_is_written_once")]

    def path(self, project: Project) -> Path:
        return shard_path(project.shard_folder, self.checksum)

    def analysis_folder(self, project: Project) -> Path:
        return project.folder / f"analyses-{ANALYSIS_VERSION}" / self.checksum

    def source(self, line: int) -> str:
        """Where a paragraph of this shard came from, in words."""
        return f"{self.corpus.name}, line {line}"
