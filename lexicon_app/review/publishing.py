"""Putting a new ranking in front of the editors, without stopping them or losing what they decide meanwhile."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import connection, transaction
from django.db.models import Max, Q

from extraction.progress import Progress
from lexicon_app.dashboard import coverage
from lexicon_app.projects.models import Project
from lexicon_app.review import branches
from lexicon_app.review.models import Candidate, Ranking, Standing, Undo
from lexicon_app.review.shelving import reshelve
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.runs.models import ACTIVE

if TYPE_CHECKING:
    import polars as pl

# SQLite has one writer, so an editor's decision may have to wait for one batch.
BATCH_ROWS = 2000
BATCH_WORDS = 300


def publish(ranking: Ranking, candidates: "pl.DataFrame", progress: Progress) -> None:
    """Fill a saved ranking with the ranker's candidates, and make it the current one."""
    project = ranking.project
    ranking.counts = dict(candidates.unique(["queue", "key"])["queue"].value_counts().rows())
    ranking.save(update_fields=["counts"])
    try:
        _insert(ranking, candidates.drop("outcome"), progress)
        branches.plant(ranking)
        coverage.measure(ranking)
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


def _insert(ranking: Ranking, candidates: "pl.DataFrame", progress: Progress) -> None:
    """Plain SQL, since making model instances would take longer than the ranking did."""
    rows = candidates.with_columns(shelf="queue", ranking_id=ranking.pk)
    columns = ", ".join(map(connection.ops.quote_name, rows.columns))
    statement = f"INSERT INTO {Candidate._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * rows.width)})"
    for start in range(0, len(candidates), BATCH_ROWS):
        batch = rows.slice(start, BATCH_ROWS).rows()
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(statement, batch)
        progress(0.9 * start / len(rows))


def _reshelve_all(ranking: Ranking, keys: Iterable[str]) -> None:
    distinct, wordnet = sorted(set(keys)), LivingWordnet(ranking.project)
    for start in range(0, len(distinct), BATCH_WORDS):
        reshelve(ranking, distinct[start : start + BATCH_WORDS], wordnet)


def _clear_hidden(project: Project, own: Ranking | None) -> None:
    """Delete the candidates that are not on show, and unfinished rankings that no run is still writing."""
    unfinished = Q(standing=Standing.UNFINISHED)
    # A later attempt at the same run belongs to a worker that has taken over from this one.
    attempts = Q(run=own.run, pk__lte=own.pk) if own else Q()
    abandoned = unfinished & (~Q(run__state__in=ACTIVE) | attempts)
    for ranking in project.rankings.filter(abandoned | Q(standing=Standing.RETIRED)).exclude(~unfinished, counts={}):
        while Candidate.objects.filter(pk__in=ranking.candidates.order_by().values("pk")[:BATCH_ROWS]).delete()[0]:
            pass
        ranking.branches.all().delete()
        project.rankings.filter(pk=ranking.pk).update(counts={})
        if ranking.standing == Standing.UNFINISHED:
            ranking.model_path.unlink(missing_ok=True)
            ranking.delete()
