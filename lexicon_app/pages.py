"""What the pages have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from extraction.errors import InputError


@contextmanager
def refusals_shown(request: HttpRequest, outcome: str = "") -> Iterator[None]:
    """Turn a service's refusal into a message on the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, f"{error} {outcome}".strip())
