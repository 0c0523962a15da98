"""A candidate's evidence in plain words."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Wording(NamedTuple):
    #: What the dashboard counts it under.
    method: str
    #: What a card says if the vote names the target itself. Nothing, if this is empty.
    direct: str = ""
    #: If it names a relative of the target, and that is said differently.
    indirect: str | None = None


#: For each kind of vote, in the order shown.
WORDING = {
    "definition": Wording("Defining sentences", "defined as {}", "defined as {}, which is broader"),
    "hearst": Wording("Fixed patterns", "named as an example of {}", "named as an example of {}, which is broader"),
    "learned": Wording("Learned patterns", "tied to {} by patterns that known pairs share", ""),
    "lexical": Wording("Lexical patterns", "tied to {} by lexical patterns that known pairs share", ""),
    "dependency": Wording("Grammatical paths", "tied to {} by grammatical paths that known pairs share", ""),
    "bootstrap": Wording("Bootstrapped patterns", "found with {} in patterns that the seed pairs share", ""),
    "web pattern": Wording(
        "Web search", "a search found it as an example of {}", "a search found it as an example of {}, which is broader"
    ),
    "web list": Wording("Web search", "a search found it listed with {}"),
    "abbreviation": Wording("Abbreviations", "defined in the text as short for {}"),
    "alias": Wording("Other names", "used as another word for {}"),
    "variant": Wording("Like spelling", "another spelling of {}", ""),
    "head": Wording("Head words", "its head word is {}"),
    "suffix": Wording("Suffixes", "it ends in {}"),
    "modifier": Wording("Modifiers", "it contains {}"),
    "siblings": Wording("Lists", "listed with {}"),
    "mention": Wording("Glosses that use the word", "used in the gloss of {}"),
    "encoder": Wording("Words of like meaning", "close in meaning to {}"),
    "pipeline": Wording("Words of like meaning", "close in meaning to {}"),
    "multilingual": Wording("Words of like meaning", "close in meaning to {}"),
    "multilingual gloss": Wording("Glosses of like meaning", "fits the gloss of {}"),
    "gloss": Wording("Glosses of like meaning", "fits the gloss of {}"),
    "contexts": Wording("Like contexts", "used in the same contexts as {}"),
    "hyponyms": Wording("Known hyponyms", "said to include {}"),
    "ending": Wording("Like spelling", "spelled like {}"),
    "beginning": Wording("Like spelling", "spelled like {}"),
    # These two only add up the others.
    "combined": Wording("Combined score"),
    "web": Wording("Web search"),
}
MAX_REASONS = 4
MAX_WORDS = 3


def in_words(reasons: Sequence[dict[str, Any]]) -> list[str]:
    """`reasons` is a candidate's. A word that a stronger reason has named is not named again by a weaker one."""
    phrases: dict[str, list[str]] = {}
    named: set[str] = set()
    for reason in sorted(reasons, key=lambda reason: (list(WORDING).index(reason["vote"]), not reason["direct"])):
        _, direct, indirect = WORDING[reason["vote"]]
        wording = direct if reason["direct"] or indirect is None else indirect
        words = [word for word in reason["words"] if word not in named or reason["vote"] in ("hearst", "head")]
        if wording and words:
            phrases.setdefault(wording, []).extend(words)
            named.update(words)
    said = [wording.format(", ".join(f"“{word}”" for word in words[:MAX_WORDS])) for wording, words in phrases.items()]
    return said[:MAX_REASONS]


def method_of(vote: str) -> str:
    """An imported decision may name a vote that Genus doesn't have."""
    return WORDING[vote].method if vote in WORDING else vote.capitalize()
