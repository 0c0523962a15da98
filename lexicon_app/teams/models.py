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
