"""Which text spaCy tags: all of a small corpus, or a sample of a large one that teaches a faster tagger."""

from collections.abc import Sequence
from typing import Protocol

SAMPLE_WORDS = 125_000
# A text of up to this many times the sample is tagged whole.
WHOLE = 2
SAMPLED_SHARDS = 8


class Text(Protocol):
    @property
    def words(self) -> int: ...
    @property
    def annotated(self) -> bool: ...


def sample_of[Shard: Text](shards: Sequence[Shard]) -> list[Shard]:
    """Shards from all through the text, with enough words between them. None if no tagger has to be taught."""
    untagged = [shard for shard in shards if not shard.annotated]
    if _words(untagged) <= WHOLE * SAMPLE_WORDS:
        return []
    stride = max(1, len(untagged) // SAMPLED_SHARDS)
    while _words(untagged[::stride]) < SAMPLE_WORDS:
        stride -= 1
    return untagged[::stride]


def share_to_tag(sample: Sequence[Text]) -> float:
    """How much of each sampled shard."""
    return SAMPLE_WORDS / _words(sample)


def _words(shards: Sequence[Text]) -> int:
    return sum(shard.words for shard in shards)
