"""Extracting again, unasked, when the files behind a project's ranking are missing or in an older format.

Its candidates are in the database, so editors go on reviewing until the new ranking takes its place.
"""

import shutil

from django.db import transaction

from extraction.errors import InputError
from lexicon_app.corpora.models import Shard
from lexicon_app.patterns.models import editors_choices
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Ranking
from lexicon_app.runs.models import ACTIVE, Kind, Run, State, present_format

#: The kinds of run that read what the current ranking's extraction left.
READERS = [Kind.RETRAIN, Kind.SUGGEST, Kind.EVALUATE]


def is_usable(ranking: Ranking) -> bool:
    """Whether this version of Genus can build on its files. A memo or a baseline only saves time, so may be gone."""
    extraction, project = ranking.extraction, ranking.project
    shards = Shard.objects.filter(corpus__project=project, corpus__added_at__lte=extraction.created_at)
    needed = [extraction.evidence_folder, *(shard.analysis_folder(project) for shard in shards)]
    return extraction.in_present_format and all(path.exists() for path in needed)


@transaction.atomic
def renewal_of(project: Project) -> Run | None:
    """The extraction that will make the files again, if they need it. Any that is under way will do.

    A new one is not yet sent to the workers.
    """
    project.lock()
    if (ranking := Ranking.objects.current(project)) is None or is_usable(ranking):
        return None
    old = ranking.extraction
    return project.runs.filter(kind=Kind.EXTRACT, state__in=ACTIVE).first() or project.runs.create(
        kind=Kind.EXTRACT, methods=old.methods, options=old.options | editors_choices(project)
    )


def may_begin(run: Run) -> bool:
    """Whether the files that a run reads are there. If not, it awaits an extraction, and fails if that does."""
    if run.kind not in READERS:
        return True
    if run.awaited and run.awaited.active:
        return False
    ranking = Ranking.objects.current(run.project)
    if ranking and not is_usable(ranking):
        if run.awaited:
            raise unrenewed(run.awaited)
        run.awaited = renewal_of(run.project)
        run.save(update_fields=["awaited"])
        return False
    if ranking and run.basis and (run.awaited or not run.basis.in_present_format):
        run.basis = ranking.extraction
    return True


def unrenewed(extraction: Run) -> InputError:
    cause = extraction.error or ("It was cancelled." if extraction.state == State.CANCELLED else "Its files are gone.")
    return InputError(f"This needs a new extraction, which did not succeed. {cause}")


def start_over(run: Run) -> None:
    """Forget what a run that an upgrade interrupted had done in an older format."""
    shutil.rmtree(run.folder, ignore_errors=True)
    run.steps.all().delete()
    run.stage, run.format = "", present_format()
    run.save(update_fields=["stage", "format"])
