"""A candidate's evidence sentences, read from the shards that it cites."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from extraction.reading.quotes import Citation, plain, read_quote
from extraction.reading.shards import cite
from lexicon_app.corpora.models import Shard
from lexicon_app.projects.models import Project
from lexicon_app.review import sql

# Sentences that share more of their words than this say the same thing.
MOST_OVERLAP = 0.7


class Sentence(TypedDict):
    #: "states" the relation, "supports" it through a broader word, "lists" the word with a sibling, or "uses" it.
    kind: str
    source: str
    pieces: list[tuple[str, str]]
    #: The shard, and the bytes of it at which the word starts and ends. A decision doesn't keep this.
    at: NotRequired[tuple[int, int, int]]


class SentenceReader:
    def __init__(self, project: Project) -> None:
        self._project = project
        #: Each shard's text and its places, or None if its corpus is gone.
        self._shards: dict[int, tuple[Path, Path] | None] = {}

    def read(self, citations: Sequence[Sequence[Any]], *, located: bool = False) -> list[Sentence]:
        """The sentences whose corpus is still there, without near-duplicates."""
        self.prepare(citations)
        sentences: list[Sentence] = []
        seen: list[set[str]] = []
        for citation in citations:
            if sentence := self._sentence(citation, located):
                words = set(plain(sentence["pieces"]).lower().split())
                if all(len(words & other) <= MOST_OVERLAP * len(words | other) for other in seen):
                    seen.append(words)
                    sentences.append(sentence)
        return sentences

    def _sentence(self, citation: Sequence[Any], located: bool) -> Sentence | None:
        kind, *rest = citation
        if is_snippet(citation):
            return {"kind": kind, "source": rest[0], "pieces": [(role, text) for role, text in rest[1]]}
        place = Citation(*rest)
        if not (shard := self._shards[place.shard]):
            return None
        text, places = shard
        sentence: Sentence = {"kind": kind, "source": cite(places, place.line), "pieces": read_quote(text, place)}
        if located:
            sentence["at"] = (place.shard, place.word_start, place.word_end)
        return sentence

    def prepare(self, citations: Iterable[Sequence[Any]]) -> None:
        """Look up the shards of many citations in one query."""
        if shard_ids := {citation[1] for citation in citations if not is_snippet(citation)} - self._shards.keys():
            self._shards |= dict.fromkeys(shard_ids)
            query = (
                "SELECT s.* FROM corpora_shard s JOIN corpora_corpus c ON c.id = s.corpus_id"
                f" WHERE c.project_id = %s AND s.id IN ({sql.slots(shard_ids)})"
            )
            for shard in Shard.objects.raw(query, [self._project.pk, *shard_ids]):
                self._shards[shard.pk] = (shard.path(self._project), Path(shard.places.path))


def is_snippet(citation: Sequence[Any]) -> bool:
    """A citation is [kind, *Citation], or [kind, source, pieces] for text that is in no shard."""
    return isinstance(citation[1], str)


def with_marks_swapped(citation: Sequence[Any]) -> list[Any]:
    kind, *rest = citation
    if is_snippet(citation):
        return [kind, rest[0], [[{"word": "other", "other": "word"}.get(role, ""), text] for role, text in rest[1]]]
    place = Citation(*rest)
    word, other = (place.word_start, place.word_end), (place.other_start, place.other_end)
    return [kind, *place._replace(word_start=other[0], word_end=other[1], other_start=word[0], other_end=word[1])]
