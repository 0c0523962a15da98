"""What Genus knows about a language: one TOML file in `languages/`, or else only what its spaCy pipeline knows."""

import os
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from extraction.errors import InputError

FOLDER = Path(__file__).parent / "languages"
#: The most tokens that stand between two noun phrases in a pattern.
MAX_GAP_TOKENS = 5
#: What stands between a glossary's term and its definition, and the most tokens that the term has.
ENTRY_MARKS, MAX_HEADWORD_TOKENS = [":", "–", "—", "-", "="], 4
NO_WORD = "^$"
NOUN_PHRASES = {"first": "(?:D+Q?|Q)?(?:A?[NS]A*|P+)", "last": "(?:D[RVQ]*|Q)?(?:A*[NS]|A*P+)"}


@dataclass(frozen=True)
class Pattern:
    """A fixed pattern. `between` and `before` are regular expressions over lower-case tokens joined by spaces."""

    name: str
    between: str
    hypernym: str  # "first" or "second"
    precision: float  # a starting estimate, for projects with too few known pairs to measure it
    before: str = ".*"
    plural: bool = False  # the hypernym must be plural
    definition: bool = False  # a defining sentence
    opening: bool = False  # the first phrase must open its sentence or clause
    entry: bool = False  # the first phrase must be the term of a glossary's entry
    listing: bool = False  # the hyponym must be in a closed list, or be an item of a list of paragraphs
    beside_verb: bool = False  # its word can be a verb too, so the clause must have another
    typed: bool = False  # an editor wrote it, and it allows any determiner before the second phrase

    @property
    def text(self) -> str:
        return f"HYPERNYM {self.name} HYPONYM" if self.hypernym == "first" else f"HYPONYM {self.name} HYPERNYM"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    pipeline: str  # empty if there is none
    head: str  # the end of a term at which its head stands: "first" or "last"
    noun_phrase: str
    abbreviations: list[str] = field(default_factory=list)
    conjunctions: list[str] = field(default_factory=list)
    linkers: list[str] = field(default_factory=list)
    indefinite_articles: list[str] = field(default_factory=list)
    function_words: list[str] = field(default_factory=list)
    grammar_words: list[str] = field(default_factory=list)
    auxiliaries: list[str] = field(default_factory=list)
    clause_words: list[str] = field(default_factory=list)
    articles: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    list_cues: list[str] = field(default_factory=list)
    list_ends: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    pointers: list[str] = field(default_factory=list)
    short_form_cues: list[str] = field(default_factory=list)
    long_form_cues: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    graded_nouns: list[str] = field(default_factory=list)
    complements: list[str] = field(default_factory=list)
    infinitive_marks: list[str] = field(default_factory=list)
    collective_nouns: list[str] = field(default_factory=list)
    loose_prepositions: list[str] = field(default_factory=list)
    quantities: list[str] = field(default_factory=list)
    kind_nouns: list[str] = field(default_factory=list)
    of: list[str] = field(default_factory=list)
    prepositions: list[str] = field(default_factory=list)
    free_modifiers: list[str] = field(default_factory=list)
    negating_prefixes: list[str] = field(default_factory=list)
    empty_nouns: list[str] = field(default_factory=list)
    such_as_queries: list[str] = field(default_factory=list)
    plural_endings: list[list[str]] = field(default_factory=list)
    spelling_variants: list[list[str]] = field(default_factory=list)
    invariant: str = ""
    past_participle: str = NO_WORD
    numeral: str = ""
    gerund: str = NO_WORD
    adverb: str = NO_WORD
    adjective: str = NO_WORD
    irregular: dict[str, str] = field(default_factory=dict)
    patterns: list[Pattern] = field(default_factory=list)

    @property
    def closed_words(self) -> list[str]:
        """Every word that belongs to the grammar, and so is no part of a term."""
        return [*self.grammar_words, *self.auxiliaries, *self.function_words, *self.conjunctions]


@cache
def languages() -> dict[str, Language]:
    """The languages that have a data file."""
    found = {}
    for path in sorted(FOLDER.glob("*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        words = {key: value.split() for key, value in data.pop("words").items()}
        patterns = [Pattern(**pattern) for pattern in data.pop("patterns")]
        irregular = dict(pair.split(":") for pair in data.pop("irregular").split())
        found[path.stem] = Language(code=path.stem, patterns=patterns, irregular=irregular, **words, **data)
    return found


def language_names() -> dict[str, str]:
    """The languages with a two-letter code: those with a data file first, then the others by name."""
    from iso639 import iter_langs

    own = {code: language.name for code, language in languages().items()}
    return own | {each.pt1: each.name for each in iter_langs() if each.pt1 and each.pt1 not in own}


@cache
def get_language(code: str) -> Language:
    if code in languages():
        return languages()[code]
    from iso639 import Lang, is_language

    if not is_language(code, ("pt1", "pt3")):
        raise InputError(f"'{code}' is not a language code. Give an ISO 639 code, such as en, de or fry.")
    named = Lang(code)
    if named.pt1 and named.pt1 != code:
        return get_language(named.pt1)
    sides = tomllib.loads((FOLDER.parent / "pipelines.toml").read_text(encoding="utf-8"))
    head = "first" if code in sides["first"] else "last"
    pipeline = f"{code}_core_news_md" if code in sides[head] else os.environ.get(pipeline_setting(code), "")
    return Language(code, named.name, pipeline, head, NOUN_PHRASES[head])


def pipeline_setting(code: str) -> str:
    """The environment variable that names a spaCy pipeline of the user's choice."""
    return f"GENUS_PIPELINE_{code.upper()}"
