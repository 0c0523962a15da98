"""How a word's vector fits the text that it is used in. One that doesn't fit is a word that the encoder never met."""

import numpy as np
import polars as pl

from extraction.arrays import Floats, Ints, dots, unit
from extraction.evidence.votes import Context
from extraction.vectors.space import Space
from extraction.vectors.subjects import centre_of, subject_words, subjects


class Meaning:
    """For the context's wanted words, in a space that an encoder made."""

    def __init__(self, context: Context, space: Space) -> None:
        self.space, self._context = space, context
        vocabulary, passages = context.vocabulary, context.evidence.passages
        wanted = np.flatnonzero(context.wanted)
        self._rows = np.cumsum(context.wanted) - 1
        self._subjects = context.memo.rows(
            f"subjects {space.encoder and space.encoder.checksum}",
            vocabulary.words["key"].gather(wanted),
            lambda places: subjects(passages, vocabulary, space, wanted[places]),
        )
        self._centre, (known, vectors) = centre_of(vocabulary, space), subject_words(vocabulary, space)
        uses = vocabulary.words["count"].to_numpy()[known].astype(np.float32)
        self._corpus = unit(uses[None] @ vectors)[0]
        #: High if the corpus keeps to one subject.
        self._focus = uses @ (unit(vectors) @ self._corpus) / max(1, uses.sum())

    def subjects(self, words: Ints) -> dict[str, Floats]:
        near, around = np.hsplit(self._subjects[self._rows[words]].astype(np.float32), 2)
        return {"passage": near, "section": around, "corpus": np.broadcast_to(self._corpus, near.shape)}

    def features(self, words: Ints) -> pl.DataFrame:
        assert self.space.encoder
        own, about = unit(self.space.of(words) - self._centre), self.subjects(words)
        keys = self._context.spelled_out.gather(words)
        pieces, rarest = self.space.encoder.pieces(keys.to_list()).T
        found = {
            **{f"fits its {name}": dots(own, vectors) for name, vectors in about.items()},
            "passage fits the corpus": about["passage"] @ self._corpus,
            "section fits the corpus": about["section"] @ self._corpus,
            "corpus's focus": np.full(len(words), self._focus),
            "focus": dots(about["passage"], about["section"]),
            "commonplace": self.space.of(words) @ self._centre,
            "pieces": pieces / (1 + keys.str.count_matches("[ -]").to_numpy()),
            "pieces a letter": pieces / keys.str.len_chars().to_numpy().clip(1),
            "rarest piece": rarest,
        }
        return pl.DataFrame(found).cast(pl.Float32)
