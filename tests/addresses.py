"""Every address of the site, found in the URLconf, so that a new page is tested without being listed."""

from django.urls import URLResolver, get_resolver, reverse


def addresses(slug, **values):
    """{name: path}, without the REST API. Any text in an address is "x", unless `values` gives it."""
    found = {}

    def walk(patterns, converters):
        for pattern in patterns:
            own = converters | pattern.pattern.converters
            if isinstance(pattern, URLResolver):
                if not pattern.namespace:
                    walk(pattern.url_patterns, own)
            elif pattern.name:
                arguments = {name: given.get(name) or example(converter) for name, converter in own.items()}
                found[pattern.name] = reverse(pattern.name, kwargs=arguments)

    given = {"slug": slug, **values}
    walk(get_resolver().url_patterns, {})
    return {name: path for name, path in found.items() if not path.startswith("/api/")}


def example(converter):
    kind = type(converter).__name__
    return {"IntConverter": 1, "UUIDConverter": "00000000-0000-4000-8000-000000000000"}.get(kind, "x")
