"""Putting a new ranking in front of the editors, without stopping them or losing what they decide meanwhile."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, cast

from django.db import transaction
from django.db.models import Max, Q

from extraction.progress import Progress
from extraction.wordnet.additions import Relation
from lexicon_app.dashboard import coverage
from lexicon_app.inserting import insert_rows
from lexicon_app.projects.models import Project
from lexicon_app.review import branches, sql
from lexicon_app.review.abbreviations import by_long_form
from lexicon_app.review.models import Candidate, Decision, Ranking, Standing, Undo
from lexicon_app.review.shelving import reshelve, shelves_for
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.runs.models import ACTIVE

if TYPE_CHECKING:
    import polars as pl


class _Row(NamedTuple):
    """Stands in for a `Candidate`, which would take ten times as long to make."""

    word: str
    key: str
    relation: str
    target: str
    target_synset: str
    queue: str


def publish(ranking: Ranking, candidates: pl.DataFrame, progress: Progress) -> None:
    """Fill a saved ranking with the ranker's candidates, and make it the current one."""
    project = ranking.project
    with transaction.atomic():
        project.lock()
        last_decision = project.decisions.aggregate(last=Max("id"))["last"] or 0
        last_undo = Undo.objects.aggregate(last=Max("id"))["last"] or 0
    candidates = _shelved(_with_abbreviations(candidates.drop("outcome")), project)
    ranking.counts = dict(candidates.unique(["shelf", "key"])["shelf"].value_counts().rows())
    ranking.save(update_fields=["counts"])
    try:
        _insert(ranking, candidates, progress)
        branches.plant(ranking)
        coverage.measure(ranking)
        progress(1)
        with transaction.atomic():
            project.lock()
            made = project.decisions.filter(id__gt=last_decision)
            undone = Decision.objects.filter(undo__id__gt=last_undo, undo__project=project)
            keys = (key for rows in (made, undone) for pair in rows.values_list("key", "proposed_key") for key in pair)
            wordnet = LivingWordnet(project)
            for batch in sql.in_batches(filter(None, keys)):
                reshelve(ranking, batch, wordnet)
            current = project.rankings.filter(standing=Standing.CURRENT)
            # A retraining that an extraction overtook has older evidence than what is on show.
            if not current.filter(extraction_id__gt=ranking.extraction_id).exists():
                current.update(standing=Standing.RETIRED)
                project.rankings.filter(pk=ranking.pk).update(standing=Standing.CURRENT)
    finally:
        _clear_hidden(project, ranking)


def withdraw(project: Project) -> None:
    """Empty the queues."""
    project.rankings.filter(standing=Standing.CURRENT).update(standing=Standing.RETIRED)
    _clear_hidden(project, None)


def _rows(candidates: pl.DataFrame) -> Iterable[Candidate]:
    return cast(Iterable[Candidate], map(_Row._make, candidates.select(_Row._fields).iter_rows()))


def _with_abbreviations(candidates: pl.DataFrame) -> pl.DataFrame:
    import polars as pl

    found = by_long_form(_rows(candidates.filter(relation=Relation.SYNONYM.value)))
    listed = {key: json.dumps(abbreviations) for key, abbreviations in found.items()}
    return candidates.with_columns(
        abbreviations=pl.col("key").replace_strict(listed, default="[]", return_dtype=pl.String)
    )


def _shelved(candidates: pl.DataFrame, project: Project) -> pl.DataFrame:
    import polars as pl

    shelves = shelves_for(_rows(candidates), project)
    return candidates.with_columns(shelf=pl.Series(shelves, dtype=pl.String))


def _insert(ranking: Ranking, candidates: pl.DataFrame, progress: Progress) -> None:
    rows = candidates.with_columns(ranking_id=ranking.pk)
    for start in range(0, len(rows), sql.ROWS_AT_ONCE):
        batch = rows.slice(start, sql.ROWS_AT_ONCE).rows()
        with transaction.atomic():
            insert_rows(Candidate, rows.columns, batch)
        progress(0.9 * start / len(rows))


def _delete_candidates(ranking: Ranking) -> None:
    """In the order of their ids, so that each batch empties whole pages of the table."""
    ids = sorted(ranking.candidates.order_by().values_list("pk", flat=True))
    for start in range(0, len(ids), sql.ROWS_AT_ONCE):
        batch = ids[start : start + sql.ROWS_AT_ONCE]
        # The sum keeps the database from using an index of the ranking, which it would read to the end each time.
        sql.rows(
            "DELETE FROM review_candidate WHERE id BETWEEN %s AND %s AND ranking_id + 0 = %s",
            batch[0],
            batch[-1],
            ranking.pk,
        )


def _clear_hidden(project: Project, own: Ranking | None) -> None:
    """Delete the candidates that are not on show, and unfinished rankings that no run is still writing."""
    unfinished = Q(standing=Standing.UNFINISHED)
    # A later attempt at the same run belongs to a worker that has taken over from this one.
    attempts = Q(run=own.run, pk__lte=own.pk) if own else Q()
    abandoned = unfinished & (~Q(run__state__in=ACTIVE) | attempts)
    for ranking in project.rankings.filter(abandoned | Q(standing=Standing.RETIRED)).exclude(~unfinished, counts={}):
        _delete_candidates(ranking)
        ranking.branches.all().delete()
        project.rankings.filter(pk=ranking.pk).update(counts={})
        if ranking.standing == Standing.UNFINISHED:
            ranking.delete()
