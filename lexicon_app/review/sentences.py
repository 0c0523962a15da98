"""A candidate's evidence sentences, read from the shards that it cites."""

from collections.abc import Sequence
from typing import Any, TypedDict

from extraction.reading.quotes import Citation, plain, read_quote
from lexicon_app.corpora.models import Shard
from lexicon_app.projects.models import Project

# Sentences that share more of their words than this say the same thing.
MOST_OVERLAP = 0.7


class Sentence(TypedDict):
    #: "states" the relation, "supports" it through a broader word, "lists" the word with a sibling, or "uses" it.
    kind: str
    source: str
    pieces: list[tuple[str, str]]


class SentenceReader:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._shards: dict[int, Shard | None] = {}

    def read(self, citations: Sequence[Sequence[Any]]) -> list[Sentence]:
        """The sentences whose corpus is still there, without near-duplicates."""
        self._look_up({citation[1] for citation in citations} - self._shards.keys())
        sentences: list[Sentence] = []
        seen: list[set[str]] = []
        for kind, *numbers in citations:
            citation = Citation(*numbers)
            if shard := self._shards[citation.shard]:
                pieces = read_quote(shard.path(self._project), citation)
                words = set(plain(pieces).lower().split())
                if all(len(words & other) <= MOST_OVERLAP * len(words | other) for other in seen):
                    seen.append(words)
                    sentences.append({"kind": kind, "source": shard.source(citation.line), "pieces": pieces})
        return sentences

    def _look_up(self, shard_ids: set[int]) -> None:
        if shard_ids:
            self._shards |= dict.fromkeys(shard_ids)
            for shard in Shard.objects.filter(pk__in=shard_ids, corpus__project=self._project).select_related("corpus"):
                self._shards[shard.pk] = shard
