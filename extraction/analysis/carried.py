"""The annotation that a corpus came with, in the form that analysis takes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from extraction.analysis import tagging
from extraction.analysis.language import Language
from extraction.analysis.tokens import Tokens
from extraction.arrays import Ints
from extraction.reading.annotation import WordClass


def carried_classes(shard: Path, tokens: Tokens) -> Ints:
    """Each token's word class. Where the corpus had several words for one token, as for "l'eau", the last decides."""
    tags = np.full(256, tagging.OTHER, np.uint8)
    for word_class in WordClass:
        tags[ord(word_class)] = getattr(tagging, word_class.name)
    starts_character = np.fromfile(shard, np.uint8) & 0xC0 != 0x80
    character = np.cumsum(starts_character, dtype=np.int32) - 1
    return tags[np.fromfile(shard.with_suffix(".classes"), np.uint8)[character[tokens.end - 1]]]


def carried_lemmas(shards: Iterable[Path]) -> dict[str, str]:
    """The lemma of each plural noun: the one that most shards give it."""
    lines = Counter(line for shard in shards for line in shard.with_suffix(".lemmas").read_bytes().splitlines())
    pairs = (line.decode().partition("\t") for line, _ in reversed(lines.most_common()))
    # A tagger gives a word that it doesn't know as its own lemma, and there the language's rules do better.
    return {form: lemma for form, _, lemma in pairs if form != lemma}


def with_carried_lemmas(language: Language, shards: Iterable[Path]) -> Language:
    return replace(language, irregular=carried_lemmas(shards) | language.irregular)
