"""Which noun phrases stand in a list together, and where each list ends."""

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.chains import open_endings
from extraction.analysis.clauses import verbs_around
from extraction.analysis.language import Language
from extraction.analysis.links import Links
from extraction.analysis.phrases import Phrases
from extraction.analysis.tokens import Tokens
from extraction.arrays import Flags, Ints, flags_at, preceding


def find_lists(
    tokens: Tokens, tags: Ints, phrases: Phrases, links: Links, after: Ints, language: Language
) -> pl.DataFrame:
    """For each phrase: how many of its list stand `earlier` and `later`, and whether the list is `closed`.

    A conjunction closes a list, and so does "etc." `after` is the token after each phrase and its asides.
    """
    comma, conjunction, both, semicolon = _joints(tokens, tags, phrases, links)
    stops = tokens.among([".", "!", "?", ")"], after) | np.append(tokens.opens_paragraph, True)[after]
    pauses = stops | tokens.among([",", ";", *language.conjunctions], after)
    # A clause may follow a semicolon, or ", and": "such as kale, and people queue".
    comma &= ~semicolon | pauses
    plural_inside = (tags[phrases.head - 1] == tag.PLURAL) & (phrases.head > phrases.start)
    both &= (preceding(comma) & (~semicolon | pauses | preceding(semicolon))) | (stops & ~plural_inside)
    # Nor is there a list in "It sells kale and people buy it".
    subjects = np.flatnonzero(
        conjunction & ~preceding(comma) & tag.one_of(tags.take(after, mode="clip"), [tag.VERB, tag.AUXILIARY])
    )
    subjects = subjects[~tokens.matches(language.past_participle, after[subjects]) & ~stops[subjects]]
    conjunction[subjects[verbs_around(phrases.start[subjects], tokens, tags, language).before]] = False
    conjunction |= both

    continues = conjunction | (comma & ~preceding(conjunction))
    starts, number = np.flatnonzero(~continues), np.cumsum(~continues) - 1
    earlier = np.arange(len(number)) - starts[number]
    later = np.bincount(number)[number] - 1 - earlier
    # Two phrases with only a comma between them may be one thing: "Paris, France".
    unfinished = (earlier > 0) & tokens.among(language.conjunctions, after)
    closes = (
        conjunction
        | unfinished
        | open_endings(tokens, language)[after]
        | (stops & ((earlier > 1) | (phrases.depth > 0)))
    )
    closed = np.bincount(number, closes)[number] > 0
    return pl.DataFrame({"earlier": earlier.astype(np.int32), "later": later.astype(np.int32), "closed": closed})


def _joints(tokens: Tokens, tags: Ints, phrases: Phrases, links: Links) -> tuple[Flags, Flags, Flags, Flags]:
    """What joins each phrase to the row before it: a comma, a conjunction or both, and whether the comma is a ";"."""
    kinds = np.append(np.where(tokens.among([";"]), np.uint8(tag.COMMA), tags), np.uint8(0))
    kinds[kinds == tag.DETERMINER] = 0
    rows = np.flatnonzero((links.second == links.first + 1) & (links.between[:, 3] < 0))
    one, two, three = kinds[links.between[rows, :3]].T

    def by_phrase(flags: Flags) -> Flags:
        return flags_at(links.second[rows[flags]], len(phrases))

    alone = (two == 0) & (three == 0)
    return (
        by_phrase((one == tag.COMMA) & alone),
        by_phrase((one == tag.CONJUNCTION) & alone),
        by_phrase((one == tag.COMMA) & (two == tag.CONJUNCTION) & (three == 0)),
        by_phrase(tokens.among([";"], links.between[rows, 0])),
    )
