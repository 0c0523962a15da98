"""Instance extraction: filling a pattern's HYPERNYM with a concept, and reading what stands at its HYPONYM."""

from collections.abc import Iterator

from extraction.evidence.bootstrap.discovery import HYPERNYM, HYPONYM, Words
from extraction.evidence.findings import Finding
from extraction.search.passages import MAX_TERM_TOKENS, START, Nouns, Passage, Span, tokens_of
from extraction.search.source import Source
from extraction.wordnet.index import word_key

SNIPPETS_PER_QUERY = 500
VOTE = "bootstrap"


def instances(pattern: Words, concept: str, source: Source, nouns: Nouns) -> Iterator[Finding]:
    for form in nouns.forms(concept):
        own = tokens_of(form)
        place = pattern.index(HYPERNYM)
        filled = [*pattern[:place], *own, *pattern[place + 1 :]]
        slot = filled.index(HYPONYM)
        left, right = filled[:slot], filled[slot + 1 :]
        phrases = [" ".join(token for token in side if token != START) for side in (left, right)]
        for passage in map(Passage, source.search(phrases, SNIPPETS_PER_QUERY)):
            for span in slots(passage, left, right):
                start = span.start - len(left) + place if place < slot else span.end + place - slot - 1
                word = _lemma(passage, span, nouns)
                if word_key(word) != word_key(concept) and nouns.may_be_term(passage.tokens[span.start : span.end]):
                    pieces = passage.pieces(span, Span(start, start + len(own)))
                    yield Finding(VOTE, " ".join(pattern), word, concept, passage.snippet.source, pieces)


def slots(passage: Passage, left: list[str], right: list[str]) -> Iterator[Span]:
    """Each shortest run of up to three words that has `left` before it and `right` after it."""
    found: dict[int, Span] = {}
    for before in passage.find(left):
        spans = (Span(before.end, before.end + length) for length in range(1, MAX_TERM_TOKENS + 1))
        if span := next((span for span in spans if passage.is_words(span) and passage.has(right, span.end)), None):
            found[span.end] = span
    yield from found.values()


def _lemma(passage: Passage, span: Span, nouns: Nouns) -> str:
    written = passage.written(span)
    return nouns.lemma(written) or (written.lower() if span.start == 1 and written[1:].islower() else written)
