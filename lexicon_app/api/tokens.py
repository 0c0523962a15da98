"""Making, checking and revoking personal tokens."""

import secrets

from django.contrib.auth.models import User
from django.utils import timezone

from extraction.errors import InputError
from extraction.reading.paragraphs import clean
from lexicon_app.accounts.services import digest_of
from lexicon_app.api.models import Token

#: It lets a scanner find a token that was committed by mistake.
PREFIX = "genus_"
MAX_NAME = 100


def create_token(*, user: User, name: str) -> str:
    """Returns the secret, which can't be had again."""
    if not 0 < len(name := clean(name)) <= MAX_NAME:
        raise InputError(f"Give the token a name of up to {MAX_NAME} characters, such as the script that will use it.")
    secret = PREFIX + secrets.token_hex(24)
    Token.objects.create(user=user, name=name, digest=digest_of(secret), ending=secret[-4:])
    return secret


def revoke_token(*, token: Token) -> None:
    token.delete()


def user_with(secret: str) -> User | None:
    token = Token.objects.select_related("user").filter(digest=digest_of(secret), user__is_active=True).first()
    # Only the day is noted, so that reading doesn't wait for SQLite's one writer.
    if token and token.used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(used_on=today)
    return token.user if token else None
