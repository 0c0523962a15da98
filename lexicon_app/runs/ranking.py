"""The steps that rank: training a model, judging it against the current one, and suggesting parents with it."""

import json
import shutil

import numpy as np
import polars as pl
from django.conf import settings

from extraction.errors import InputError
from extraction.evidence.gathering import Evidence
from extraction.files import replacing
from extraction.progress import Progress, between
from extraction.ranking import pipeline
from extraction.ranking.evaluation import is_worse, precision_recall
from extraction.ranking.ranker import Ranker
from extraction.ranking.verdicts import ACCEPTED
from extraction.wordnet.additions import MINTED
from lexicon_app.review.labels import additions_of, rejections_of
from lexicon_app.review.models import Ranking, Shelf, Standing
from lexicon_app.review.publishing import publish
from lexicon_app.runs.models import Kind, Run


def rank(run: Run, progress: Progress) -> None:
    project = run.project
    current = _current(run) if run.kind == Kind.RETRAIN else None
    extraction = current.extraction if current else run
    material = _material(extraction)
    ranked = pipeline.rank(material, between(progress, 0, 0.85))
    Run.objects.filter(pk=run.pk).update(notice=" ".join(ranked.notices))
    decided = ranked.candidates.filter(pl.col("outcome").is_not_null()).with_columns(
        accepted=pl.col("outcome") == ACCEPTED
    )
    curve, average_precision = precision_recall(decided["chance"].to_numpy(), decided["accepted"].to_numpy())
    held_back = current is not None and _does_worse(decided, current)
    ranking = project.rankings.create(
        run=run,
        extraction=extraction,
        standing=Standing.HELD_BACK if held_back else Standing.UNFINISHED,
        decisions_learned=len(material.additions) + len(material.rejections),
        curve=curve,
        average_precision=average_precision,
    )
    ranked.ranker.save(ranking.model_path)
    if held_back:
        Run.objects.filter(pk=run.pk).update(
            notice="The new model did worse on held-out decisions, so the current one stays."
        )
        return
    publish(ranking, ranked.candidates, between(progress, 0.85, 1))
    if run.kind == Kind.EXTRACT:
        for older in project.runs.filter(kind=Kind.EXTRACT, pk__lt=run.pk):
            shutil.rmtree(older.folder, ignore_errors=True)


def suggest(run: Run, progress: Progress) -> None:
    current = _current(run)
    ranked = pipeline.suggest(_material(current.extraction), Ranker.load(current.model_path), run.words, progress)
    Run.objects.filter(pk=run.pk).update(notice=" ".join(ranked.notices))
    rows = ranked.candidates.drop("outcome").to_dicts()
    with replacing(run.suggestions_path) as scratch:
        scratch.write_text(
            json.dumps([row | {name: json.loads(row[name]) for name in ("reasons", "citations")} for row in rows])
        )


def _current(run: Run) -> Ranking:
    if (current := Ranking.objects.current(run.project)) is None:
        raise InputError("This project has no ranking any more. Run an extraction first.")
    return current


def _material(extraction: Run) -> pipeline.Material:
    project = extraction.project
    return pipeline.Material(
        Evidence.load(extraction.folder / "evidence"),
        project.open_index(),
        project.language,
        additions_of(project),
        rejections_of(project),
        extraction.methods,
        memo_folder=extraction.folder / "memo",
        vector_cache=settings.VECTOR_CACHE,
    )


def _does_worse(decided: pl.DataFrame, current: Ranking) -> bool:
    """Compare the two on the decided candidates that both have. Each gives those the chance that it would if it hadn't
    seen them."""

    def identity(key: str, relation: str, target: str, synset: str) -> tuple[str, str, str]:
        # A target that was a new word may have gained a synset since.
        return key, relation, target.lower() if not synset or synset.startswith(MINTED) else synset

    fields = ["key", "relation", "target", "target_synset", "chance"]
    shown = current.candidates.filter(shelf__in=[Shelf.ACCEPTED, Shelf.REJECTED]).order_by().values_list(*fields)
    old = {identity(*claim): chance for *claim, chance in shown}
    rows = [
        (chance, old[identity(*claim)], accepted)
        for *claim, chance, accepted in decided.select(*fields, "accepted").rows()
        if identity(*claim) in old
    ]
    new, before, answers = np.array(rows, dtype=float).reshape(-1, 3).T
    return is_worse(new, before, answers > 0)
