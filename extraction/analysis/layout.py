"""Lists that are set out as paragraphs, and the entries of glossaries."""

from dataclasses import dataclass

import numpy as np

from extraction.analysis import tagging as tag
from extraction.analysis.clauses import verbs_around
from extraction.analysis.language import ENTRY_MARKS, MAX_HEADWORD_TOKENS, Language
from extraction.analysis.tokens import STOPS, Tokens
from extraction.arrays import Flags, Ints, following, preceding

MAX_BARE_ITEM_TOKENS = 8
MAX_ENTRY_PARAGRAPHS = 4


@dataclass(frozen=True)
class Items:
    """Arrays with one item for each item of a list: its first token, and the last token of the list's lead-in."""

    start: Ints
    lead_in: Ints


def find_items(tokens: Tokens, language: Language) -> Items:
    """Word processors and web pages keep bullets out of the text, so short paragraphs after a colon count too."""
    start = np.flatnonzero(tokens.opens_paragraph)
    last = np.append(start[1:], len(tokens)) - 1
    bulleted, colon, stop = tokens.bulleted[start], tokens.among([":"], last), tokens.among(STOPS, last)
    short = last - start < MAX_BARE_ITEM_TOKENS
    runs_on = tokens.among([",", ";", *language.conjunctions], last)
    bare = ~bulleted & short & (~stop | preceding(runs_on) | (last - start < 3))
    leads = colon | (following(bulleted) & ~bulleted & ~stop)
    # A list keeps to one style, so a heading after its last bullet is no item.
    is_item = ~leads & (bulleted | (bare & (~preceding(bulleted) | preceding(leads))))
    lead_in = np.maximum.accumulate(np.where(is_item, 0, np.arange(len(start))))
    # Without bullets, a heading stands out only by its capital among small items.
    capital = tokens.matches(r"^\p{Lu}", start)
    strays = np.cumsum(is_item & ~bulleted & capital & ~capital.take(lead_in + 1, mode="clip"))
    is_item &= leads[lead_in] & (strays == strays[lead_in])
    return Items(start[is_item], last[lead_in[is_item]])


def find_definitions(tokens: Tokens, tags: Ints, language: Language) -> Ints:
    """The first tokens of definitions that stand in the paragraph after their term, as in a table.

    Unlike the text under a heading, a definition has an article and no verb, and other entries stand around it.
    """
    start = np.flatnonzero(tokens.opens_paragraph)
    after_term = (start - preceding(start) <= MAX_HEADWORD_TOKENS) & (start > 0) & tokens.matches(r"\w$", start - 1)
    number = np.flatnonzero(after_term & tokens.among(language.articles, start))
    number = number[~tokens.among(language.notices, start[number] - 1)]
    if len(number) < 2:
        return start[:0]
    # Taggers take the participle of "a rope used for" for a finite verb.
    doubtful = np.flatnonzero(tags == tag.VERB)
    tags = tags.copy()
    tags[doubtful[tokens.matches(language.past_participle, doubtful)]] = tag.PARTICIPLE
    number = number[~verbs_around(start[number], tokens, tags, language).after]
    close = np.diff(number) <= MAX_ENTRY_PARAGRAPHS
    return start[np.union1d(number[1:][close], number[:-1][close])]


def before_definition(tokens: Tokens, language: Language, positions: Ints) -> Flags:
    """Whether the token at each position is a mark that may end a glossary's term. "Note:" is no such term."""
    set_off = tokens.spaced.take(positions + 1, mode="clip") | tokens.among(["—"], positions)
    return tokens.among(ENTRY_MARKS, positions) & set_off & ~tokens.among(language.notices, positions - 1)
