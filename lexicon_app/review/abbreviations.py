"""An abbreviation is accepted with its long form, so that the two are one synset.

The ranker proposes it as a synonym of the long form. Where that is a new word, its candidates list the abbreviation.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.index import word_key
from lexicon_app.review.models import PENDING, Candidate, Claim, Decision, Shelf, Verdict

MOST_LETTERS = 10


def abbreviates(short: str, long: str) -> bool:
    """Whether its letters stand in the long form in order, from the first, as "HAWT" and "kWh" do in theirs."""
    short, long = _unaccented(short), _unaccented(long)
    letters, rest = [each for each in short if each.isalpha()], iter(long)
    is_short = 0 < len(letters) <= min(MOST_LETTERS, len(long) // 2)
    is_part = short in long.replace("-", " ").split()
    return is_short and not is_part and long[0] == short[0] and all(letter in rest for letter in letters)


def _unaccented(word: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", word_key(word)) if not unicodedata.combining(each))


def long_form_of(claim: Claim) -> str:
    """The target's key, if the claim makes its word an abbreviation of a word that the base wordnet lacks."""
    is_new = not claim.target_synset or claim.target_synset.startswith(MINTED)
    holds = claim.relation == Relation.SYNONYM and is_new and abbreviates(claim.word, claim.target)
    return word_key(claim.target) if holds else ""


def by_long_form(claims: Iterable[Claim]) -> dict[str, list[str]]:
    """The keys of each long form's abbreviations."""
    found = defaultdict(list)
    for claim in claims:
        if long_form := long_form_of(claim):
            found[long_form].append(claim.key)
    return found


def abbreviating(long_form: str, candidates: Iterable[Candidate]) -> list[Candidate]:
    """Those that abbreviate the word with this key, unless an editor has turned them down or put them aside."""
    standing = (each for each in candidates if each.shelf in (*PENDING, Shelf.ACCEPTED))
    return list({each.key: each for each in standing if long_form_of(each) == long_form}.values())


def is_one_card(step: Sequence[Decision]) -> bool:
    """Whether a step is one decision, with any abbreviations that came along."""
    first, *others = step
    return all(
        (other.verdict, other.relation, other.target_key) == (Verdict.ACCEPT, Relation.SYNONYM, first.key)
        for other in others
    )
