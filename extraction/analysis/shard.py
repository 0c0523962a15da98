"""The analysis of one shard. It depends on no wordnet and no other shard, so it is done once and kept."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from extraction.analysis import tagging as tag
from extraction.analysis.language import Language
from extraction.analysis.links import find_brackets, find_links
from extraction.analysis.phrases import find_phrases, find_terms
from extraction.analysis.tokens import Tokens
from extraction.arrays import Ints
from extraction.tables import Tables


@dataclass(frozen=True)
class Analysis(Tables):
    #: A row for each distinct token: text, count.
    forms: pl.DataFrame
    #: A row for each distinct spelling of a term: text, and counts of its uses.
    spellings: pl.DataFrame
    #: A row for each noun phrase: its terms (rows of `spellings`), its neighbours (rows of `forms`) and its place.
    phrases: pl.DataFrame
    #: A row for each pair of neighbouring phrases: first, second, gap, through.
    links: pl.DataFrame
    #: A row for each distinct text between two phrases, and `bare`: that text without a closing determiner.
    gaps: pl.DataFrame

    @classmethod
    def of(cls, tokens: Tokens, word_classes: Ints, language: Language) -> Self:
        tags = tag.apply_word_lists(word_classes, tokens, language)
        bracketed = find_brackets(tokens)
        phrases = find_phrases(tokens, tags, bracketed, language)
        spellings, terms = find_terms(tokens, tags, phrases, language)
        links, gaps, lists = find_links(tokens, tags, bracketed, phrases, language)
        openings = np.flatnonzero(tokens.opens_sentence)
        sentence = np.searchsorted(openings, phrases.start, side="right") - 1
        places = {
            "plural": tags[phrases.head] == tag.PLURAL,
            "opens": (phrases.start - openings[sentence] <= tokens.among(['"', "“"])[openings[sentence]])
            | (tags[phrases.start - 1] == tag.COMMA),
            "before_of": tokens.among(language.of).take(phrases.end, mode="clip"),
            "before": tokens.form[phrases.start - 1],
            "after": tokens.form.take(phrases.end, mode="clip"),
            "before_head": tokens.form[phrases.head - 1],
            "after_head": tokens.form.take(phrases.head + 1, mode="clip"),
            # The byte at which all of the phrase's terms end, or start if the head comes first.
            "anchor": (tokens.end if language.head == "last" else tokens.start)[phrases.head],
            "line": tokens.line[phrases.start],
            "start": tokens.start[openings][sentence],
            "end": tokens.end[np.append(openings[1:], len(tokens)) - 1][sentence],
        }
        forms = pl.DataFrame({"text": tokens.forms, "count": np.bincount(tokens.form).astype(np.int32)})
        return cls(forms, spellings, terms.hstack(lists).with_columns(**places), links, gaps)
