"""Writing an export's file, checking it, and saying how it differs from the one before."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple

from django.utils import timezone

from extraction.errors import InputError
from extraction.files import replacing
from extraction.progress import Progress
from extraction.reading.sheets import write_sheet
from extraction.wordnet import ewe, skos, writer
from extraction.wordnet.additions import Addition
from extraction.wordnet.checks import check_export, first_errors, graph_faults
from extraction.wordnet.document import Source
from extraction.wordnet.growth import Growth, Header
from lexicon_app.exports.formats import DECISION_HEADER, FORMATS, decision_rows, write_candidates
from lexicon_app.exports.models import Details, Export
from lexicon_app.projects.models import Project
from lexicon_app.projects.wordnets import sources_of
from lexicon_app.review.labels import additions_of, descriptions_of
from lexicon_app.review.models import RELATIONS
from lexicon_app.runs.models import Run

PHRASES = dict(RELATIONS)
# The DTD requires a licence and a contact.
UNSPECIFIED = "unspecified"


class Written(NamedTuple):
    #: What the file says, in words, by a key that tells two statements with the same words apart.
    statements: dict[str, str]
    warnings: list[str] = []
    held_back: list[str] = []


def make(run: Run, subject: int, progress: Progress) -> None:
    """The step of a worker's run."""
    if not (export := Export.objects.filter(run=run, finished_at=None).first()):
        return
    try:
        write(export)
    except Exception:
        shutil.rmtree(export.folder, ignore_errors=True)
        # An export that is cancelled loses its row and its folder under the worker's hands.
        if Export.objects.filter(pk=export.pk).exists():
            raise


def write(export: Export) -> None:
    project = export.project
    with replacing(export.path) as scratch:
        written = _write_sheet(export, scratch) if _is_sheet(export) else _write_wordnet(export, scratch)
        if not Project.objects.filter(pk=project.pk, index_name=project.index_name).exists():
            raise InputError("The project moved to another release meanwhile. Export again.")
    previous = project.exports.filter(format=export.format, pk__lt=export.pk).exclude(finished_at=None).first()
    before = json.loads((previous.folder / "statements.json").read_bytes()) if previous else {}
    details = Details(
        added=[text for key, text in written.statements.items() if key not in before],
        removed=[text for key, text in before.items() if key not in written.statements],
        warnings=written.warnings,
        held_back=written.held_back,
    )
    (export.folder / "statements.json").write_text(json.dumps(written.statements))
    (export.folder / "details.json").write_text(json.dumps(details))
    # Candidates change wholesale with every ranking, so they are not compared.
    export.previous_version = previous.version if previous and not export.format.startswith("candidates") else ""
    export.counts = {name: len(lines) for name, lines in details.items() if isinstance(lines, list)}
    export.size, export.finished_at = export.path.stat().st_size, timezone.now()
    export.save(force_update=True)


def _is_sheet(export: Export) -> bool:
    return FORMATS[export.format].suffix in ("tsv", "csv")


def _write_sheet(export: Export, path: Path) -> Written:
    # Excel reads a CSV file as UTF-8 only if it has a byte-order mark.
    separator, encoding = (",", "utf-8-sig") if FORMATS[export.format].suffix == "csv" else ("\t", "utf-8")
    with path.open("w", encoding=encoding, newline="") as file:
        if export.format.startswith("candidates"):
            write_candidates(export.project, file, separator)
            return Written({})
        return _write_decisions(export.project, file, separator)


def _write_decisions(project: Project, file: IO[str], separator: str) -> Written:
    rows = list(decision_rows(project))
    write_sheet(
        file, DECISION_HEADER, ([row[column] for column in DECISION_HEADER] for row in rows), separator=separator
    )
    statements = {}
    for row in rows:
        reason = f" ({row['reason']})" if row["reason"] else ""
        text = f"{row['verdict']}ed{reason}: {row['hyponym']} {PHRASES[row['relation']]} {row['hypernym']}"
        statements[f"{row['hyponym_synset']} {row['hypernym_synset']} {text}"] = text
        for column in DECISION_HEADER[-4:]:
            if row[column]:
                side = "hypernym" if column.startswith("hypernym") else "hyponym"
                kind = column.removeprefix("hypernym_")
                statements[f"{row[f'{side}_synset']} {kind} {row[column]}"] = f"{kind} of {row[side]}: {row[column]}"
    return Written(statements)


def _write_wordnet(export: Export, path: Path) -> Written:
    project = export.project
    additions, bases = additions_of(project), sources_of(project)
    growth = Growth(project.open_index(), additions, descriptions_of(project))
    header = Header(
        id=project.lexicon_id,
        version=export.version,
        label=project.lexicon_label,
        language=project.language_code,
        license=project.license or UNSPECIFIED,
        email=project.email or UNSPECIFIED,
        url=project.url,
    )
    if export.format == "ewe":
        if not bases:
            raise InputError("EWE changes a wordnet that exists, and this project has no base. Export WN-LMF instead.")
        synsets, held_back = ewe.write_changes(path, header, growth, bases[0].id)
        listed = [each for each in additions if {each.word_synset, each.target_synset} <= synsets]
        statements = _statements(listed, growth)
        return Written(statements, [fault.text for fault in graph_faults(growth)], held_back)
    statements = _statements(additions, growth)
    if export.format == "skos":
        skos.write_scheme(path, header, growth, dict(project.wordnets.values_list("lexicon_id", "language")))
        return Written(statements)
    base = bases[0] if bases else None
    if export.format == "lmf" and base:
        added = writer.write_merged(path, header, growth, bases)
        faults = check_export(Source(path, base.id, header.version), None, added, growth)
    else:
        added = writer.write_extension(path, header, growth, bases)
        faults = check_export(Source(path, header.id, header.version), base, added, growth)
    if errors := first_errors(faults):
        raise InputError(f"The export failed its checks: {errors}. Undo the decisions concerned, and export again.")
    return Written(statements, warnings=[fault.text for fault in faults])


def _statements(additions: Sequence[Addition], growth: Growth) -> dict[str, str]:
    statements = {}
    for each in additions:
        line = f"{each.word} {PHRASES[each.relation]} {each.target}"
        statements[f"{each.word_synset} {each.target_synset} {line}"] = line
        for synset in (each.word_synset, each.target_synset):
            for kind, text in vars(growth.description(synset)).items():
                if text:
                    statements[f"{synset} {kind} {text}"] = f"{kind} of {growth.name(synset)}: {text}"
    return statements
