"""Making a project as large as a benchmark needs, from the candidates of a real extraction."""

import secrets
from datetime import timedelta
from itertools import islice

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Count
from django.utils import timezone

from extraction.wordnet.additions import MINTED, Reason, Relation
from extraction.wordnet.index import word_key
from lexicon_app.review import branches, services
from lexicon_app.review.models import PENDING, Candidate, Decision, Ranking, Verdict
from lexicon_app.review.sentences import SentenceReader

BATCH = 5000


def resize(ranking: Ranking, size: int) -> None:
    """Drop the worst candidates, or copy them all under other words, until there are `size`."""
    ids = ranking.candidates.values_list("id", flat=True)
    if beyond := list(ids[size : size + 1]):
        ranking.candidates.filter(pk__gte=beyond[0]).delete()
    have = ranking.candidates.count()
    last = ids[have - 1]
    columns = [field.column for field in Candidate._meta.concrete_fields if field.column and not field.primary_key]
    with transaction.atomic(), connection.cursor() as cursor:
        while have < size:
            changed = {"word": f"word || ' {have}'", "key": f"key || ' {have}'", "shelf": "queue"}
            changed |= {order: f"{order} + {have}" for order in ("by_lesson", "by_branch")}
            cursor.execute(
                f"INSERT INTO review_candidate ({', '.join(columns)})"
                f" SELECT {', '.join(changed.get(column, column) for column in columns)} FROM review_candidate"
                " WHERE id BETWEEN %s AND %s ORDER BY id LIMIT %s",
                [ids[0], last, size - have],
            )
            have += cursor.rowcount
    ranking.branches.all().delete()
    branches.plant(ranking)
    ranking.counts = dict(ranking.candidates.order_by().values_list("shelf").annotate(Count("key", distinct=True)))
    ranking.save(update_fields=["counts"])


def decide_many(ranking: Ranking, user: User, total: int) -> None:
    """Decide the best words, two in three by accepting, until the project has `total` decisions."""
    project = ranking.project
    wanted = total - project.decisions.count()
    pending = ranking.candidates.filter(shelf__in=PENDING, relation=Relation.HYPERNYM).exclude(target_synset="")
    best: dict[str, tuple[str, str, str, float | None]] = {}
    # A word has only a few proposals, so these rows hold enough words.
    for row in pending.values_list("key", "word", "target", "target_synset", "probability")[: 5 * wanted]:
        if len(best) < wanted:
            best.setdefault(row[0], row[1:])
    evidence = SentenceReader(project).read(pending[0].citations)
    start, claims = timezone.now() - timedelta(seconds=5 * wanted), iter(enumerate(best.items()))
    while batch := list(islice(claims, BATCH)):
        decisions = [
            Decision(
                project=project,
                user=user,
                editor=user.username,
                decided_at=start + timedelta(seconds=5 * number),
                word=word,
                key=key,
                relation=Relation.HYPERNYM,
                target=target,
                target_key=word_key(target),
                target_synset=synset,
                probability=probability,
                evidence=evidence,
                verdict=Verdict.ACCEPT if number % 3 else Verdict.REJECT,
                reason="" if number % 3 else Reason.NOT_A_TERM,
                word_synset=MINTED + secrets.token_hex(6) if number % 3 else "",
            )
            for number, (key, (word, target, synset, probability)) in batch
        ]
        with transaction.atomic():
            services.follow(project, Decision.objects.bulk_create(decisions))
    if connection.vendor == "postgresql":
        # As autovacuum would have done long before a real project got this far.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
