"""The methods by name. This module is light, so that forms and `--help` can list them."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from extraction.errors import InputError

if TYPE_CHECKING:
    from extraction.evidence.votes import Context, Votes


class Method(NamedTuple):
    label: str
    location: str

    def load(self) -> "Callable[[Context], list[Votes]]":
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
}


def choose_methods(names: Sequence[str]) -> list[str]:
    """The named methods in their usual order, or all of them if none is named."""
    if unknown := set(names) - set(METHODS):
        raise InputError(f"There is no method '{min(unknown)}'. Choose from: {', '.join(METHODS)}.")
    return [name for name in METHODS if name in names or not names]
