"""Every address of the site, found in the URLconf, so that a new page is tested and timed without being listed."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.urls import URLPattern, URLResolver, get_resolver, reverse

EXAMPLES = {"IntConverter": 1, "UUIDConverter": "00000000-0000-4000-8000-000000000000"}


def addresses(slug: str) -> dict[str, str]:
    """{name: path}, without the REST API. A number in an address is 1, and any text but the project's slug is "x"."""
    found = {}
    for name, converters in _named(get_resolver().url_patterns, {}):
        examples = {each: EXAMPLES.get(type(converter).__name__, "x") for each, converter in converters.items()}
        found[name] = reverse(name, kwargs=examples | ({"slug": slug} if "slug" in examples else {}))
    return {name: path for name, path in found.items() if not path.startswith("/api/")}


def _named(
    patterns: Iterable[URLPattern | URLResolver], converters: dict[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    for pattern in patterns:
        own = {**converters, **pattern.pattern.converters}
        if isinstance(pattern, URLResolver):
            if not pattern.namespace:
                yield from _named(pattern.url_patterns, own)
        elif pattern.name:
            yield pattern.name, own
