"""What Genus knows about a language: one TOML file in `languages/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from extraction.errors import InputError

FOLDER = Path(__file__).parent / "languages"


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


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    pipeline: str
    head: str  # the end of a term at which its head stands: "first" or "last"
    noun_phrase: str
    abbreviations: list[str]
    conjunctions: list[str]
    linkers: list[str]
    indefinite_articles: list[str]
    function_words: list[str]
    kind_nouns: list[str]
    of: list[str]
    prepositions: list[str]
    free_modifiers: list[str]
    empty_nouns: list[str]
    plural_endings: list[list[str]]
    spelling_variants: list[list[str]]
    invariant: str
    irregular: dict[str, str]
    patterns: list[Pattern]


@cache
def languages() -> dict[str, Language]:
    found = {}
    for path in sorted(FOLDER.glob("*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        words = {key: value.split() for key, value in data.pop("words").items()}
        patterns = [Pattern(**pattern) for pattern in data.pop("patterns")]
        irregular = dict(pair.split(":") for pair in data.pop("irregular").split())
        found[path.stem] = Language(code=path.stem, patterns=patterns, irregular=irregular, **words, **data)
    return found


def get_language(code: str) -> Language:
    if code not in languages():
        raise InputError(f"Genus has no data for the language '{code}'. Choose from: {', '.join(languages())}.")
    return languages()[code]
