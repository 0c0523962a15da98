"""The last step of an extraction. Editors have their cards by then."""

from django.db import transaction

from extraction.evidence.patterns import describe_patterns
from extraction.progress import Progress
from lexicon_app.patterns.models import Pattern
from lexicon_app.runs.gathering import material_of
from lexicon_app.runs.models import Run


def measure(run: Run, _: int, progress: Progress) -> None:
    material = material_of(run)
    rows = sorted(describe_patterns(material, material.vocabulary()), key=lambda row: -row["f"])
    with transaction.atomic():
        run.project.patterns.all().delete()
        Pattern.objects.bulk_create(
            Pattern(project=run.project, **{k: v for k, v in row.items() if k != "f"}) for row in rows
        )
