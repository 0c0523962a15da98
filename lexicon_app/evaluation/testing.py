"""The steps of an evaluation."""

import json
import shutil

import polars as pl

from extraction.files import replacing
from extraction.progress import Progress
from extraction.ranking.evaluation import summarise
from extraction.ranking.validation import answer_fold
from lexicon_app.runs.gathering import material_of, shards_of
from lexicon_app.runs.models import Run


def test_fold(run: Run, fold: int, progress: Progress) -> None:
    with replacing(run.folder / "folds" / f"{fold}.parquet") as scratch:
        answer_fold(material_of(run), shards_of(run), fold, progress).write_parquet(scratch)


def report(run: Run, _: int, progress: Progress) -> None:
    if not run.report_path.exists():
        answers = pl.concat(pl.read_parquet(path, glob=False) for path in (run.folder / "folds").glob("[0-9]*"))
        with replacing(run.report_path) as scratch:
            scratch.write_text(json.dumps(summarise(answers)))
    for folder in filter(lambda path: path.is_dir(), list(run.folder.iterdir())):
        shutil.rmtree(folder, ignore_errors=True)
