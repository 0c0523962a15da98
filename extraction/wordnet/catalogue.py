"""Wordnets by id, from the index that the `wn` library keeps."""

from pathlib import Path

import httpx
import wn

from extraction.errors import InputError


def download(specifier: str) -> Path:
    """Fetch a wordnet such as "oewn:2024", into the cache of `wn`. It may be an archive."""
    try:
        # This refuses a URL, which `wn.download` would fetch on a user's say-so.
        wn.config.get_project_info(specifier)  # type: ignore[attr-defined]
    except wn.Error as error:
        raise InputError(f"{specifier}: no such file, and not in wn's index of wordnets ({error}).") from error
    try:
        return wn.download(specifier, add=False, progress_handler=None)
    except (wn.Error, httpx.HTTPError) as error:
        cause = error.__cause__ or error
        raise InputError(f"{specifier}: the download failed ({cause}). Try again, or give the file itself.") from error
