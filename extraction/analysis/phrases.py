"""Noun phrases: the matches of a language's regular expression over tags."""

from dataclasses import dataclass

import numpy as np

from extraction.analysis import tagging as tag
from extraction.analysis.language import Language
from extraction.analysis.tokens import Tokens
from extraction.arrays import Ints, tile


@dataclass(frozen=True)
class Phrases:
    """Arrays with one item a noun phrase. Positions are token numbers, and `end` is exclusive."""

    start: Ints
    end: Ints
    head: Ints
    #: The head, except that the "red" of "red and green lentils" is a phrase which borrows its neighbour's noun.
    noun: Ints
    #: How many brackets stand around it.
    depth: Ints

    def __len__(self) -> int:
        return len(self.start)

    def numbers(self, positions: Ints, tokens: Tokens) -> Ints:
        """For each token, the phrase that has it as its position in `positions`, or -1. One more -1 follows."""
        numbers = np.full(len(tokens) + 1, -1, dtype=np.int32)
        numbers[positions] = np.arange(len(self))
        return numbers


def find_phrases(tokens: Tokens, tags: Ints, depth: Ints, language: Language) -> Phrases:
    """The noun phrases outside brackets in text order, then those inside. So the members of a list are neighbours."""
    start, end = tile(tags, tokens.opens_sentence, language.noun_phrase)
    order = np.argsort(depth[start], kind="stable")
    start, end = start[order], end[order]
    hanging = tags[end - 1] == tag.HANGING
    if language.head == "last":
        head = end - 1
    else:
        heads = np.flatnonzero(tag.one_of(tags, [*tag.NOUNS, tag.HANGING]))
        head = heads[np.searchsorted(heads, start)]
    noun, hosts = head.copy(), np.flatnonzero(~hanging)
    if len(hosts):
        nearest = np.searchsorted(hosts, np.flatnonzero(hanging)) - (language.head == "first")
        noun[hanging] = head[hosts.take(nearest, mode="clip")]
    return Phrases(start, end, head, noun, depth[start])
