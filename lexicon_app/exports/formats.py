"""The export formats, and the columns of those that are tables. docs/formats.md describes each."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from extraction.reading.quotes import plain
from extraction.reading.sheets import Writable, write_sheet
from extraction.wordnet.additions import Description
from lexicon_app.projects.models import Project
from lexicon_app.review.labels import descriptions_of
from lexicon_app.review.models import UNDECIDED, Candidate, Standing, Verdict
from lexicon_app.review.sentences import SentenceReader


class Format(NamedTuple):
    name: str
    label: str
    purpose: str
    suffix: str
    media_type: str


XML, TSV, CSV = "application/xml", "text/tab-separated-values; charset=utf-8", "text/csv; charset=utf-8"
FORMATS = {
    each.name: each
    for each in [
        Format("lmf-extension", "Extension", "What editors added, as WN-LMF to load beside the base.", "xml", XML),
        Format("lmf", "Complete wordnet", "The base unchanged, with the additions, as one WN-LMF file.", "xml", XML),
        Format("ewe", "EWE changes", "A list for the editor of Open English WordNet.", "yaml", "application/yaml"),
        Format("skos", "SKOS", "All the nouns as Turtle, for terminology tools.", "ttl", "text/turtle; charset=utf-8"),
        Format("decisions", "Decisions", "Who decided what, when and why. Genus can import it.", "tsv", TSV),
        Format("csv", "Decisions as CSV", "The same, for a spreadsheet.", "csv", CSV),
        Format("candidates", "Candidates", "What is undecided, best first. It quotes your corpora.", "tsv", TSV),
        Format("candidates-csv", "Candidates as CSV", "The same, for a spreadsheet.", "csv", CSV),
    ]
}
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
    "proposed_as": "proposed_as",
    "votes": "votes",
}
DECISION_HEADER = [*DECISION_COLUMNS, "definition", "example", "hypernym_definition", "hypernym_example"]


def write_candidate_rows(
    project: Project, rows: Iterable[Sequence[Any]], file: Writable, separator: str = "\t"
) -> None:
    """Each row holds a candidate's `CANDIDATE_FIELDS`."""
    reader = SentenceReader(project)

    def best(citations: list[list[Any]]) -> tuple[str, str]:
        return next(
            ((plain(sentence["pieces"]), sentence["source"]) for sentence in reader.read(citations[:1])), ("", "")
        )

    write_sheet(
        file, CANDIDATE_COLUMNS, ([*values, *best(citations)] for *values, citations in rows), separator=separator
    )


def write_candidates(project: Project, file: Writable, separator: str) -> None:
    undecided = Candidate.objects.filter(
        ranking__project=project, ranking__standing=Standing.CURRENT, shelf__in=UNDECIDED
    )
    write_candidate_rows(project, undecided.values_list(*CANDIDATE_FIELDS).iterator(), file, separator)


def decision_rows(project: Project) -> Iterator[dict[str, Any]]:
    """A new synset's text is on the first row that has it as the hyponym or, failing that, as the hypernym."""
    decisions = project.decisions.counted().exclude(verdict=Verdict.SKIP)
    rows = [dict(zip(DECISION_COLUMNS, row, strict=True)) for row in decisions.values_list(*DECISION_COLUMNS.values())]
    unwritten = descriptions_of(project)
    for column, prefix in (("hyponym_synset", ""), ("hypernym_synset", "hypernym_")):
        for row in rows:
            text = unwritten.pop(row[column], Description()) if row["verdict"] == Verdict.ACCEPT else Description()
            row |= {f"{prefix}definition": text.definition, f"{prefix}example": text.example}
    for row in rows:
        # Spreadsheets leave a time alone in this form, and would round one that they took for a date.
        yield row | {"votes": ", ".join(row["votes"]), "decided_at": row["decided_at"].isoformat()}
