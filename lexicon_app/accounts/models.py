from django.db import models


class LoginAttempt(models.Model):
    """A recent attempt to sign in that has not succeeded."""

    username = models.TextField(db_index=True)
    address = models.TextField(db_index=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)
