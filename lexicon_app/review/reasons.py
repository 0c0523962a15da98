"""A candidate's evidence in plain words."""

from collections.abc import Sequence
from typing import Any

# For each kind of vote, in the order shown: what to say if it names the target itself, and if it names a relative.
WORDING = {
    "definition": ("defined as {}", "defined as {}, which is broader"),
    "hearst": ("named as an example of {}", "named as an example of {}, which is broader"),
    "learned": ("tied to {} by patterns that known pairs share", ""),
    "lexical": ("tied to {} by lexical patterns that known pairs share", ""),
    "dependency": ("tied to {} by grammatical paths that known pairs share", ""),
    "bootstrap": ("found with {} in patterns that the seed pairs share", ""),
    "web pattern": ("a search found it as an example of {}", "a search found it as an example of {}, which is broader"),
    "web list": ("a search found it listed with {}", "a search found it listed with {}"),
    "alias": ("used as another word for {}", "used as another word for {}"),
    "head": ("its head word is {}", "its head word is {}"),
    "suffix": ("it ends in {}", "it ends in {}"),
    "modifier": ("it contains {}", "it contains {}"),
    "siblings": ("listed with {}", "listed with {}"),
    "mention": ("used in the gloss of {}", "used in the gloss of {}"),
    "encoder": ("close in meaning to {}", "close in meaning to {}"),
    "pipeline": ("close in meaning to {}", "close in meaning to {}"),
    "multilingual": ("close in meaning to {}", "close in meaning to {}"),
    "multilingual gloss": ("fits the gloss of {}", "fits the gloss of {}"),
    "gloss": ("fits the gloss of {}", "fits the gloss of {}"),
    "contexts": ("used in the same contexts as {}", "used in the same contexts as {}"),
    "hyponyms": ("said to include {}", "said to include {}"),
    "ending": ("spelled like {}", "spelled like {}"),
    "beginning": ("spelled like {}", "spelled like {}"),
    # These two only add up the others.
    "combined": ("", ""),
    "web": ("", ""),
}
MAX_REASONS = 4
MAX_WORDS = 3


def in_words(reasons: Sequence[dict[str, Any]]) -> list[str]:
    """`reasons` is a candidate's. A word that a stronger reason has named is not named again by a weaker one."""
    phrases: dict[str, list[str]] = {}
    named: set[str] = set()
    for reason in sorted(reasons, key=lambda reason: (list(WORDING).index(reason["vote"]), not reason["direct"])):
        wording = WORDING[reason["vote"]][not reason["direct"]]
        words = [word for word in reason["words"] if word not in named or reason["vote"] in ("hearst", "head")]
        if wording and words:
            phrases.setdefault(wording, []).extend(words)
            named.update(words)
    return [wording.format(", ".join(f"“{word}”" for word in words[:MAX_WORDS])) for wording, words in phrases.items()][
        :MAX_REASONS
    ]
