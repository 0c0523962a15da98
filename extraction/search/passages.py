"""Reading a snippet with no tagger: as plain tokens, among which nouns are found by looking them up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.analysis.language import Language
from extraction.analysis.lemmas import singular
from extraction.analysis.plurals import Plurals
from extraction.evidence.options import TOKEN
from extraction.search.source import Snippet
from extraction.wordnet.index import word_key
from extraction.wordnet.vocabulary import Vocabulary

START = "<s>"
MAX_TERM_TOKENS = 3


class Span(NamedTuple):
    start: int
    end: int


def tokens_of(text: str) -> list[str]:
    return TOKEN.findall(word_key(text))


class Passage:
    """`tokens` are in lower case, after one that marks the start."""

    def __init__(self, snippet: Snippet) -> None:
        self.snippet = snippet
        found = list(TOKEN.finditer(snippet.text))
        self.tokens = [START, *(word_key(token[0]) for token in found)]
        self._characters = [(0, 0), *(token.span() for token in found)]

    def find(self, tokens: Sequence[str]) -> Iterator[Span]:
        for start, token in enumerate(self.tokens):
            if token == tokens[0] and self.has(tokens, start):
                yield Span(start, start + len(tokens))

    def has(self, tokens: Sequence[str], start: int) -> bool:
        return start >= 0 and self.tokens[start : start + len(tokens)] == list(tokens)

    def is_words(self, span: Span) -> bool:
        inside = 0 < span.start < span.end <= len(self.tokens)
        return inside and all(any(map(str.isalpha, token)) for token in self.tokens[span.start : span.end])

    def written(self, span: Span) -> str:
        return self.snippet.text[slice(*self._extent(span))]

    def pieces(self, word: Span, other: Span) -> list[tuple[str, str]]:
        """The text with the two terms marked, as `read_quote` gives it."""
        text, position, pieces = self.snippet.text, 0, []
        for (start, end), role in sorted([(self._extent(word), "word"), (self._extent(other), "other")]):
            pieces += [("", text[position:start]), (role, text[start:end])]
            position = end
        return [piece for piece in [*pieces, ("", text[position:])] if piece[1]]

    def _extent(self, span: Span) -> tuple[int, int]:
        return self._characters[span.start][0], self._characters[span.end - 1][1]


class Nouns:
    """The nouns of the wordnet and the corpus, in both numbers."""

    def __init__(self, vocabulary: Vocabulary, language: Language, *, complete: bool = False) -> None:
        """They are `complete` if a tagger has read the very text that is searched."""
        self.language, self._complete = language, complete
        words = vocabulary.words
        self._lemmas: dict[str, str] = dict(words.select("key", "lemma").iter_rows())
        self._known = dict.fromkeys(words["key"].filter(vocabulary.known), 1.0)
        self.plurals = Plurals(dict(words.select("key", "plural_form").drop_nulls().iter_rows()), language)
        self._singulars = {plural: key for key, plural in self.plurals.lexicon.items()}

    def forms(self, lemma: str) -> list[str]:
        key = word_key(lemma)
        return list(dict.fromkeys([key, self.plurals.of(key)]))

    def may_be_term(self, tokens: Sequence[str]) -> bool:
        language = self.language
        if not {*language.conjunctions, *language.function_words}.isdisjoint(tokens):
            return False
        head = tokens[0 if language.head == "first" else -1]
        return not self._complete or bool(self.lemma(" ".join(tokens)) or self.lemma(head))

    def lemma(self, form: str, *, known: bool = False) -> str | None:
        """The lemma of a noun of the corpus or the wordnet. With `known`, only of the wordnet, if there is one."""
        key = word_key(form)
        options = [self._singulars.get(key, key), key, singular(key, True, self._known, self.language)]
        wanted = self._known if known and self._known else self._lemmas
        return next((self._lemmas[option] for option in options if option in wanted), None)
