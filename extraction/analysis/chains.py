"""What may be a list, judged by its commas and not by its tags.

A run is a stretch of content words. Runs with only a comma or a conjunction between them form a chain.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.analysis import tagging as tag
from extraction.analysis.language import Language
from extraction.analysis.tokens import Tokens
from extraction.arrays import Flags, Ints, flags_at, following, preceding

MAX_MEMBER_TOKENS = 4
_CONTENT = [*tag.NOUNS, tag.ADJECTIVE, tag.MODIFIER, tag.PARTICIPLE, tag.VERB, tag.ADVERB, tag.LABEL]


@dataclass(frozen=True)
class Runs:
    """Arrays with one item a run. The first three are token positions."""

    first: Ints
    last: Ints
    #: The token after the run, not counting what stands in brackets.
    after: Ints
    #: A cue such as "including" stands before it.
    after_cue: Flags
    after_comma: Flags
    after_conjunction: Flags
    #: "and other" follows it.
    before_other: Flags
    #: Only punctuation, "etc." or the end of the paragraph follows it.
    ends: Flags

    @cached_property
    def length(self) -> Ints:
        return self.last - self.first + 1

    @cached_property
    def short(self) -> Flags:
        return self.length <= MAX_MEMBER_TOKENS

    @cached_property
    def continued(self) -> Flags:
        """A comma or a conjunction joins it to the next run."""
        return following(self.after_comma | self.after_conjunction)

    @cached_property
    def chain(self) -> Ints:
        """A chain ends with its conjunction, or with a run that is too long to be a member."""
        joined = preceding(self.continued)
        return np.cumsum(~joined | preceding(self.after_conjunction) | preceding(~self.short & joined)) - 1

    @cached_property
    def place(self) -> Ints:
        """How many runs of its chain stand before it."""
        return np.arange(len(self.chain)) - np.flatnonzero(np.diff(self.chain, prepend=-1))[self.chain]

    @cached_property
    def size(self) -> Ints:
        return np.bincount(self.chain)[self.chain]

    @cached_property
    def inner(self) -> Flags:
        """It is not the last of its chain."""
        return self.place < self.size - 1

    @cached_property
    def cued(self) -> Flags:
        """A cue opens its chain."""
        return self.in_chain(self.after_cue & (self.place == 0)) > 0

    def in_chain(self, flags: Flags) -> Ints:
        """For each run, how many runs of its chain have the flag."""
        return np.bincount(self.chain[flags], minlength=len(self.chain))[self.chain]


def find_runs(tags: Ints, tokens: Tokens, bracketed: Flags, skipped: Flags, language: Language) -> Runs:
    """The runs that may be a member of a list, an item or a glossary's term."""
    # The text outside brackets comes first, so that an aside doesn't part two members.
    order = np.concatenate([np.flatnonzero(~bracketed & ~skipped), np.flatnonzero(bracketed & ~skipped)])
    kinds, opens = _kinds(tags, tokens, language)[order], tokens.opens_sentence[order]
    content = tag.one_of(kinds, _CONTENT)
    goes_on = content & preceding(content) & ~opens & (preceding(order) + 1 == order)
    first, last = np.flatnonzero(content & ~goes_on), np.flatnonzero(content & ~following(goes_on))

    # What stands before the run and its determiner, and how much of it since the last run.
    lead = first - tag.one_of(preceding(kinds)[first], [tag.DETERMINER, tag.NUMBER])
    between = np.where(opens[lead] | opens[first] | (np.arange(len(first)) == 0), 0, lead - preceding(last) - 1)
    one, two = kinds.take(lead - 1, mode="clip"), kinds.take(lead - 2, mode="clip")
    after_comma = (between == 1) & (one == tag.COMMA)
    after_conjunction = (one == tag.CONJUNCTION) & ((between == 1) | ((between == 2) & (two == tag.COMMA)))
    # "such as dill, and sells" is no list of two.
    after_conjunction &= (between == 1) | preceding(after_comma)

    cues = flags_at(tokens.find(language.list_cues)[1] - 1, len(tags))[order]
    cues |= preceding(cues) & tokens.among([",", ":"], order)
    after_cue = preceding(cues)[lead] & ~opens[first]
    after = np.append(order, len(tags))[last + 1]
    before_other = tokens.among(language.others, after + 1) | tokens.among(language.others, after + 2)
    before_other &= tag.one_of(tags.take(after, mode="clip"), [tag.CONJUNCTION, tag.COMMA])
    ends = tokens.among([".", ";", ")", "!", "?"], after) | np.append(tokens.opens_paragraph, True)[after]
    ends |= open_endings(tokens, language)[after]

    joined = after_comma | after_conjunction
    kept = np.flatnonzero(joined | following(joined) | after_cue | before_other | opens[first])
    flags = (each[kept] for each in (after_cue, after_comma, after_conjunction, before_other, ends))
    return Runs(order[first[kept]], order[last[kept]], after[kept], *flags)


def open_endings(tokens: Tokens, language: Language) -> Flags:
    """Where "etc." or its like starts, with or without its comma. One more item follows those of the tokens."""
    starts = flags_at(tokens.find(language.list_ends)[0], len(tokens) + 1)
    return starts | (following(starts) & np.append(tokens.among([",", ";"]), False))


def _kinds(tags: Ints, tokens: Tokens, language: Language) -> Ints:
    """The tags as lists see them: a semicolon is a comma, and the number of "caspase 3," belongs to its run."""
    kinds = np.where(tokens.among([";"]), np.uint8(tag.COMMA), tags)
    kinds[tokens.among(language.closed_words) & tag.one_of(tags, [tag.ADVERB, tag.ADJECTIVE])] = tag.OTHER
    numbers = np.flatnonzero((tags == tag.NUMBER) & tag.one_of(preceding(tags), [tag.NOUN, tag.NAME]))
    labels = tokens.among([",", ";", ".", ")", "(", *language.conjunctions], numbers + 1)
    labels &= tokens.matches(r"^[0-9]{1,5}(?:\.[0-9]+)?$", numbers) & ~tokens.opens_sentence[numbers]
    kinds[numbers[labels]] = tag.LABEL
    return kinds
