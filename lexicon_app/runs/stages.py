"""What a run does, stage by stage. Each step writes its result in one move, so doing it twice is harmless.

The heavy libraries are imported inside the steps, so that the web server never loads them.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from extraction.errors import InputError
from extraction.files import replacing
from extraction.progress import Progress
from lexicon_app.corpora.models import Shard
from lexicon_app.corpora.services import read_corpus
from lexicon_app.projects.services import prepare_vectors
from lexicon_app.review.labels import additions_of
from lexicon_app.runs.models import Kind, Run

# spaCy tags about this many words: all of a small corpus, or a sample of a large one that teaches a faster tagger.
SAMPLE_WORDS = 250_000
SAMPLED_SHARDS = 8


@dataclass(frozen=True)
class Stage:
    name: str
    label: str
    #: Its share of the time that a large run takes.
    weight: float
    #: The subjects of its steps. A stage with none is passed over.
    plan: Callable[[Run], list[int]]
    perform: Callable[[Run, int, Progress], None]


def _shards(run: Run) -> list[Shard]:
    """The project's shards. Text that came in two files counts once."""
    distinct: dict[str, Shard] = {}
    for shard in Shard.objects.filter(corpus__project=run.project).order_by("corpus_id", "id"):
        distinct.setdefault(shard.checksum, shard)
    return list(distinct.values())


def _unanalysed(run: Run) -> list[Shard]:
    return [shard for shard in _shards(run) if not shard.analysis_folder(run.project).exists()]


def _tagger_path(run: Run) -> Path:
    return run.project.folder / "tagger.npz"


def _sample(run: Run) -> list[Shard]:
    """Shards from all through the new text, with enough words between them. None if no tagger has to be taught."""
    shards = _unanalysed(run)
    total = sum(shard.words for shard in shards)
    if total <= SAMPLE_WORDS or _tagger_path(run).exists():
        return []
    stride = max(1, len(shards) // SAMPLED_SHARDS)
    while sum(shard.words for shard in shards[::stride]) < SAMPLE_WORDS:
        stride -= 1
    return shards[::stride]


def _read(run: Run, corpus_id: int, progress: Progress) -> None:
    for corpus in run.project.corpora.filter(pk=corpus_id):
        read_corpus(corpus, progress)


def _tag_sample(run: Run, shard_id: int, progress: Progress) -> None:
    from extraction.analysis.tagging import lesson
    from extraction.analysis.tokens import read_tokens

    sampled = {shard.pk: shard for shard in Shard.objects.filter(pk__in=run.steps.filter(stage="sample").values("subject"))}
    share = SAMPLE_WORDS / sum(shard.words for shard in sampled.values())
    tokens = read_tokens(sampled[shard_id].path(run.project), run.project.language)
    with replacing(run.folder / "lessons" / f"{shard_id:012}.parquet") as scratch:
        lesson(tokens, run.project.language, share).write_parquet(scratch)


def _teach(run: Run, _: int, progress: Progress) -> None:
    import polars as pl

    from extraction.analysis.tagging import LinearTagger

    lessons = [pl.read_parquet(path, glob=False) for path in sorted((run.folder / "lessons").glob("[0-9]*"))]
    LinearTagger.teach(lessons).save(_tagger_path(run))


def _analyse(run: Run, shard_id: int, progress: Progress) -> None:
    from extraction.analysis.shard import Analysis
    from extraction.analysis.tagging import LinearTagger, tag_with_spacy
    from extraction.analysis.tokens import read_tokens

    shard, language = Shard.objects.get(pk=shard_id), run.project.language
    tokens = read_tokens(shard.path(run.project), language)
    if _tagger_path(run).exists():
        tags = LinearTagger.load(_tagger_path(run)).tag(tokens)
    else:
        tags = tag_with_spacy(tokens, language)[1]
    Analysis.of(tokens, tags, language).save(shard.analysis_folder(run.project))


def _gather(run: Run, _: int, progress: Progress) -> None:
    from extraction.evidence.gathering import gather
    from extraction.wordnet.taxonomy import Taxonomy

    project = run.project
    # A corpus that came after this run began is the next run's.
    analyses = {shard.pk: folder for shard in _shards(run) if (folder := shard.analysis_folder(project)).exists()}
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


def _unread(run: Run) -> list[int]:
    return list(run.project.corpora.filter(shards=None).order_by("id").values_list("id", flat=True))


def _once(run: Run) -> list[int]:
    return [0]


STAGES = {
    Kind.EXTRACT.value: [
        Stage("read", "Reading the files", 0.04, _unread, _read),
        Stage("sample", "Tagging a sample", 0.09, lambda run: [shard.pk for shard in _sample(run)], _tag_sample),
        Stage("teach", "Teaching the fast tagger", 0.03, lambda run: [0] * run.steps.filter(stage="sample").exists(), _teach),
        Stage("analyse", "Finding noun phrases", 0.1, lambda run: [shard.pk for shard in _unanalysed(run)], _analyse),
        Stage("gather", "Gathering evidence", 0.15, _once, _gather),
        Stage("encode", "Encoding the wordnet, after downloading the encoder if need be", 0.22, lambda run: [0] * ("encoder" in run.methods), _encode),
        Stage("rank", "Ranking candidates", 0.37, _once, _rank),
    ],
    Kind.RETRAIN.value: [Stage("rank", "Learning from decisions", 1.0, _once, _rank)],
    Kind.SUGGEST.value: [Stage("suggest", "Looking for parents", 1.0, _once, _suggest)],
}
