"""The first stages of an extraction: from uploaded files to analysed shards. Only new text is worked on."""

from pathlib import Path

from extraction.analysis.language import Language
from extraction.analysis.sampling import sample_of, share_to_tag
from extraction.files import replacing
from extraction.progress import Progress
from lexicon_app.corpora.models import Shard, analyses_folder
from lexicon_app.corpora.reading import read_corpus
from lexicon_app.runs.models import Run


def distinct_shards(run: Run) -> list[Shard]:
    """The project's shards. No paragraph stands in two of them."""
    return list(Shard.objects.filter(corpus__project=run.project).order_by("corpus_id", "id"))


def language_with_lemmas(run: Run) -> Language:
    """The project's language, which also knows the plurals that annotated corpora give lemmas for."""
    from extraction.analysis.carried import with_carried_lemmas

    annotated = (shard.path(run.project) for shard in distinct_shards(run) if shard.annotated)
    return with_carried_lemmas(run.project.language, annotated)


def _unanalysed(run: Run) -> list[Shard]:
    return [shard for shard in distinct_shards(run) if not shard.analysis_folder(run.project).exists()]


def analyses_of(run: Run) -> dict[int, Path]:
    """The folder of each analysed shard. A corpus that came after this run began is the next run's."""
    folders = {shard.pk: shard.analysis_folder(run.project) for shard in distinct_shards(run)}
    return {shard: folder for shard, folder in folders.items() if folder.exists()}


def _tagger_path(run: Run) -> Path:
    return analyses_folder(run.project) / "tagger.npz"


def read(run: Run, corpus_id: int, progress: Progress) -> None:
    """Older corpora go first whichever worker is quickest, so that a shared paragraph always has the same source."""
    for corpus in run.project.corpora.filter(pk__lte=corpus_id, is_read=False).order_by("id"):
        read_corpus(corpus, progress)


def tag_sample(run: Run, shard_id: int, progress: Progress) -> None:
    from extraction.analysis.tagging import lesson
    from extraction.analysis.tokens import read_tokens

    sampled = {
        shard.pk: shard for shard in Shard.objects.filter(pk__in=run.steps.filter(stage="sample").values("subject"))
    }
    share = share_to_tag(list(sampled.values()))
    tokens = read_tokens(sampled[shard_id].path(run.project), run.project.language)
    with replacing(run.folder / "lessons" / f"{shard_id:012}.parquet") as scratch:
        lesson(tokens, run.project.language, share).write_parquet(scratch)


def teach(run: Run, _: int, progress: Progress) -> None:
    import polars as pl

    from extraction.analysis.tagging import LinearTagger

    lessons = [pl.read_parquet(path, glob=False) for path in sorted((run.folder / "lessons").glob("[0-9]*"))]
    LinearTagger.teach(lessons).save(_tagger_path(run))


def analyse(run: Run, shard_id: int, progress: Progress) -> None:
    from extraction.analysis.analysing import analyse_shard
    from extraction.analysis.tagging import LinearTagger

    shard, project = Shard.objects.get(pk=shard_id), run.project
    tagger = LinearTagger.load(_tagger_path(run)) if _tagger_path(run).exists() else None
    analysis = analyse_shard(shard.path(project), project.language, annotated=shard.annotated, tagger=tagger)
    analysis.save(shard.analysis_folder(project))


def unread(run: Run) -> list[int]:
    return list(run.project.corpora.filter(is_read=False).order_by("id").values_list("id", flat=True))


def sampled(run: Run) -> list[int]:
    return [] if _tagger_path(run).exists() else [shard.pk for shard in sample_of(_unanalysed(run))]


def teachable(run: Run) -> list[int]:
    return [0] * run.steps.filter(stage="sample").exists()


def unanalysed(run: Run) -> list[int]:
    return [shard.pk for shard in _unanalysed(run)]
