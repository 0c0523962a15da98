"""The input embeddings of a multilingual encoder as static vectors. A text is the mean of its pieces."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from extraction.arrays import Floats, matrix, spread, unit
from extraction.errors import InputError
from extraction.progress import Progress, quietly
from extraction.vectors.encoder import MAX_TOKENS, TOKENIZER, Encoder, model_folder

MODEL, WEIGHTS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "model.safetensors"
EMBEDDINGS = "embeddings.word_embeddings.weight"
BLOCK_ROWS = 20_000


class StaticEncoder(Encoder):
    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open
        from tokenizers import Tokenizer

        try:
            self._tokenizer = Tokenizer.from_file(folder / TOKENIZER).compile()
            with safe_open(folder / WEIGHTS, "np") as file:
                stored = file.get_slice(EMBEDDINGS)
                size = stored.get_shape()[0]
                blocks = (stored[start : min(size, start + BLOCK_ROWS)] for start in range(0, size, BLOCK_ROWS))
                self._table = np.concatenate([block.astype(np.float16) for block in blocks])
        except Exception as error:  # neither library has a base class for its errors
            raise InputError(f"The encoder in {folder} can't be loaded. It needs {WEIGHTS} and {TOKENIZER}.") from error
        sample = self._table[::50].astype(np.float32)
        self._centre, self.checksum = sample.mean(axis=0), hashlib.sha256(sample.tobytes()).hexdigest()

    def encode(self, texts: Sequence[str], progress: Progress = quietly) -> Floats:
        vectors = np.zeros((len(texts), self._table.shape[1]), dtype=np.float16)
        for start in range(0, len(texts), BLOCK_ROWS):
            encodings = self._tokenizer.encode_batch(
                list(texts[start : start + BLOCK_ROWS]), padding=None, truncation=None
            )
            # The first and last tokens are the same in every text.
            tokens = [encoding.ids[1:-1][:MAX_TOKENS] for encoding in encodings]
            used, column = np.unique(np.concatenate(tokens).astype(np.int64), return_inverse=True)
            counts = matrix(spread(np.array(list(map(len, tokens))))[0], column, 1, (len(tokens), len(used)))
            vectors[start : start + BLOCK_ROWS] = unit(counts @ (self._table[used] - self._centre))
            progress((start + len(tokens)) / len(texts))
        return vectors


def load_multilingual() -> Encoder:
    return StaticEncoder(model_folder(MODEL, WEIGHTS, "GENUS_MULTILINGUAL"))
