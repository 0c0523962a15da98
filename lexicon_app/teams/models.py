from django.conf import settings
from django.db import models

from lexicon_app.projects.models import Project


class Role(models.IntegerChoices):
    VIEWER = 1
    EDITOR = 2
    OWNER = 3


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_in_a_project")]


class Invitation(models.Model):
    """A link that makes one person a member. Only its digest is kept, so the database gives no link away."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    role = models.PositiveSmallIntegerField(choices=Role)
    #: Whom it is meant for, as a reminder.
    label = models.CharField(max_length=100, blank=True)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()


class Policy(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, related_name="policy")
    #: The percentage of words whose cards go to a second editor.
    overlap = models.PositiveSmallIntegerField(default=0)
