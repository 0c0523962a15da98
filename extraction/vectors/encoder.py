"""A small pretrained sentence encoder, run by ONNX Runtime."""

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from extraction.arrays import Floats, Ints, unit
from extraction.errors import InputError
from extraction.files import replacing
from extraction.progress import Progress, in_parallel, quietly

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
MAX_TOKENS = 24
BATCH_TOKENS = 512


class Encoder(ABC):
    #: Of the weights, so that cached vectors are never another model's.
    checksum: str
    _tokenizer: Any

    @abstractmethod
    def encode(self, texts: Sequence[str], progress: Progress = quietly) -> Floats:
        """A unit vector for each text."""

    def pieces(self, texts: Sequence[str]) -> Floats:
        """For each text: how many pieces it is split into, and how late the rarest comes in the encoder's list."""
        encodings = self._tokenizer.encode_batch(list(texts), padding=None, truncation=None)
        found = [(len(ids := each.ids[1:-1]), max(ids, default=0)) for each in encodings]
        return np.log1p(np.array(found, dtype=np.float32).reshape(-1, 2))

    def encode_once(self, texts: Sequence[str], cache: Path | None, progress: Progress = quietly) -> Floats:
        """Like `encode`, but the result is kept for whoever asks for the same texts again."""
        if cache is None:
            return self.encode(texts, progress)
        fingerprint = hashlib.sha256("\n".join([self.checksum, str(MAX_TOKENS), *texts]).encode()).hexdigest()
        path = cache / f"{fingerprint}.npy"
        if not path.exists():
            vectors = self.encode(texts, progress)
            with replacing(path) as scratch:
                np.save(scratch, vectors)
        return np.asarray(np.load(path))


class SentenceEncoder(Encoder):
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Batches run side by side, which is faster than splitting one.
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(folder / WEIGHTS, options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(folder / TOKENIZER).compile()
        except Exception as error:  # neither library has a base class for its errors
            raise InputError(f"The encoder in {folder} can't be loaded. It needs {WEIGHTS} and {TOKENIZER}.") from error
        self.checksum = hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()

    def encode(self, texts: Sequence[str], progress: Progress = quietly) -> Floats:
        encodings = self._tokenizer.encode_batch(list(texts), padding=None, truncation=None)
        tokens = [
            ids if len(ids) <= MAX_TOKENS else ids[: MAX_TOKENS - 1] + ids[-1:] for ids in (e.ids for e in encodings)
        ]
        lengths = np.array([len(ids) for ids in tokens], dtype=int)
        # Texts of one length share a batch, so that no time goes to padding.
        batches = [
            batch
            for length in np.unique(lengths)
            for batch in np.array_split(
                np.flatnonzero(lengths == length), -(-(lengths == length).sum() * length // BATCH_TOKENS)
            )
        ]
        vectors = np.zeros((len(texts), self._session.get_outputs()[0].shape[-1]), dtype=np.float16)

        def run(batch: Ints) -> None:
            ids = np.array([tokens[row] for row in batch], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            needed = {each.name: inputs[each.name] for each in self._session.get_inputs()}
            vectors[batch] = unit(self._session.run(None, needed)[0].mean(axis=1))

        in_parallel(run, batches, progress)
        return vectors


_encoder_in = lru_cache(maxsize=1)(SentenceEncoder)


def load_encoder() -> Encoder:
    return _encoder_in(model_folder(MODEL, WEIGHTS, "GENUS_ENCODER"))


def model_folder(model: str, weights: str, setting: str) -> Path:
    """The folder that the environment variable names, or else the model's, which is downloaded once."""
    if folder := os.environ.get(setting):
        return Path(folder)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        paths = [try_to_load_from_cache(model, name) or hf_hub_download(model, name) for name in (weights, TOKENIZER)]
    except Exception as error:  # the hub's client passes on those of its HTTP library
        raise InputError(
            f"The encoder {model} could not be downloaded. Set {setting} to a folder that holds it."
        ) from error
    return Path(paths[1]).parent
