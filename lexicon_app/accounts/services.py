import hashlib

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode


def first_account_token() -> str | None:
    """The secret in the link that creates the first account, or None once there is an account."""
    return None if User.objects.exists() else salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def opens_first_account(token: str) -> bool:
    expected = first_account_token()
    return expected is not None and constant_time_compare(token, expected)


def reset_path(user: User) -> str:
    """The address at which a user sets a new password. It works until they do, or sign in, or three days pass."""
    return reverse(
        "reset_password", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )


def digest_of(secret: str) -> str:
    """What is stored of a token or an invitation. The secret is long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()
