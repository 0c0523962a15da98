from django.contrib.auth.models import User
from django.utils.crypto import constant_time_compare, salted_hmac


def first_account_token() -> str | None:
    """The secret in the link that creates the first account, or None once there is an account."""
    return None if User.objects.exists() else salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def opens_first_account(token: str) -> bool:
    expected = first_account_token()
    return expected is not None and constant_time_compare(token, expected)
