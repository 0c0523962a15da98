"""Features that compare a term's own words with a target's: "rye bread" belongs where "wheat bread" is."""

import numpy as np
import polars as pl

from extraction.arrays import Floats, Ints, cells, matrix
from extraction.evidence.morphology import head_word, outer_word
from extraction.evidence.votes import Context
from extraction.ranking.targets import Targets


class Wording:
    def __init__(self, context: Context, targets: Targets) -> None:
        self._targets = targets
        used = np.flatnonzero(context.wanted | context.vocabulary.known)
        key, language = pl.col("key"), context.language
        parts = context.spelled_out.gather(used).to_frame("key")
        parts = parts.select(
            head=head_word(key, language), outer=outer_word(key, language), phrase=key.str.contains("[ -]")
        )
        tokens = pl.concat([parts["head"], parts["outer"]]).unique().drop_nulls()

        def number(column: pl.Series) -> pl.Series:
            return column.replace_strict(tokens, np.arange(len(tokens)), default=len(tokens), return_dtype=pl.Int32)

        shape = (len(tokens) + 1, len(context.vocabulary))
        #: For each part: every word's token, and how many of each target's phrases, and of its children's, have it.
        self._parts = {}
        phrase = parts["phrase"].to_numpy()
        for part in ("head", "outer"):
            token = np.full(shape[1], len(tokens))
            token[used] = number(parts[part]).to_numpy()
            members = matrix(token[used[phrase]], used[phrase], 1, shape) @ targets.senses
            self._parts[part] = (token, members.sorted_indices(), (members @ targets.parents).sorted_indices())
        self._is_phrase = np.zeros(shape[1], dtype=bool)
        self._is_phrase[used] = phrase
        glosses = context.vocabulary.gloss_tokens.filter(pl.col("token").is_in(tokens.implode()))
        self._glosses = matrix(number(glosses["token"]), glosses["synset"], 1, (shape[0], targets.size)).sign()
        self._children_glosses = (self._glosses @ targets.parents).sorted_indices()

    def features(self, words: Ints, row: Ints, target: Ints) -> dict[str, Floats]:
        senses = self._targets.senses[words]
        own = [
            cells(each, row, target) * self._is_phrase[words[row]] for each in (senses, senses @ self._targets.parents)
        ]
        found: dict[str, Floats] = {}
        for part, (tokens, members, children) in self._parts.items():
            token = tokens[words[row]]
            found |= {
                f"members with its {part}": cells(members, token, target) - own[0],
                f"children with its {part}": np.log1p(np.maximum(cells(children, token, target) - own[1], 0)),
                f"gloss has its {part}": cells(self._glosses, token, target),
                f"children's glosses have its {part}": np.log1p(cells(self._children_glosses, token, target)),
            }
        return found
