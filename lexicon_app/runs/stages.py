"""What a run does, stage by stage. Each step writes its result in one move, so doing it twice is harmless."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name

from extraction.evidence.methods import PAIR_PATTERNS, SEARCHING
from extraction.evidence.options import TEST_FOLDS
from extraction.progress import Progress
from lexicon_app.corpora import analysing
from lexicon_app.runs.models import Kind, Run


def _once(run: Run) -> list[int]:
    return [0]


def _each_shard(run: Run) -> list[int]:
    return list(analysing.analyses_of(run))


def _each_shard_to_search(run: Run) -> list[int]:
    return [] if run.settings.source else _each_shard(run)


@dataclass(frozen=True)
class Stage:
    name: str
    label: str
    #: About how many seconds it takes on a large corpus.
    weight: float
    #: The function that does a step. It is named, not imported, so that the web server loads no heavy library.
    work: str
    #: The subjects of its steps. A stage with none is passed over.
    plan: Callable[[Run], list[int]] = _once
    #: If any are named, it is only for runs with one of these methods.
    methods: Sequence[str] = ()
    #: Each step uses every core and much memory, so a process does one at a time.
    heavy: bool = False

    def perform(self, run: Run, subject: int, progress: Progress) -> None:
        resolve_name(f"lexicon_app.{self.work}")(run, subject, progress)


PARSE = Stage("parse", "Parsing sentences", 90, "runs.gathering:parse", _each_shard, ["dependency"])
COLLECT = Stage("collect", "Collecting patterns", 30, "runs.gathering:collect_patterns", methods=PAIR_PATTERNS)
STAGES = {
    Kind.EXTRACT.value: [
        Stage("read", "Reading the files", 4, "corpora.analysing:read", analysing.unread),
        Stage("sample", "Tagging a sample", 9, "corpora.analysing:tag_sample", analysing.sampled),
        Stage("teach", "Teaching the fast tagger", 3, "corpora.analysing:teach", analysing.teachable),
        Stage("analyse", "Finding noun phrases", 10, "corpora.analysing:analyse", analysing.unanalysed),
        Stage("gather", "Gathering evidence", 15, "runs.gathering:gather_evidence"),
        PARSE,
        COLLECT,
        Stage("index", "Indexing the corpora", 15, "runs.gathering:index", _each_shard_to_search, SEARCHING),
        Stage("search", "Searching", 60, "runs.gathering:search_source", methods=SEARCHING),
        Stage(
            "encode",
            "Encoding the wordnet, after downloading the encoder if need be",
            22,
            "runs.ranking:encode",
            methods=["encoder"],
        ),
        Stage("rank", "Ranking candidates", 50, "runs.ranking:rank"),
        Stage("measure", "Measuring the patterns", 2, "patterns.measuring:measure"),
    ],
    Kind.RETRAIN.value: [Stage("rank", "Learning from decisions", 1, "runs.ranking:rank")],
    Kind.SUGGEST.value: [Stage("suggest", "Looking for parents", 1, "runs.ranking:suggest")],
    Kind.EXPORT.value: [Stage("export", "Writing and checking the file", 1, "exports.making:make")],
    Kind.EVALUATE.value: [
        PARSE,
        COLLECT,
        Stage(
            "fold",
            "Testing on ten folds",
            400,
            "evaluation.testing:test_fold",
            lambda run: list(range(TEST_FOLDS)),
            heavy=True,
        ),
        Stage("report", "Working out the figures", 1, "evaluation.testing:report"),
    ],
}


def stages_of(run: Run) -> list[Stage]:
    return [stage for stage in STAGES[run.kind] if not stage.methods or set(stage.methods) & set(run.methods)]


def stage_named(run: Run, name: str) -> Stage:
    return next(stage for stage in STAGES[run.kind] if stage.name == name)
