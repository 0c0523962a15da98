"""The model-labelled words: some that a wordnet really lacks, and some known ones that may lack a link."""

from pathlib import Path

import polars as pl

FOLDER = Path(__file__).parent / "labels"
#: A target that is a new word is written as its key after this sign. Any other is a synset's id.
NEW_WORD = "+"


def terms(language: str) -> pl.DataFrame:
    """field, key, and `term`: a `Standing`."""
    return _read(f"{language}-terms.tsv").cast({"term": pl.Int8})


def places(language: str) -> pl.DataFrame:
    """field, key, and the lists `same` and `parents`. Both are empty if no target that was shown is right."""
    targets = pl.col("same", "parents").fill_null("").str.extract_all("[^|]+")
    return _read(f"{language}-places.tsv").with_columns(targets)


def _read(name: str) -> pl.DataFrame:
    return pl.read_csv(FOLDER / name, separator="\t", quote_char=None, infer_schema=False)
