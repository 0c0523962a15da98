"""Giving English nouns made-up spellings throughout a text, so that only the text can say what they mean."""

import random
import re
from collections.abc import Iterable
from pathlib import Path

from benchmarks.hiding import is_hidden
from benchmarks.scoring import lemmas_of

VOWELS = "aeiou"
CONSONANTS = [*"bdfgklmnprtvz", "bl", "dr", "fl", "kr", "sk", "sn", "th"]
# None ends in "s" or "y", so each plural is the word and an "s".
ENDINGS = ["ack", "ale", "am", "ane", "ast", "en", "ent", "ick", "id", "il", "ile", "ock", "ode", "om", "or", "ule"]
WORD = re.compile(r"[^\W\d_]+")


def made_up(word: str, salt: str) -> str:
    """It starts with a vowel if the word does, so that "a" and "an" stay right."""
    draw = random.Random(f"{salt} {word}").choice
    syllables = "".join(draw(CONSONANTS) + draw(VOWELS) for _ in range(2))
    return draw(VOWELS) * (word[0] in VOWELS) + syllables + draw(CONSONANTS) + draw(ENDINGS)


def plural(noun: str) -> str:
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if re.search(f"[^{VOWELS}]y$", noun) else f"{noun}s"


def strange_spellings(wordnet: Path, salt: str) -> dict[str, str]:
    """{made-up: real}, for the hidden single words that are common nouns and nothing else."""
    nouns, others = set[str](), set[str]()
    for lemma, word_class in lemmas_of(wordnet):
        (nouns if word_class == "n" and not lemma[0].isupper() else others).add(lemma.lower())
    hidden = sorted(noun for noun in nouns - others if re.fullmatch("[a-z]{4,}", noun) and is_hidden(noun, salt))
    spellings = {made_up(noun, salt): noun for noun in hidden}
    return {strange: noun for strange, noun in spellings.items() if strange not in nouns and strange not in others}


def disguised(paragraphs: Iterable[str], real: dict[str, str]) -> Iterable[str]:
    forms = {plural(noun): f"{strange}s" for strange, noun in real.items()}
    forms |= {noun: strange for strange, noun in real.items()}

    def swapped(match: re.Match[str]) -> str:
        if (strange := forms.get(match[0].lower())) is None:
            return match[0]
        return strange.capitalize() if match[0][0].isupper() else strange

    return (WORD.sub(swapped, paragraph) for paragraph in paragraphs)
