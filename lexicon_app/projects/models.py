import uuid
from pathlib import Path

from django.conf import settings
from django.db import models

from extraction.analysis.language import Language, get_language
from extraction.wordnet.index import WordnetIndex


class Project(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=200)
    language_code = models.CharField(max_length=16)
    folder_name = models.UUIDField(default=uuid.uuid4, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    @property
    def language(self) -> Language:
        return get_language(self.language_code)

    @property
    def folder(self) -> Path:
        return Path(settings.MEDIA_ROOT) / self.folder_name.hex

    @property
    def index_path(self) -> Path:
        return self.folder / "wordnet.sqlite3"

    @property
    def shard_folder(self) -> Path:
        return self.folder / "shards"

    def open_index(self) -> WordnetIndex:
        return WordnetIndex(self.index_path)

    def lock(self) -> None:
        """Inside a transaction: wait until no one else is changing this project's decisions, queue or runs."""
        Project.objects.select_for_update(no_key=True).only("id").get(pk=self.pk)


class Wordnet(models.Model):
    """A lexicon that a project was given: the base that it extends, or one that lends the base its relations."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="wordnets")
    file = models.FileField(max_length=200)
    is_base = models.BooleanField()
    lexicon_id = models.TextField()
    version = models.TextField()
    label = models.TextField()
    license = models.TextField()
    noun_synsets = models.PositiveIntegerField()

    class Meta:
        ordering = ["-is_base", "id"]
