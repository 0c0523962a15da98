"""Where a clause's verbs are. A clause here is only the stretch from one word such as "because" to the next."""

from typing import NamedTuple

import numpy as np

from extraction.analysis import tagging as tag
from extraction.analysis.language import Language
from extraction.analysis.tokens import Tokens
from extraction.arrays import Flags, Ints


class Verbs(NamedTuple):
    """For each of some tokens, whether its clause has a finite verb before it, and whether from it on."""

    before: Flags
    after: Flags


def verbs_around(positions: Ints, tokens: Tokens, tags: Ints, language: Language) -> Verbs:
    bounds = np.append(np.flatnonzero(tokens.opens_sentence | tokens.among(language.clause_words)), len(tokens))
    verbs = np.flatnonzero(tag.one_of(tags, [tag.VERB, tag.AUXILIARY]))
    verbs = verbs[~tokens.among(language.infinitive_marks, verbs - 1)]
    clause, seen = np.searchsorted(bounds, positions, side="right"), np.searchsorted(verbs, positions)
    return Verbs(np.searchsorted(verbs, bounds[clause - 1]) < seen, seen < np.searchsorted(verbs, bounds[clause]))
