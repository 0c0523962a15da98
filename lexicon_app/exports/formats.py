"""The export formats. docs/formats.md describes each."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from django.utils import timezone

from extraction.reading.quotes import plain
from extraction.reading.sheets import Writable, write_sheet
from lexicon_app.projects.models import Project
from lexicon_app.review.labels import additions_of
from lexicon_app.review.models import UNDECIDED, Candidate, Decision, Standing, Verdict
from lexicon_app.review.sentences import SentenceReader

CANDIDATE_COLUMNS = [
    "hyponym",
    "relation",
    "hypernym",
    "hypernym_synset",
    "score",
    "probability",
    "term",
    "queue",
    "frequency",
    "sentence",
    "source",
]
CANDIDATE_FIELDS = [
    "word",
    "relation",
    "target",
    "target_synset",
    "score",
    "probability",
    "term",
    "queue",
    "frequency",
    "citations",
]
#: Each column of the decisions format, and the field of `Decision` that it holds.
DECISION_COLUMNS = {
    "hyponym": "word",
    "hypernym": "target",
    "verdict": "verdict",
    "hypernym_synset": "target_synset",
    "hyponym_synset": "word_synset",
    "relation": "relation",
    "reason": "reason",
    "probability": "probability",
    "editor": "editor",
    "decided_at": "decided_at",
    "source": "source",
}


def write_candidate_rows(project: Project, rows: Iterable[Sequence[Any]], file: Writable) -> None:
    """Each row holds a candidate's `CANDIDATE_FIELDS`."""
    reader = SentenceReader(project)

    def best(citations: list[list[Any]]) -> tuple[str, str]:
        return next(
            ((plain(sentence["pieces"]), sentence["source"]) for sentence in reader.read(citations[:1])), ("", "")
        )

    write_sheet(file, CANDIDATE_COLUMNS, ([*values, *best(citations)] for *values, citations in rows))


def write_candidates(project: Project, path: Path) -> None:
    undecided = Candidate.objects.filter(
        ranking__project=project, ranking__standing=Standing.CURRENT, shelf__in=UNDECIDED
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        write_candidate_rows(project, undecided.values_list(*CANDIDATE_FIELDS).iterator(), file)


def write_decisions(project: Project, path: Path) -> None:
    decisions = Decision.objects.filter(project=project).standing().exclude(verdict=Verdict.SKIP)
    with path.open("w", encoding="utf-8", newline="") as file:
        write_sheet(file, list(DECISION_COLUMNS), decisions.values_list(*DECISION_COLUMNS.values()).iterator())


def write_extension(project: Project, path: Path) -> None:
    from extraction.wordnet.writer import Header, write_additions

    base = project.wordnets.filter(is_base=True).first()
    header = Header(
        id=f"genus-{project.slug}",
        # `wn` silently skips a version that it has, so no two exports share one.
        version=f"{timezone.now():%Y.%m.%d.%H%M%S.%f}",
        label=project.name,
        language=project.language_code,
        license=(base and base.license) or "unspecified",
        email="unspecified",
        extends=(base.lexicon_id, base.version) if base else None,
    )
    write_additions(path, header, project.open_index(), additions_of(project))


class Format(NamedTuple):
    write: Callable[[Project, Path], None]
    suffix: str
    media_type: str


FORMATS = {
    "lmf-extension": Format(write_extension, "xml", "application/xml"),
    "decisions": Format(write_decisions, "tsv", "text/tab-separated-values; charset=utf-8"),
    "candidates": Format(write_candidates, "tsv", "text/tab-separated-values; charset=utf-8"),
}
