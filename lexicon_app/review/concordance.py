"""Every use of a word in a project's corpora, and the paragraph around one. Both are read straight from the shards."""

import re
import time
from collections.abc import Iterator
from os.path import commonprefix
from typing import NamedTuple

from extraction.analysis.language import Language
from extraction.wordnet.index import word_key
from lexicon_app.corpora.models import Shard
from lexicon_app.projects.models import Project

PAGE_LINES = 40
CONTEXT_CHARACTERS = 90
#: A page stops after this long, and says where to go on from.
SEARCH_SECONDS = 1.5


class Use(NamedTuple):
    before: str
    word: str
    after: str
    source: str
    #: The shard, and the bytes of it at which the word starts and ends.
    at: tuple[int, int, int]


class Page(NamedTuple):
    uses: list[Use]
    #: The shard and byte at which the next page starts.
    next: tuple[int, int] | None


def uses_of(project: Project, lemma: str, *, start: tuple[int, int] = (0, 0)) -> Page:
    """In corpus order, in any letter case, and in the plural too."""
    words = [_forms(word, project.language) for word in word_key(lemma).replace("-", " ").split()]
    if not words:
        return Page([], None)
    choices = ("|".join(map(re.escape, sorted(forms, key=len, reverse=True))).replace("'", "['’]") for forms in words)
    pattern = re.compile(rf"(?<!\w){'[ -]'.join(f'(?:{choice})' for choice in choices)}(?!\w)", re.IGNORECASE)
    stems = max((_stems(forms) for forms in words), key=lambda stems: min(map(len, stems)))
    uses: list[Use] = []
    deadline = time.monotonic() + SEARCH_SECONDS
    for shard in Shard.objects.filter(corpus__project=project, pk__gte=start[0]):
        if time.monotonic() > deadline:
            return Page(uses, (shard.pk, 0))
        data, first = shard.path(project).read_bytes(), start[1] if shard.pk == start[0] else 0
        for offset, line, text in _paragraphs_with(data, stems, first):
            for match in pattern.finditer(text):
                begins = offset + len(text[: match.start()].encode())
                if begins < first:
                    continue
                if len(uses) == PAGE_LINES:
                    return Page(uses, (shard.pk, begins))
                before, after = text[: match.start()][-CONTEXT_CHARACTERS:], text[match.end() :][:CONTEXT_CHARACTERS]
                at = (shard.pk, begins, begins + len(match[0].encode()))
                uses.append(Use(before, match[0], after, shard.source(line), at))
    return Page(uses, None)


def paragraph_at(project: Project, shard: Shard, start: int, end: int) -> Use | None:
    data = shard.path(project).read_bytes()
    if not 0 <= start < end < len(data):
        return None
    offset, line, text = _paragraph_around(data, start)
    whole = text.encode()
    if start < offset:
        return None
    parts = (whole[: start - offset], whole[start - offset : end - offset], whole[end - offset :])
    before, word, after = (part.decode(errors="ignore") for part in parts)
    return Use(before, word, after, shard.source(line), (shard.pk, start, end))


def _forms(word: str, language: Language) -> set[str]:
    regular = {word.removesuffix(rule[1]) + rule[0] for rule in language.plural_endings if word.endswith(rule[1])}
    return {word, *regular, *(plural for plural, singular in language.irregular.items() if singular == word)}


def _stems(forms: set[str]) -> set[bytes]:
    """Text that every form holds, as it may be written. Looking for bytes is many times quicker than for a pattern."""
    shared = commonprefix(list(forms))  # noqa: RUF071 (they are words, not paths)
    stems = {max(stem.split("'"), key=len) for stem in ({shared} if len(shared) > 2 else forms)}
    # `bytes.lower` knows only ASCII.
    return {spelling.encode().lower() for stem in stems for spelling in (stem, stem.capitalize(), stem.upper())}


def _paragraphs_with(data: bytes, stems: set[bytes], position: int) -> Iterator[tuple[int, int, str]]:
    lower = data.lower()
    places = {stem: lower.find(stem, position) for stem in stems}
    while places := {stem: place for stem, place in places.items() if place >= 0}:
        place = min(places.values())
        yield _paragraph_around(data, place)
        position = data.index(b"\n", place) + 1
        places = {stem: known if known >= position else lower.find(stem, position) for stem, known in places.items()}


def _paragraph_around(data: bytes, place: int) -> tuple[int, int, str]:
    """The byte at which its text starts, its line number in the original, and the text."""
    start = data.rfind(b"\n", 0, place) + 1
    line, _, text = data[start : data.index(b"\n", place)].partition(b"\t")
    return start + len(line) + 1, int(line), text.decode()
