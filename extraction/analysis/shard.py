"""The analysis of one shard. It depends on no wordnet and no other shard, so it is done once and kept."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.abbreviations import Abbreviations, find_abbreviations, tabulate_abbreviations, tag_long_forms
from extraction.analysis.chains import find_runs
from extraction.analysis.clauses import verbs_around
from extraction.analysis.language import Language
from extraction.analysis.layout import before_definition, find_definitions, find_items
from extraction.analysis.links import (
    bracket_depths,
    find_skipped,
    joined,
    link_entries,
    link_items,
    link_neighbours,
    tabulate_links,
)
from extraction.analysis.lists import find_lists
from extraction.analysis.members import tag_members
from extraction.analysis.phrases import Phrases, find_phrases
from extraction.analysis.retagging import look_plural, retag
from extraction.analysis.spellings import anchors, find_terms
from extraction.analysis.tokens import STOPS, Tokens
from extraction.arrays import Flags, Ints, flags_at, preceding
from extraction.tables import Tables


@dataclass(frozen=True)
class Analysis(Tables):
    #: A row for each distinct token: text, count.
    forms: pl.DataFrame
    #: A row for each distinct spelling of a term: text, counts of its uses, and its place beside its phrase.
    spellings: pl.DataFrame
    #: A row for each noun phrase: its terms (rows of `spellings`), its neighbours (rows of `forms`) and its place.
    phrases: pl.DataFrame
    #: A row for each pair of neighbouring phrases: first, second, gap, through, outranked.
    links: pl.DataFrame
    #: A row for each distinct text between two phrases, and `bare`: that text without a closing determiner.
    gaps: pl.DataFrame
    #: A row each time that an abbreviation is defined: word and other (rows of `spellings`), short, and their place.
    abbreviations: pl.DataFrame

    @classmethod
    def of(cls, tokens: Tokens, word_classes: Ints, language: Language) -> Self:
        depth, items = bracket_depths(tokens), find_items(tokens, language)
        skipped = find_skipped(tokens, depth, language)
        tags = retag(word_classes, tokens, language)
        defined = find_abbreviations(tokens, language)
        tag_long_forms(tags, tokens, defined, language)
        definitions = find_definitions(tokens, tags, language)
        tag_members(tags, tokens, find_runs(tags, tokens, depth > 0, skipped, language), items, definitions, language)
        phrases = find_phrases(tokens, tags, depth, language)
        spellings, terms = find_terms(tokens, tags, phrases, language)
        spellings, abbreviations = tabulate_abbreviations(tokens, tags, defined, spellings, language)

        outside = ~skipped & (depth == 0)
        after = np.where(phrases.depth == 0, _next_of(outside)[phrases.end], _next_of(~skipped)[phrases.end])
        neighbours = link_neighbours(tokens, tags, depth, skipped, phrases)
        listed = link_items(tokens, tags, outside, phrases, items, language)
        entries = link_entries(tokens, phrases, definitions)
        links, gaps = tabulate_links(tokens, tags, phrases, joined([neighbours, listed, entries]), language)
        table = terms.hstack(find_lists(tokens, tags, phrases, neighbours, after, language)).with_columns(
            **_grammar(tokens, tags, phrases, after, definitions, defined, language),
            item=flags_at(listed.second, len(phrases)),
            before=tokens.form[phrases.start - 1],
            after=tokens.form.take(phrases.end, mode="clip"),
            before_head=tokens.form[phrases.head - 1],
            after_head=tokens.form.take(phrases.head + 1, mode="clip"),
            anchor=anchors(tokens, phrases, language),
            **_sentences(tokens, phrases.start),
        )
        counts = np.bincount(tokens.form, minlength=len(tokens.forms)).astype(np.int32)
        forms = pl.DataFrame({"text": tokens.forms, "count": counts})
        abbreviations = abbreviations.with_columns(**_sentences(tokens, defined.short))
        return cls(forms, spellings, table, links, gaps, abbreviations)


def _next_of(kept: Flags) -> Ints:
    """For each position, and the one past the end, the first kept token from there on."""
    positions = np.arange(len(kept) + 1, dtype=np.int32)
    positions[:-1][~kept] = len(kept)
    return np.minimum.accumulate(positions[::-1])[::-1]


def _sentences(tokens: Tokens, positions: Ints) -> dict[str, Ints]:
    """The line and the bytes of the sentence around each token."""
    openings, sentence = np.flatnonzero(tokens.opens_sentence), tokens.sentence[positions]
    return {
        "line": tokens.line[positions],
        "start": tokens.start[openings][sentence],
        "end": tokens.end[tokens.sentence_ends][sentence],
    }


def _grammar(
    tokens: Tokens,
    tags: Ints,
    phrases: Phrases,
    after: Ints,
    definitions: Ints,
    defined: Abbreviations,
    language: Language,
) -> dict[str, Flags]:
    """What patterns ask of a phrase and its clause."""
    start, plural = phrases.start, tags[phrases.noun] == tag.PLURAL
    first = (tokens.opens_sentence | preceding(tokens.opens_sentence & tokens.among(['"', "“"])))[start]
    # A long form is one subject, however many phrases it has: "Loss of load (LOL) is a".
    opening = tokens.opens_sentence[defined.first - (tags[defined.first - 1] == tag.DETERMINER) * (defined.first > 0)]
    ends_subject = flags_at(defined.last[opening], len(tokens))[phrases.end - 1]
    # "EEG: electroencephalogram" gives a long form, not a hypernym.
    defines = before_definition(tokens, language, after) & ~np.isin(after + 1, defined.first)
    kinds = np.flatnonzero(tokens.among(language.kind_nouns, start - 2) & tokens.among(language.of, start - 1))
    verbs = verbs_around(start, tokens, tags, language)
    return {
        "plural": plural,
        # "kinds of cheese" has examples as a plural does.
        "several": plural | flags_at(kinds[look_plural(start[kinds] - 2, tokens, language)], len(start)),
        "opens": first | ends_subject | (tags[start - 1] == tag.COMMA),
        "entry": first & (defines | np.isin(phrases.end, definitions)),
        "subject": tags.take(after, mode="clip") == tag.AUXILIARY,
        # A heading or a caption needs no verb.
        "lacks_verb": ~verbs.before & ~verbs.after & tokens.among(STOPS, tokens.sentence_ends)[tokens.sentence[start]],
        "before_of": tokens.among(language.of, phrases.end),
    }
