from django.db import models

from lexicon_app.projects.models import Project


class Pattern(models.Model):
    """As the latest extraction measured it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="patterns")
    method = models.CharField(max_length=20)
    text = models.TextField()
    count = models.PositiveIntegerField()
    known_pairs = models.PositiveIntegerField()
    precision = models.FloatField(null=True)
    recall = models.FloatField()
    #: Citations.
    examples = models.JSONField()

    class Meta:
        # Rows are written best first.
        ordering = ["id"]

    @property
    def recall_percent(self) -> float:
        return 100 * self.recall


class Choice(models.Model):
    """An editor's say on a pattern. It outlives every extraction."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="pattern_choices")
    text = models.TextField()
    #: True for a pattern that an editor typed, and False for one that was switched off.
    typed = models.BooleanField()
    editor = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "text"], name="one_choice_a_pattern")]


def editors_choices(project: Project) -> dict[str, list[str]]:
    """As a run's options."""
    choices = list(project.pattern_choices.all())
    return {"typed": [c.text for c in choices if c.typed], "off": [c.text for c in choices if not c.typed]}
