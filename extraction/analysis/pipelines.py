"""Finding a spaCy pipeline: one that is installed, one in a folder, or one downloaded from conda-forge."""

import asyncio
import importlib.metadata
import importlib.util
import json
import os
import tempfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from extraction.analysis.language import Language, pipeline_setting
from extraction.errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline


def cache_folder() -> Path:
    return Path(os.environ.get("GENUS_CACHE") or user_cache_path("genus"))


def locate_pipeline(language: Language) -> str:
    """The name or folder to give `spacy.load`, after a download if one is needed."""
    setting = pipeline_setting(language.code)
    if chosen := os.environ.get(setting):
        return chosen
    if importlib.util.find_spec(language.pipeline):
        return language.pipeline
    series = ".".join(importlib.metadata.version("spacy").split(".")[:2])
    folder = cache_folder() / f"{language.pipeline}-{series}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            try:
                asyncio.run(_download(f"spacy-model-{language.pipeline} {series}.*", folder))
            except Exception as error:  # rattler's errors have no common base
                raise InputError(
                    f"The {language.name} language model {language.pipeline} could not be downloaded ({error}). "
                    f"Check the connection, or set {setting} to a folder that holds it."
                ) from error
    return str(folder)


def has_vectors(language: Language) -> bool:
    """Whether the pipeline comes with word vectors. This doesn't import spaCy, which takes a second."""
    if not language.pipeline:
        return False
    location = locate_pipeline(language)
    package = None if Path(location).is_dir() else importlib.util.find_spec(location)
    folder = Path(package.origin).parent if package and package.origin else Path(location)
    return bool(json.loads((folder / "meta.json").read_bytes()).get("vectors", {}).get("width"))


@cache
def load_pipeline(location: str, *extras: str) -> Pipeline:
    """The tagger, with the "parser" and the "lemmatizer" only if they are among `extras`."""
    import spacy
    from thinc.api import use_ops

    try:
        # NumPy's BLAS is as quick as spaCy's own, and several times quicker on a processor that spaCy's doesn't know.
        with use_ops("numpy", use_blis=False):
            return spacy.load(location, exclude={"ner", "parser", "senter", "lemmatizer"} - set(extras))
    except OSError as error:
        raise InputError(f"The language model {location} can't be loaded: {error}") from error


async def _download(specification: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway(folder.parent / "channel").query(
        ["conda-forge"], ["noarch"], [specification], recursive=False
    )
    record = max((record for records in found for record in records), key=lambda record: record.version)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        await download_and_extract(Client(), record.url, Path(scratch), record.sha256)
        next(Path(scratch).rglob("config.cfg")).parent.rename(folder)
