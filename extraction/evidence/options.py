"""The settings of a run. This module is light, so that forms and `--help` can use it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extraction.analysis.language import MAX_GAP_TOKENS, Language, Pattern
from extraction.errors import InputError

SENSES = ["all", "first", "monosemous"]
STARTS = ["f-measure", "usual"]
TEST_FOLDS = 10
TYPED_PRECISION = 0.6
TYPED = re.compile(r"(HYPERNYM|HYPONYM) (.+) (?!\1)(?:HYPERNYM|HYPONYM)")
TOKEN = re.compile(r"(?:[^\W\d_]\.){2,}|[^\s.,;:!?()\[\]\"“”«»…—–/]+|\S")


@dataclass(frozen=True)
class Options:
    #: A learned pattern needs this many pairs, and a pair this many lexical or dependency patterns.
    least_pairs: int = 5
    least_patterns: int = 5
    #: Which of the wordnet's senses the patterns are trained on.
    senses: str = "all"
    #: Propose only parents that have hyponyms already.
    known_hypernyms: bool = False
    #: How much of the corpus is parsed for dependency patterns.
    parse_words: int = 2_000_000
    #: The name of a search source, or empty for the project's own corpora, and the most requests to send it.
    source: str = ""
    budget: int = 600
    #: The hyponyms to search for. If there are none, the corpus's likeliest new terms.
    words: Sequence[str] = ()
    #: (hyponym, hypernym) pairs to discover patterns from, and the concepts to find hyponyms of.
    seeds: Sequence[Sequence[str]] = ()
    concepts: Sequence[str] = ()
    pmi: int = 1
    start: str = "f-measure"
    iterations: int = 3
    #: Patterns that editors typed, and those that they switched off.
    typed: Sequence[str] = ()
    off: Sequence[str] = ()

    def apply_to(self, language: Language) -> Language:
        return replace(language, patterns=[*map(typed_pattern, self.typed), *language.patterns])


def typed_pattern(text: str) -> Pattern:
    """Read a pattern such as "HYPERNYM, among them HYPONYM". An article may stand before the second phrase."""
    tokens = [
        token.upper() if token.upper() in ("HYPERNYM", "HYPONYM") else token.lower() for token in TOKEN.findall(text)
    ]
    if not (found := TYPED.fullmatch(" ".join(tokens))) or "HYP" in found[2]:
        raise InputError("Write HYPERNYM at one end and HYPONYM at the other, as in “HYPERNYM such as HYPONYM”.")
    if len(tokens) - 2 > MAX_GAP_TOKENS:
        raise InputError(f"At most {MAX_GAP_TOKENS} words and punctuation marks may stand between the two.")
    literal = "".join(character if character.isalnum() else f"\\x{{{ord(character):x}}}" for character in found[2])
    return Pattern(found[2], literal, "first" if found[1] == "HYPERNYM" else "second", TYPED_PRECISION, typed=True)
