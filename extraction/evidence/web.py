"""Web extraction (Tjong Kim Sang and others, 3.3 and 3.4): "such as" and "and" queries around a given hyponym."""

from collections.abc import Iterator
from dataclasses import replace

from extraction.evidence.combined import as_votes
from extraction.evidence.findings import Finding
from extraction.evidence.morphology import heads_and_suffixes
from extraction.evidence.votes import Context, Role, Votes
from extraction.search.passages import MAX_TERM_TOKENS, Nouns, Passage, Span, tokens_of
from extraction.search.source import Source
from extraction.wordnet.index import word_key

SNIPPETS_PER_QUERY = 50
SUCH_AS, AND = "web pattern", "web list"


def queries(word: str, nouns: Nouns) -> Iterator[tuple[str, str, str]]:
    """(vote, link, form). A link that stands before the form ends in a space, and one that follows starts with one."""
    language = nouns.language
    for form in nouns.forms(word):
        for link in language.such_as_queries:
            yield SUCH_AS, f"{link} ", form
        yield AND, f"{language.conjunctions[0]} ", form
        yield AND, f" {language.conjunctions[0]}", form


def search_around(word: str, source: Source, nouns: Nouns) -> Iterator[Finding]:
    """The known nouns at the other end of each query's link."""
    for vote, link, form in queries(word, nouns):
        before = link.endswith(" ")
        phrase = link + form if before else form + link
        pattern = f"HYPERNYM {link}HYPONYM" if vote == SUCH_AS else ""
        length = len(tokens_of(form))
        for passage in map(Passage, source.search([phrase], SNIPPETS_PER_QUERY)):
            for found in passage.find(tokens_of(phrase)):
                own = Span(found.end - length, found.end) if before else Span(found.start, found.start + length)
                other = _noun_before(passage, found.start, nouns) if before else _noun_after(passage, found.end, nouns)
                if other and word_key(other[1]) != word_key(word):
                    yield Finding(vote, pattern, word, other[1], passage.snippet.source, passage.pieces(own, other[0]))


def web(context: Context) -> list[Votes]:
    """The word's morphological hypernym counts as one more sighting of a pattern, before the scores are worked out."""
    patterns, lists = context.found(SUCH_AS), context.found(AND)
    patterns = patterns.filter(~patterns["pattern"].is_in(list(context.material.options.off)))
    f, g = context.weights(patterns), context.weights(lists)
    searched = f.sum(axis=1) + g.sum(axis=1) > 0
    spelling = [
        replace(vote, weights=vote.weights.multiply(searched[:, None]).tocsr(), trust=0)
        for vote in heads_and_suffixes(context)
    ]
    sources = [Votes(SUCH_AS, Role.HYPERNYM, f, sentences=patterns), Votes(AND, Role.NEIGHBOUR, g, sentences=lists)]
    return [
        as_votes("web", f + sum(vote.weights.sign() for vote in spelling), g, context),
        *(replace(vote, counts=False) for vote in [*sources, *spelling]),
    ]


def _noun_before(passage: Passage, end: int, nouns: Nouns) -> tuple[Span, str] | None:
    end -= passage.tokens[end - 1] == ","
    # Where the head comes first, an adjective may follow it: "enfermedades infecciosas como".
    ends = [end, end - 1] if nouns.language.head == "first" and passage.is_words(Span(end - 1, end)) else [end]
    return _first_noun(passage, [Span(e - n, e) for e in ends for n in range(MAX_TERM_TOKENS, 0, -1)], nouns)


def _noun_after(passage: Passage, start: int, nouns: Nouns) -> tuple[Span, str] | None:
    return _first_noun(passage, [Span(start, start + n) for n in range(MAX_TERM_TOKENS, 0, -1)], nouns)


def _first_noun(passage: Passage, spans: list[Span], nouns: Nouns) -> tuple[Span, str] | None:
    language = nouns.language
    # A wordnet has "a", "in" and "other" among its nouns.
    barred = {*language.function_words, *language.indefinite_articles, *language.prepositions, *language.empty_nouns}
    for span in filter(passage.is_words, spans):
        written = passage.written(span)
        if len(written) > 2 and written.lower() not in barred and (lemma := nouns.lemma(written, known=True)):
            return span, lemma
    return None
