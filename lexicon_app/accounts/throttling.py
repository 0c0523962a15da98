"""A limit on guessing passwords. It is kept in the database, so that it holds across processes and restarts."""

from datetime import timedelta

from django.utils import timezone

from lexicon_app.accounts.models import LoginAttempt

WINDOW_MINUTES = 15
#: Failures allowed in the window. The wider limits are higher, so that one person can't easily lock others out.
FOR_NAME_AND_ADDRESS, FOR_NAME, FOR_ADDRESS = 5, 30, 100


def admit(*, username: str, address: str) -> bool:
    """Count an attempt before its password is checked, so that many at once can't slip past the limit."""
    attempts = LoginAttempt.objects
    attempts.filter(made_at__lt=timezone.now() - timedelta(minutes=WINDOW_MINUTES)).delete()
    attempt = attempts.create(username=username, address=address)
    admitted = (
        attempts.filter(username=username, address=address).count() <= FOR_NAME_AND_ADDRESS
        and attempts.filter(username=username).count() <= FOR_NAME
        and attempts.filter(address=address).count() <= FOR_ADDRESS
    )
    if not admitted:
        attempt.delete()
    return admitted


def forgive(*, username: str) -> None:
    LoginAttempt.objects.filter(username=username).delete()
