"""Keeping the list of new synsets, which says which of them lack a parent, a definition or an example."""

from collections.abc import Iterable

from django.db import connection

from extraction.wordnet.additions import MINTED
from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import sql
from lexicon_app.review.wordnet import LivingWordnet

LIST = """
INSERT INTO review_newsynset (project_id, synset, lemma, key, attached, described)
VALUES (%s, %s, %s, %s, %s, EXISTS (
    SELECT 1 FROM review_wording WHERE project_id = %s AND synset = %s AND definition != '' AND example != ''
))
ON CONFLICT (project_id, synset) DO UPDATE SET lemma = excluded.lemma, key = excluded.key, attached = excluded.attached
"""


def relist(project: Project, synset_ids: Iterable[str], wordnet: LivingWordnet) -> None:
    for minted in sql.in_batches(each for each in synset_ids if each.startswith(MINTED)):
        standing = wordnet.synsets(minted)
        attached = {child for child, _ in wordnet.links_from(minted)}
        listed = [
            (project.pk, each, synset.lemma, word_key(synset.lemma), each in attached, project.pk, each)
            for each, synset in standing.items()
        ]
        with connection.cursor() as cursor:
            cursor.executemany(LIST, listed)
        if gone := set(minted) - standing.keys():
            project.new_synsets.filter(synset__in=gone).delete()
