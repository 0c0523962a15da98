import json
from typing import Any

from lexicon_app.runs.models import Run


def report_of(run: Run) -> list[dict[str, Any]]:
    """What `extraction.ranking.evaluation.summarise` made of a run's answers. Nothing until it has finished."""
    return json.loads(run.report_path.read_text()) if run.report_path.exists() else []
