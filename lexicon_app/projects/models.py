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
    #: An index is opened as immutable, so each release of the wordnet gets a file of its own.
    index_name = models.CharField(max_length=60, default="wordnet.sqlite3")
    # What exports say about the lexicon that the project makes.
    lexicon_id = models.CharField(max_length=100, blank=True)
    lexicon_label = models.CharField(max_length=200, blank=True)
    license = models.CharField(max_length=500, blank=True)
    email = models.EmailField(blank=True)
    url = models.URLField(blank=True)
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
        return self.folder / self.index_name

    @property
    def shard_folder(self) -> Path:
        return self.folder / "shards"

    def open_index(self) -> WordnetIndex:
        return WordnetIndex(self.index_path)

    def lock(self) -> None:
        """Inside a transaction: wait until no one else is changing this project's decisions, queue or runs."""
        Project.objects.select_for_update(no_key=True).only("id").get(pk=self.pk)


class Wordnet(models.Model):
    """A lexicon that a project was given: the base that it grows, an extension of that, or a lender of relations."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="wordnets")
    file = models.FileField(max_length=200)
    is_base = models.BooleanField()
    is_extension = models.BooleanField(default=False)
    lexicon_id = models.TextField()
    version = models.TextField()
    label = models.TextField()
    language = models.TextField()
    license = models.TextField()
    noun_synsets = models.PositiveIntegerField()

    class Meta:
        # An extension is stored after the one that it extends.
        ordering = ["-is_base", "id"]

    @property
    def role(self) -> str:
        return "base" if self.is_base else "extension" if self.is_extension else "lender"

    @property
    def specifier(self) -> str:
        return f"{self.lexicon_id}:{self.version}"


class Outcome(models.TextChoices):
    """What a move to another release does with a decision."""

    KEPT = "kept", "Stand as they are"
    FOLLOWED = "followed", "Follow their synsets to new ids"
    ABSORBED = "absorbed", "Are part of the new release"
    STRANDED = "stranded", "Can’t follow, and need an editor"


class Move(models.Model):
    """A change of the project's wordnet to another release."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="moves")
    source = models.TextField()
    destination = models.TextField()
    editor = models.TextField(blank=True)
    #: The number of decisions with each outcome.
    counts = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    @property
    def outcomes(self) -> list[tuple[Outcome, int]]:
        return [(outcome, self.counts.get(outcome, 0)) for outcome in Outcome]


class MovedDecision(models.Model):
    """A decision that a move undid, and why."""

    move = models.ForeignKey(Move, models.CASCADE, related_name="decisions", db_index=False)
    #: The id of the `Decision`, which is never deleted. Its app depends on this one, so it is no foreign key.
    decision = models.BigIntegerField()
    outcome = models.CharField(max_length=10, choices=Outcome)
    word = models.TextField()
    statement = models.TextField()
    verdict = models.CharField(max_length=10)
    cause = models.TextField()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["move", "outcome", "id"])]
