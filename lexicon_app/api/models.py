from django.conf import settings
from django.db import models


class Token(models.Model):
    """It acts as its user. Only its digest is kept, so the database gives no token away."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    #: Its last characters, by which its owner can tell which script holds it.
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField(null=True)

    class Meta:
        ordering = ["-id"]
