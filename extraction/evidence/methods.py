"""The methods by name. This module is light, so that forms and `--help` can list them."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from extraction.analysis.language import Language
from extraction.errors import InputError

if TYPE_CHECKING:
    from extraction.evidence.votes import Context, Votes


class Method(NamedTuple):
    label: str
    location: str
    #: Whether a run uses it unless told otherwise.
    default: bool = True

    def load(self) -> Callable[[Context], list[Votes]]:
        function: Callable[[Context], list[Votes]] = resolve_name(f"extraction.evidence.{self.location}")
        return function


METHODS = {
    "hearst": Method("Fixed patterns: “herbs such as basil”", "fixed:hearst"),
    "definitions": Method("Definitions: “basil is a herb”", "fixed:definitions"),
    "learned": Method("Patterns learned from the wordnet", "learned:learned_patterns"),
    "conjunctions": Method("Lists: “basil, dill and thyme”", "conjunctions:conjunctions"),
    "suffix": Method("Heads and suffixes: “rye bread”", "morphology:morphology"),
    "glosses": Method("Glosses that use the word", "glosses:gloss_mentions"),
    "corpus-vectors": Method("Known words that occur in like contexts", "neighbours:by_corpus_vectors"),
    "pipeline-vectors": Method(
        "Known words with like vectors, if the spaCy pipeline has any", "neighbours:by_pipeline_vectors"
    ),
    "encoder": Method("Known words and glosses of like meaning, by a pretrained encoder", "neighbours:by_encoder"),
    "multilingual": Method(
        "The same by multilingual word vectors (a 470 MB download)", "neighbours:by_multilingual_vectors"
    ),
    "combined": Method("Fixed patterns and lists in one score, s(h, w)", "combined:combined", default=False),
    "lexical": Method("Every lexical pattern, by logistic regression", "supervised:lexical", default=False),
    "dependency": Method("Paths in a parse, by logistic regression (slow)", "supervised:dependency", default=False),
    "web": Method("Searches for “such as” and “and” around each word", "web:web", default=False),
    "bootstrap": Method("Patterns found by searching for seed pairs", "bootstrap.votes:bootstrap", default=False),
}
#: These two read what a search finds, so they need no corpus if they are given another source.
SEARCHING = ["web", "bootstrap"]
PAIR_PATTERNS = ["lexical", "dependency"]
WITHOUT_TAGGER = ["suffix", "bootstrap"]


def choose_methods(names: Sequence[str], language: Language) -> list[str]:
    """The named methods in their usual order, or the language's default ones if none is named."""
    if unknown := set(names) - set(METHODS):
        raise InputError(f"There is no method '{min(unknown)}'. Choose from: {', '.join(METHODS)}.")
    usable = usable_methods(language)
    if unusable := [name for name in names if name not in usable]:
        lack = "data file" if language.pipeline else "spaCy pipeline"
        raise InputError(
            f"The method '{unusable[0]}' needs a {lack} for {language.name}. Choose from: {', '.join(usable)}."
        )
    if names:
        return [name for name in METHODS if name in names]
    defaults = [name for name in usable if METHODS[name].default or not language.pipeline]
    return [name for name in defaults if (name, language.code) != ("multilingual", "en")]


def usable_methods(language: Language) -> list[str]:
    if not language.pipeline:
        return WITHOUT_TAGGER
    return [name for name in METHODS if name != "web" or language.such_as_queries]
