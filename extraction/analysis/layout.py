"""Lists that are set out as paragraphs, and the entries of glossaries."""

from dataclasses import dataclass

import numpy as np

from extraction.analysis.language import Language
from extraction.analysis.tokens import STOPS, Tokens
from extraction.arrays import Flags, Ints, following, preceding

MAX_BARE_ITEM_TOKENS = 8
#: What stands between a glossary's term and its definition.
ENTRY_MARKS = [":", "–", "—", "-", "="]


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


def before_definition(tokens: Tokens, language: Language, positions: Ints) -> Flags:
    """Whether the token at each position is a mark that may end a glossary's term. "Note:" is no such term."""
    set_off = tokens.spaced.take(positions + 1, mode="clip") | tokens.among(["—"], positions)
    return tokens.among(ENTRY_MARKS, positions) & set_off & ~tokens.among(language.notices, positions - 1)
