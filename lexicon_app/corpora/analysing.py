"""The first stages of an extraction: from uploaded files to analysed shards. Only new text is worked on."""

from dataclasses import replace
from pathlib import Path

from extraction.analysis.language import Language
from extraction.files import replacing
from extraction.progress import Progress
from lexicon_app.corpora.models import Shard
from lexicon_app.corpora.reading import read_corpus
from lexicon_app.runs.models import Run

# spaCy tags about this many words: all of a small corpus, or a sample of a large one that teaches a faster tagger.
SAMPLE_WORDS = 250_000
SAMPLED_SHARDS = 8


def distinct_shards(run: Run) -> list[Shard]:
    """The project's shards. No paragraph stands in two of them."""
    return list(Shard.objects.filter(corpus__project=run.project).order_by("corpus_id", "id"))


def language_with_lemmas(run: Run) -> Language:
    """The project's language, which also knows the plurals that annotated corpora give lemmas for."""
    from extraction.analysis.carried import carried_lemmas

    language = run.project.language
    lemmas = carried_lemmas(shard.path(run.project) for shard in distinct_shards(run) if shard.annotated)
    return replace(language, irregular=lemmas | language.irregular)


def _unanalysed(run: Run) -> list[Shard]:
    return [shard for shard in distinct_shards(run) if not shard.analysis_folder(run.project).exists()]


def _tagger_path(run: Run) -> Path:
    return run.project.folder / "tagger.npz"


def _sample(run: Run) -> list[Shard]:
    """Shards from all through the new text, with enough words between them. None if no tagger has to be taught."""
    shards = [shard for shard in _unanalysed(run) if not shard.annotated]
    total = sum(shard.words for shard in shards)
    if total <= SAMPLE_WORDS or _tagger_path(run).exists():
        return []
    stride = max(1, len(shards) // SAMPLED_SHARDS)
    while sum(shard.words for shard in shards[::stride]) < SAMPLE_WORDS:
        stride -= 1
    return shards[::stride]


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
    share = SAMPLE_WORDS / sum(shard.words for shard in sampled.values())
    tokens = read_tokens(sampled[shard_id].path(run.project), run.project.language)
    with replacing(run.folder / "lessons" / f"{shard_id:012}.parquet") as scratch:
        lesson(tokens, run.project.language, share).write_parquet(scratch)


def teach(run: Run, _: int, progress: Progress) -> None:
    import polars as pl

    from extraction.analysis.tagging import LinearTagger

    lessons = [pl.read_parquet(path, glob=False) for path in sorted((run.folder / "lessons").glob("[0-9]*"))]
    LinearTagger.teach(lessons).save(_tagger_path(run))


def analyse(run: Run, shard_id: int, progress: Progress) -> None:
    from extraction.analysis.carried import carried_classes
    from extraction.analysis.shard import Analysis
    from extraction.analysis.tagging import LinearTagger, tag_with_spacy
    from extraction.analysis.tokens import read_tokens

    shard, language = Shard.objects.get(pk=shard_id), run.project.language
    tokens = read_tokens(shard.path(run.project), language)
    if shard.annotated:
        tags = carried_classes(shard.path(run.project), tokens)
    elif _tagger_path(run).exists():
        tags = LinearTagger.load(_tagger_path(run)).tag(tokens)
    else:
        tags = tag_with_spacy(tokens, language)[1]
    Analysis.of(tokens, tags, language).save(shard.analysis_folder(run.project))


def unread(run: Run) -> list[int]:
    return list(run.project.corpora.filter(is_read=False).order_by("id").values_list("id", flat=True))


def sampled(run: Run) -> list[int]:
    return [shard.pk for shard in _sample(run)]


def teachable(run: Run) -> list[int]:
    return [0] * run.steps.filter(stage="sample").exists()


def unanalysed(run: Run) -> list[int]:
    return [shard.pk for shard in _unanalysed(run)]
