"""The two kinds of remote source: MediaWiki's search API, and SearXNG's."""

import html
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urljoin

from extraction.errors import InputError
from extraction.reading.paragraphs import clean
from extraction.search.client import Busy, Client
from extraction.search.source import Snippet, quoted


class MediaWiki:
    """The client's URL is that of api.php."""

    PAGE_RESULTS = 50
    MAX_QUERY_CHARACTERS = 300
    BUSY = frozenset({"maxlag", "ratelimited", "cirrussearch-too-busy-error", "cirrussearch-backend-error"})

    def __init__(self, client: Client) -> None:
        self._client = client

    def search(self, phrases: Sequence[str], limit: int) -> list[Snippet]:
        query, found = quoted(phrases), list[Snippet]()
        parameters: dict[str, str | int] = {
            "action": "query",
            "list": "search",
            "srsearch": query,
            "srwhat": "text",
            "srprop": "snippet",
            "srlimit": self.PAGE_RESULTS,
            "maxlag": 5,
            "format": "json",
            "formatversion": 2,
        }
        while len(found) < limit and 0 < len(query) <= self.MAX_QUERY_CHARACTERS:
            reply = self._client.get(parameters, self._check)
            for page in reply["query"]["search"]:
                text = html.unescape(re.sub(r"<[^>]*>", "", page.get("snippet", "")))
                found.append(Snippet(clean(text), urljoin(self._client.url, f"index.php?curid={page['pageid']}")))
            if not reply.get("continue") or not reply["query"]["search"]:
                break
            parameters = parameters | reply["continue"]
        return found[:limit]

    def _check(self, reply: Any) -> None:
        error = reply.get("error", {})
        if isinstance(error, dict) and error.get("code") in self.BUSY:
            raise Busy(error["code"])
        if error or "search" not in reply.get("query", {}):
            cause = error.get("info") if isinstance(error, dict) else error
            raise InputError(
                f"The search source {self._client.name} refused a query: {cause or 'it is not a MediaWiki API'}"
            )


class SearXNG:
    """The client's URL is that of the instance's /search."""

    MAX_PAGES = 3

    def __init__(self, client: Client) -> None:
        self._client = client

    def search(self, phrases: Sequence[str], limit: int) -> list[Snippet]:
        query, found = quoted(phrases), dict[str, Snippet]()
        for page in range(1, self.MAX_PAGES + 1 if query else 0):
            results = self._client.get({"q": query, "format": "json", "pageno": page}, self._check)["results"]
            # An engine that can't page gives its first page again.
            new = [result for result in results if result["url"] not in found]
            found |= {result["url"]: Snippet(clean(result.get("content") or ""), result["url"]) for result in new}
            if not new or len(found) >= limit:
                break
        return list(found.values())[:limit]

    def _check(self, reply: Any) -> None:
        if "results" not in reply:
            raise InputError(
                f"The search source {self._client.name} refused a query: {reply.get('error', 'it is not SearXNG')}"
            )
        # Otherwise "nothing found" would be cached for a search that never happened.
        if not reply["results"] and reply.get("unresponsive_engines"):
            raise Busy("its engines did not respond")


SERVICES: dict[str, type[MediaWiki | SearXNG]] = {"mediawiki": MediaWiki, "searxng": SearXNG}
