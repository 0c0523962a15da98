"""A quick look at the start of an upload."""

import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from extraction.errors import InputError
from extraction.reading.corpus import read_corpus
from extraction.reading.languages import LanguageTally
from extraction.reading.sources import Report

PATIENCE_SECONDS = 5
READ_CHARACTERS = 50_000
SHOWN_PARAGRAPHS = 12
SHOWN_CHARACTERS = 600


class _OutOfTime(Exception):
    """The first text lies deep in the file. The preview does without it."""


@dataclass
class Preview:
    report: Report = field(default_factory=Report)
    #: The first paragraphs, shortened, each with its source in words.
    paragraphs: list[dict[str, str]] = field(default_factory=list)
    #: The words that were read, and whether that was all of them.
    words: int = 0
    complete: bool = False
    annotated: bool = False
    #: The language that those words are in, if it clearly isn't the expected one.
    other_language: str = ""
    #: Why the file can't be added as it is. If the report has columns, choosing one may help.
    error: str = ""


def preview(path: Path, name: str, language: str, column: str = "") -> Preview:
    """`language` is the ISO code of the language that the text should be in."""
    found, tally, size = Preview(), LanguageTally(), 0
    deadline = time.monotonic() + PATIENCE_SECONDS

    def stop_in_time(share: float) -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    try:
        with closing(read_corpus(path, name, column=column, report=found.report, progress=stop_in_time)) as paragraphs:
            for place, text, document, annotation, _ in tally.watching(paragraphs):
                if len(found.paragraphs) < SHOWN_PARAGRAPHS:
                    shown = text if len(text) <= SHOWN_CHARACTERS else f"{text[:SHOWN_CHARACTERS]}…"
                    found.paragraphs.append({"source": document.cite(place), "text": shown})
                found.words += text.count(" ") + 1
                found.annotated |= annotation is not None
                if (size := size + len(text)) > READ_CHARACTERS:
                    break
            else:
                found.complete = True
    except _OutOfTime:
        pass
    except InputError as error:
        found.error = str(error)
    found.other_language = tally.other_than(language)
    return found
