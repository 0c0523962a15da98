from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandParser

from extraction.errors import InputError
from lexicon_app.api.tokens import create_token
from lexicon_app.management.base import GenusCommand


class Command(GenusCommand):
    help = "Print a new API token that acts as a user. They can revoke it on their API tokens page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--name", default="Made on the server", help="what the token is for")

    def handle(self, *, username: str, name: str, **options: Any) -> str:
        if (user := User.objects.filter(username=username, is_active=True).first()) is None:
            raise InputError(f"There is no user '{username}'. The first account is made by the link from: genus serve")
        return create_token(user=user, name=name)
