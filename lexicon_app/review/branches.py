"""How many candidates wait on each branch of the taxonomy.

A ranking's targets are numbered in a walk of the tree that first parents make, so a branch is a range of numbers.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Count, Q

from lexicon_app.inserting import insert_rows
from lexicon_app.review import sql
from lexicon_app.review.models import PENDING, Branch, Ranking
from lexicon_app.review.wordnet import LivingWordnet


def plant(ranking: Ranking) -> None:
    """Count the words that wait on each target of a new ranking. `reshelve` keeps the counts from then on."""
    targets = ranking.candidates.exclude(target_synset="").order_by().values_list("target_synset")
    pending = dict(targets.annotate(count=Count("key", distinct=True, filter=Q(shelf__in=PENDING))))
    wordnet = LivingWordnet(ranking.project)
    parents: dict[str, str] = {}
    level = set(pending)
    while level:
        parents |= dict.fromkeys(level, "") | dict(reversed(wordnet.links_from(level)))
        level = {parents[synset] for synset in level} - {"", *parents}
    spans = walk(parents)
    rows = [(ranking.pk, synset, *span, pending.get(synset, 0)) for synset, span in spans.items()]
    for start in range(0, len(rows), sql.ROWS_AT_ONCE):
        with transaction.atomic():
            columns = ["ranking_id", "synset", "place", "last", "pending"]
            insert_rows(Branch, columns, rows[start : start + sql.ROWS_AT_ONCE])


def walk(parents: dict[str, str]) -> dict[str, tuple[int, int]]:
    """Each synset's place and its last descendant's. A root's parent is "". A cycle is cut where it is entered."""
    children = defaultdict(list)
    for child, parent in sorted(parents.items()):
        children[parent].append(child)
    places: dict[str, int] = {}
    spans = {}
    stack = [(synset, False) for synset in [*parents, *children[""]]]
    while stack:
        synset, leaving = stack.pop()
        if leaving:
            spans[synset] = (places[synset], len(places) - 1)
        elif synset not in places:
            places[synset] = len(places)
            stack += [(synset, True), *((child, False) for child in children[synset])]
    return spans


def pending_on(ranking: Ranking | None, synset_ids: Collection[str]) -> dict[str, int]:
    """The pending candidates at or below each synset that has any."""
    query = """
        SELECT synset, (
            SELECT sum(pending) FROM review_branch WHERE ranking_id = b.ranking_id AND place BETWEEN b.place AND b.last
        )
        FROM review_branch b WHERE ranking_id = %s AND synset IN %s
    """
    batches = sql.in_batches(synset_ids)
    return dict(row for batch in batches for row in sql.rows(query, ranking.pk, batch)) if ranking else {}
