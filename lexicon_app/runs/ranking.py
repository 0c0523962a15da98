"""The steps that rank: ranking the queue, judging that against the current ranking, and suggesting parents."""

import json
import shutil
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl

from extraction.errors import InputError
from extraction.evidence.votes import Material
from extraction.files import replacing
from extraction.progress import Progress, between
from extraction.ranking import pipeline
from extraction.ranking.evaluation import is_worse, precision_recall
from extraction.ranking.verdicts import ACCEPTED
from extraction.wordnet.additions import MINTED
from lexicon_app.projects.services import prepare_vectors
from lexicon_app.review.models import UNDECIDED, Ranking, Shelf, Standing
from lexicon_app.review.publishing import publish
from lexicon_app.runs.gathering import material_of
from lexicon_app.runs.models import ACTIVE, Kind, Run, State

# A quick retraining places this many candidates of each queue again, besides those that decisions bear on.
AHEAD = 1000


def encode(run: Run, _: int, progress: Progress) -> None:
    # If the encoder can't be had, the ranking says so.
    with suppress(InputError):
        prepare_vectors(run.project, progress)


def rank(run: Run, _: int, progress: Progress) -> None:
    project = run.project
    current = _current(run) if run.kind == Kind.RETRAIN else None
    extraction = current.extraction if current else run
    material = material_of(extraction)
    ranked = _ranked(material, current, between(progress, 0, 0.85))
    run.notify(ranked.notices)
    decided = ranked.candidates.filter(pl.col("outcome").is_not_null()).with_columns(
        accepted=pl.col("outcome") == ACCEPTED
    )
    curve, average_precision = precision_recall(decided["probability"].to_numpy(), decided["accepted"].to_numpy())
    held_back = current is not None and _does_worse(decided, current)
    ranking = project.rankings.create(
        run=run,
        extraction=extraction,
        standing=Standing.HELD_BACK if held_back else Standing.UNFINISHED,
        decisions_learned=len(material.additions) + len(material.rejections),
        curve=curve,
        average_precision=average_precision,
    )
    if held_back:
        run.notify(["The new ranking did worse on held-out decisions, so the current one stays."])
        return
    publish(ranking, ranked.candidates, between(progress, 0.85, 1))
    if ranked.baseline:
        superseded = _baselines(extraction)
        ranked.baseline.save(extraction.folder / f"baseline-{ranking.pk:012}")
        for folder in superseded:
            shutil.rmtree(folder, ignore_errors=True)
    _clean_up(ranking)


def suggest(run: Run, _: int, progress: Progress) -> None:
    current = _current(run)
    ranked = pipeline.suggest(material_of(current.extraction), run.words, progress)
    run.notify(ranked.notices)
    rows = ranked.candidates.drop("outcome").to_dicts()
    with replacing(run.suggestions_path) as scratch:
        scratch.write_text(
            json.dumps([row | {name: json.loads(row[name]) for name in ("reasons", "citations")} for row in rows])
        )


def _ranked(material: Material, current: Ranking | None, progress: Progress) -> pipeline.Ranked:
    if current and (folders := _baselines(current.extraction)):
        baseline = pipeline.Baseline.load(folders[-1])
        if baseline.serves(material):
            tops = (current.candidates.filter(shelf=shelf).values_list("key", flat=True)[:AHEAD] for shelf in UNDECIDED)
            return pipeline.rerank(material, baseline, set(chain(*tops)), progress)
    return pipeline.rank(material, progress)


def _baselines(extraction: Run) -> list[Path]:
    return sorted(extraction.folder.glob("baseline-*"))


def _clean_up(ranking: Ranking) -> None:
    """Delete the evidence of earlier extractions that nothing is using."""
    project = ranking.project
    in_use = project.runs.filter(state__in=ACTIVE, basis__isnull=False).values("basis")
    # One of these that began before this ranking was published still reads the older evidence.
    readers = project.runs.filter(state=State.RUNNING, kind__in=[Kind.RETRAIN, Kind.SUGGEST]).exclude(pk=ranking.run_id)
    if not readers.exists():
        for older in project.runs.filter(kind=Kind.EXTRACT, pk__lt=ranking.extraction_id).exclude(pk__in=in_use):
            shutil.rmtree(older.folder, ignore_errors=True)


def _current(run: Run) -> Ranking:
    if (current := Ranking.objects.current(run.project)) is None:
        raise InputError("This project has no ranking any more. Run an extraction first.")
    return current


def _does_worse(decided: pl.DataFrame, current: Ranking) -> bool:
    """Compare the two on the decided candidates that both have. Each gives those the chance that it would if it hadn't
    seen them."""

    def identity(key: str, relation: str, target: str, synset: str) -> tuple[str, str, str]:
        # A target that was a new word may have gained a synset since.
        return key, relation, target.lower() if not synset or synset.startswith(MINTED) else synset

    fields = ["key", "relation", "target", "target_synset", "probability"]
    shown = current.candidates.filter(shelf__in=[Shelf.ACCEPTED, Shelf.REJECTED]).order_by().values_list(*fields)
    old = {identity(*claim): chance for *claim, chance in shown}
    rows = [
        (chance, old[identity(*claim)], accepted)
        for *claim, chance, accepted in decided.select(*fields, "accepted").rows()
        if identity(*claim) in old
    ]
    new, before, answers = np.array(rows, dtype=float).reshape(-1, 3).T
    return is_worse(new, before, answers > 0)
