"""Importing a file of decisions. It is applied whole or not at all, and editors wait only while it is written."""

import time
from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from lexicon_app.exports.planning import Plan, Report
from lexicon_app.exports.rows import read_rows
from lexicon_app.inserting import Insert
from lexicon_app.projects.models import Project
from lexicon_app.review import services
from lexicon_app.review.describing import describe
from lexicon_app.review.models import Decision, Ranking, Verdict, Wording
from lexicon_app.review.sql import BATCH, in_batches
from lexicon_app.review.synsets import relist

TRIES_WITHOUT_LOCK = 2
# SQLite doesn't queue its writers. Without a pause, a waiting editor would miss every gap.
PAUSE_SECONDS = 0.02


def import_decisions(*, project: Project, path: Path, name: str, editor: str = "") -> Report:
    """`editor` is credited if the file has no such column."""
    rows = read_rows(path, name)
    for _ in range(TRIES_WITHOUT_LOCK):
        project.refresh_from_db()
        writing = _Writing(Plan(project, rows, name, editor))
        with transaction.atomic():
            project.lock()
            if writing.plan.still_holds():
                writing.write()
                break
    else:
        with transaction.atomic():
            project.lock()
            project.refresh_from_db()
            writing = _Writing(Plan(project, rows, name, editor))
            writing.write()
    _update_queue(project, writing.plan.decisions)
    return writing.plan.report


class _Writing:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        wordings = [
            Wording(project_id=plan.project.pk, synset=synset, editor=plan.editor, **vars(text))
            for synset, text in plan.descriptions.items()
            if synset not in plan.stored_descriptions
        ]
        self._inserts = [Insert(Decision, plan.decisions), Insert(Wording, wordings)]

    def write(self) -> None:
        plan, project = self.plan, self.plan.project
        for insert in self._inserts:
            insert.run()
        for synsets in in_batches(synset for synset, text in plan.descriptions.items() if all(vars(text).values())):
            project.new_synsets.filter(synset__in=synsets).update(described=True)
        accepted = (decision for decision in plan.decisions if decision.verdict == Verdict.ACCEPT)
        relist(project, (synset for d in accepted for synset in (d.word_synset, d.target_synset)), plan.ledger)
        for synset in plan.descriptions.keys() & plan.stored_descriptions.keys():
            describe(project=project, synset=synset, description=plan.descriptions[synset], editor=plan.editor)


def _update_queue(project: Project, decisions: Sequence[Decision]) -> None:
    """In short steps. If this is cut off, some answered cards stay in the queue until the next ranking."""
    for start in range(0, len(decisions), BATCH) if Ranking.objects.current(project) else ():
        time.sleep(PAUSE_SECONDS)
        with transaction.atomic():
            project.lock()
            services.follow(project, decisions[start : start + BATCH])
