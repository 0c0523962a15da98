"""Who has which word in hand. A hold lapses unless its editor's screen renews it, so an abandoned card returns."""

import time
from collections.abc import Collection

from django.db import connection, transaction

from lexicon_app.projects.models import Project
from lexicon_app.review import sql

HOLD_SECONDS = 300
TAKE = """
INSERT INTO review_hold (project_id, key, user_id, until) VALUES {}
ON CONFLICT (project_id, key) DO UPDATE SET user_id = excluded.user_id, until = excluded.until
WHERE review_hold.user_id = excluded.user_id OR review_hold.until < %s
RETURNING key
"""


def held_by_others(project: Project, user_id: int) -> set[str]:
    query = "SELECT key FROM review_hold WHERE project_id = %s AND user_id != %s AND until >= %s"
    return {key for (key,) in sql.rows(query, project.pk, user_id, time.time())}


@transaction.atomic(savepoint=False)
def take(*, project: Project, user_id: int, keys: Collection[str], letting_go: Collection[str] = ()) -> set[str]:
    """Take or renew holds, and return those that the user now has."""
    project.lock()
    now = time.time()
    query = "DELETE FROM review_hold WHERE project_id = %s AND (until < %s OR user_id = %s AND key IN %s)"
    sql.rows(query, project.pk, now, user_id, list(letting_go))
    if not (keys := set(keys)):
        return set()
    values = [value for key in keys for value in (project.pk, key, user_id, now + HOLD_SECONDS)]
    with connection.cursor() as cursor:
        cursor.execute(TAKE.format(", ".join(["(%s, %s, %s, %s)"] * len(keys))), [*values, now])
        return {key for (key,) in cursor.fetchall()}


@transaction.atomic
def release(*, project: Project, user_id: int) -> None:
    project.lock()
    project.holds.filter(user=user_id).delete()
