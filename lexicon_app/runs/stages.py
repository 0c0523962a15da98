"""What a run does, stage by stage. Each step writes its result in one move, so doing it twice is harmless.

The heavy libraries are imported inside the steps, so that the web server never loads them.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from extraction.errors import InputError
from extraction.progress import Progress
from lexicon_app.corpora import analysing
from lexicon_app.projects.services import prepare_vectors
from lexicon_app.review.labels import additions_of
from lexicon_app.runs.models import Kind, Run


@dataclass(frozen=True)
class Stage:
    name: str
    label: str
    #: Its share of the time that a large run takes.
    weight: float
    #: The subjects of its steps. A stage with none is passed over.
    plan: Callable[[Run], list[int]]
    perform: Callable[[Run, int, Progress], None]


def _gather(run: Run, _: int, progress: Progress) -> None:
    from extraction.evidence.gathering import gather
    from extraction.wordnet.taxonomy import Taxonomy

    project = run.project
    # A corpus that came after this run began is the next run's.
    analyses = {
        shard.pk: folder
        for shard in analysing.distinct_shards(run)
        if (folder := shard.analysis_folder(project)).exists()
    }
    if not analyses:
        raise InputError("This project has no corpus. Add one first.")
    taxonomy = Taxonomy(project.open_index(), additions_of(project))
    decided = set(project.decisions.values_list("key", flat=True))
    gather(analyses, taxonomy, project.language, progress, decided).save(run.folder / "evidence")


def _encode(run: Run, _: int, progress: Progress) -> None:
    # If the encoder can't be had, the ranking says so.
    with suppress(InputError):
        prepare_vectors(run.project, progress)


def _rank(run: Run, _: int, progress: Progress) -> None:
    from lexicon_app.runs import ranking

    ranking.rank(run, progress)


def _suggest(run: Run, _: int, progress: Progress) -> None:
    from lexicon_app.runs import ranking

    ranking.suggest(run, progress)


def _once(run: Run) -> list[int]:
    return [0]


STAGES = {
    Kind.EXTRACT.value: [
        Stage("read", "Reading the files", 0.04, analysing.unread, analysing.read),
        Stage("sample", "Tagging a sample", 0.09, analysing.sampled, analysing.tag_sample),
        Stage("teach", "Teaching the fast tagger", 0.03, analysing.teachable, analysing.teach),
        Stage("analyse", "Finding noun phrases", 0.1, analysing.unanalysed, analysing.analyse),
        Stage("gather", "Gathering evidence", 0.15, _once, _gather),
        Stage(
            "encode",
            "Encoding the wordnet, after downloading the encoder if need be",
            0.22,
            lambda run: [0] * ("encoder" in run.methods),
            _encode,
        ),
        Stage("rank", "Ranking candidates", 0.37, _once, _rank),
    ],
    Kind.RETRAIN.value: [Stage("rank", "Learning from decisions", 1.0, _once, _rank)],
    Kind.SUGGEST.value: [Stage("suggest", "Looking for parents", 1.0, _once, _suggest)],
}
