"""Each word's chance of being a real term, and not a free phrase ("large city"), a fragment or a passing name."""

from enum import IntEnum

import numpy as np
import polars as pl

from extraction.arrays import Floats, Ints
from extraction.evidence.votes import Material
from extraction.memo import Memo
from extraction.ranking.model import Model
from extraction.ranking.network import Network
from extraction.ranking.usage import usage_features
from extraction.wordnet.vocabulary import Vocabulary


class Standing(IntEnum):
    NO_TERM = 0
    #: A term of another field than the corpus's, or of everyday language.
    ASIDE = 1
    CENTRAL = 2


class Termhood:
    """Usage gives a first answer for every word. The methods' findings improve it for the words that are placed."""

    def __init__(self, material: Material, vocabulary: Vocabulary, model: Model) -> None:
        self._model = model
        words = np.flatnonzero((vocabulary.words["count"].to_numpy() > 0) | ~vocabulary.established)

        def compute(places: Ints) -> Floats:
            usage = usage_features(material.evidence, vocabulary, material.language)[words[places]]
            chances = 1 - model.term.probabilities(term_inputs(usage, model.usage))[:, Standing.NO_TERM]
            return usage.select(pl.lit(chances), *model.usage.features).to_numpy().astype(np.float16)

        table = Memo(material.memo_folder).rows("terms", vocabulary.words["key"].gather(words), compute)
        self._table = np.zeros((len(vocabulary), table.shape[1]), dtype=np.float16)
        self._table[words] = table
        given = [*material.options.words, *material.options.concepts, *material.findings.seeds["hypernym"]]
        #: The wordnet's words, and those that an editor gave a method to search for.
        self._certain = vocabulary.established | vocabulary.among(given)
        self.at_a_glance = np.where(self._certain, 1, self._table[:, 0].astype(np.float64))

    def usage(self, words: Ints) -> Floats:
        return self._table[words, 1:].astype(np.float32)

    def of(self, words: Ints, described: pl.DataFrame, gists: pl.DataFrame) -> pl.DataFrame:
        """Each word's chance of being a `term`, and if so a `central` one. The tables are a `Describer`'s."""
        usage = pl.DataFrame(dict(zip(self._model.usage.features, self.usage(words).T, strict=True)))
        described = with_gist(described, gists, self._model.gist)
        chances = self._model.term.probabilities(term_inputs(usage, self._model.usage, described)).astype(np.float64)
        term = 1 - chances[:, Standing.NO_TERM]
        central = chances[:, Standing.CENTRAL] / (chances[:, Standing.ASIDE :].sum(axis=1) + 1e-12)
        return pl.DataFrame({"term": np.where(self._certain[words], 1, term), "central": central})


def with_gist(described: pl.DataFrame, gists: pl.DataFrame, network: Network) -> pl.DataFrame:
    chances = network.probabilities(gists)
    return described.with_columns(**{f"reads like {each.name}": chances[:, each] for each in Standing})


def term_inputs(usage: pl.DataFrame, network: Network, described: pl.DataFrame | None = None) -> pl.DataFrame:
    found = usage.with_columns(**{"used like a known word": network.probabilities(usage)[:, 1]})
    return found if described is None else found.with_columns(*described, described=pl.lit(1, pl.Float32))
