"""Plurals for search queries: from a lexicon, and otherwise from a learner on a word's last seven characters."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from extraction.analysis.language import Language

LAST_CHARACTERS = 7


class Plurals:
    """`lexicon` maps singulars to the plurals that a corpus has. The language's irregular nouns are added to it.

    The learner is memory-based: a word changes as do most of the known words that share the longest ending with it.
    """

    def __init__(self, lexicon: Mapping[str, str], language: Language) -> None:
        self._language = language
        self.lexicon = {**lexicon, **{singular: plural for plural, singular in language.irregular.items()}}
        examples = [pair for pair in lexicon.items() if " " not in pair[0] and pair[1] not in language.irregular]
        self._changes: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
        for singular, plural in examples:
            cut, added = _change(singular, plural)
            # An ending speaks only for a change that lies within it.
            for length in range(cut, min(len(singular), LAST_CHARACTERS) + 1):
                self._changes[singular[len(singular) - length :]][cut, added] += 1
        # Where there is little or no corpus, the language's regular endings stand in for words.
        for plural, singular in (rule for rule in language.plural_endings if len(rule) == 2):
            self._changes[singular][_change(singular, plural)] += 1

    def of(self, term: str) -> str:
        """The plural of a lower-case term, which is the term itself if nothing is known of the language's plurals."""
        if term in self.lexicon:
            return self.lexicon[term]
        words = term.split(" ")
        head = -1 if self._language.head == "last" else 0
        words[head] = self.lexicon.get(words[head]) or self.guess(words[head])
        return " ".join(words)

    def guess(self, word: str) -> str:
        for start in range(max(0, len(word) - LAST_CHARACTERS), len(word) + 1):
            if changes := self._changes.get(word[start:]):
                cut, added = changes.most_common(1)[0][0]
                return word[: len(word) - cut] + added
        return word


def _change(singular: str, plural: str) -> tuple[int, str]:
    """How many characters to cut, and what to add: 1 and "ies" for "berry"."""
    shared = max(length for length in range(len(singular) + 1) if plural.startswith(singular[:length]))
    return len(singular) - shared, plural[shared:]
