"""Putting a new ranking in front of the editors, without stopping them and without losing what they decide meanwhile."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import connection, transaction
from django.db.models import Max, Q

from extraction.progress import Progress
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Candidate, Ranking, Undo
from lexicon_app.review.shelving import reshelve
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.runs.models import ACTIVE, Run

if TYPE_CHECKING:
    import polars as pl

# SQLite has one writer, so an editor's decision may have to wait for one batch.
BATCH_ROWS = 2000
BATCH_WORDS = 300


def publish(extraction: Run, candidates: "pl.DataFrame", decisions_learned: int, progress: Progress) -> None:
    """`candidates` is what `extraction.ranking.pipeline.rank` returns."""
    project = extraction.project
    counts = dict(candidates.unique(["queue", "key"])["queue"].value_counts().rows()) if len(candidates) else {}
    ranking = project.rankings.create(extraction=extraction, decisions_learned=decisions_learned, counts=counts)
    try:
        _insert(ranking, candidates, progress)
        with transaction.atomic():
            project.lock()
            last_decision = project.decisions.aggregate(last=Max("id"))["last"] or 0
            last_undo = Undo.objects.aggregate(last=Max("id"))["last"] or 0
        _reshelve_all(ranking, project.decisions.values_list("key", flat=True))
        progress(1)
        with transaction.atomic():
            project.lock()
            meanwhile = project.decisions.filter(Q(id__gt=last_decision) | Q(undo__id__gt=last_undo))
            _reshelve_all(ranking, meanwhile.values_list("key", flat=True))
            # A retraining that an extraction overtook has older evidence than what is on show.
            if not project.rankings.filter(is_current=True, extraction_id__gt=extraction.pk).exists():
                project.rankings.update(is_current=False)
                Ranking.objects.filter(pk=ranking.pk).update(is_current=True, was_shown=True)
    finally:
        _delete_hidden(project, ranking)


def withdraw(project: Project) -> None:
    """Empty the queues."""
    project.rankings.update(is_current=False)
    _delete_hidden(project, None)


def _insert(ranking: Ranking, candidates: "pl.DataFrame", progress: Progress) -> None:
    """Plain SQL, since making model instances would take longer than the ranking did."""
    if not len(candidates):
        return
    rows = candidates.with_columns(shelf="queue", ranking_id=ranking.pk)
    columns = ", ".join(map(connection.ops.quote_name, rows.columns))
    statement = f"INSERT INTO {Candidate._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * rows.width)})"
    for start in range(0, len(rows), BATCH_ROWS):
        batch = rows.slice(start, BATCH_ROWS).rows()
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(statement, batch)
        progress(0.9 * start / len(rows))


def _reshelve_all(ranking: Ranking, keys: Iterable[str]) -> None:
    distinct, wordnet = sorted(set(keys)), LivingWordnet(ranking.project)
    for start in range(0, len(distinct), BATCH_WORDS):
        reshelve(ranking, distinct[start : start + BATCH_WORDS], wordnet)


def _delete_hidden(project: Project, own: Ranking | None) -> None:
    """Delete the rankings that are not on show, but not one that another run may still be writing."""
    hidden = project.rankings.filter(is_current=False)
    if own and project.runs.filter(state__in=ACTIVE, stage="rank").count() > 1:
        hidden = hidden.filter(Q(pk=own.pk) | Q(was_shown=True))
    for ranking in hidden:
        while Candidate.objects.filter(pk__in=ranking.candidates.order_by().values("pk")[:BATCH_ROWS]).delete()[0]:
            pass
        ranking.delete()
