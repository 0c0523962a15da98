"""The trained networks that come with Genus. They know what each kind of evidence is worth."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from extraction.files import replacing
from extraction.ranking.network import Network

SHIPPED = Path(__file__).parent / "model.npz"


@dataclass(frozen=True)
class Model:
    #: Is a phrase used as a wordnet's own words are?
    usage: Network
    #: Does it read like a term, by its vector alone?
    gist: Network
    #: Is it a term, all told?
    term: Network
    #: How good a place is a target for a word: by itself, and then beside the word's other targets?
    first: Network
    second: Network

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {}
        for field in fields(self):
            network = getattr(self, field.name)
            arrays[f"{field.name} features"] = np.array(network.features)
            for layer, (weights, biases) in enumerate(zip(network.weights, network.biases, strict=True)):
                arrays[f"{field.name} layer {layer}"] = np.vstack([weights, biases], dtype=np.float32)
        with replacing(path) as scratch:
            np.savez_compressed(scratch, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:

            def network(name: str) -> Network:
                layers = [saved[each] for each in saved if each.startswith(f"{name} layer")]
                return Network(saved[f"{name} features"].tolist(), [x[:-1] for x in layers], [x[-1] for x in layers])

            return cls(*(network(field.name) for field in fields(cls)))


@cache
def shipped() -> Model:
    return Model.load(SHIPPED)
