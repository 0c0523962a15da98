"""The steps between analysed shards and the ranking: each leaves its tables in the run's folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import polars as pl
from django.conf import settings

from extraction.analysis.paths import find_paths
from extraction.analysis.shard import Analysis
from extraction.analysis.tagging import OTHER
from extraction.analysis.tokens import read_tokens
from extraction.errors import InputError
from extraction.evidence.findings import Findings
from extraction.evidence.gathering import Evidence, Shards, gather
from extraction.evidence.mentions import Mentions
from extraction.evidence.methods import PAIR_PATTERNS
from extraction.evidence.pair_patterns import PairPatterns, collect, lexical_infixes
from extraction.evidence.searching import search
from extraction.evidence.votes import Material
from extraction.files import replacing
from extraction.progress import Progress
from extraction.search.client import Client
from extraction.search.corpus import CorpusSource, IndexedShard, index_shard
from extraction.search.services import SERVICES
from extraction.search.source import Source
from extraction.wordnet.taxonomy import Taxonomy
from extraction.wordnet.vocabulary import Vocabulary
from lexicon_app.corpora.analysing import analyses_of, distinct_shards, language_with_lemmas
from lexicon_app.corpora.models import Shard
from lexicon_app.review.labels import additions_of, rejections_of
from lexicon_app.runs.models import Run
from lexicon_app.sources.services import source_named


def material_of(run: Run) -> Material:
    """What an extraction or an evaluation has gathered so far, with today's decisions."""
    project = run.project
    tables = {name: run.folder / name for name in (*PAIR_PATTERNS, "findings") if (run.folder / name).exists()}
    return Material(
        Evidence.load(run.evidence_folder),
        project.open_index(),
        run.language,
        additions_of(project),
        rejections_of(project),
        run.methods,
        run.settings,
        findings=Findings.load(tables.pop("findings")) if "findings" in tables else Findings.none(),
        pair_patterns={name: PairPatterns.load(folder) for name, folder in tables.items()},
        memo_folder=run.folder / "memo",
        vector_cache=settings.VECTOR_CACHE,
    )


def shards_of(run: Run) -> Shards:
    return Shards(analyses_of(run), Evidence.read(run.evidence_folder, "spellings"), run.language)


def gather_evidence(run: Run, _: int, progress: Progress) -> None:
    project = run.project
    analyses = analyses_of(run) or _nothing(run)
    taxonomy = Taxonomy(project.open_index(), additions_of(project))
    decided = set(project.decisions.values_list("key", flat=True))
    language = run.settings.apply_to(language_with_lemmas(run))
    gather(analyses, taxonomy, language, progress, decided, run.settings.least_pairs).save(run.evidence_folder)


def parse(run: Run, shard_id: int, progress: Progress) -> None:
    shard, share = Shard.objects.get(pk=shard_id), _parsed_share(run)
    folder = shard.analysis_folder(run.project)
    if not (path := _paths_file(folder, share)).exists():
        tokens = read_tokens(shard.path(run.project), run.language)
        with replacing(path) as scratch:
            find_paths(tokens, Analysis.load(folder), run.language, share, progress).write_parquet(scratch)


def collect_patterns(run: Run, _: int, progress: Progress) -> None:
    shards, share = shards_of(run), _parsed_share(run)
    taxonomy = Taxonomy(run.project.open_index(), additions_of(run.project))
    vocabulary = Vocabulary(Evidence.read(run.evidence_folder, "terms"), taxonomy)

    def paths(mentions: Mentions) -> pl.DataFrame:
        return pl.read_parquet(_paths_file(shards.folders[mentions.shard], share), glob=False)

    for name, infixes in (("lexical", lexical_infixes), ("dependency", paths)):
        if name in run.methods:
            collect(shards, infixes, vocabulary, run.settings, progress).save(run.folder / name)


def index(run: Run, shard_id: int, progress: Progress) -> None:
    shard = Shard.objects.get(pk=shard_id)
    if not (path := _index_file(run, shard)).exists():
        index_shard(shard.path(run.project), path)


def search_source(run: Run, _: int, progress: Progress) -> None:
    with source_of(run) as source:
        findings, notices = search(material_of(run), source, progress)
    findings.save(run.folder / "findings")
    run.notify(notices)


@contextmanager
def source_of(run: Run) -> Iterator[Source]:
    options = run.settings
    if not options.source:
        shards = [IndexedShard(_index_file(run, shard), shard.source) for shard in distinct_shards(run)]
        yield CorpusSource([shard for shard in shards if shard.path.exists()])
        return
    chosen = source_named(options.source)
    cache = run.project.folder / "replies"
    with closing(Client(chosen.name, chosen.url, cache, options.budget, chosen.pause, chosen.contact)) as client:
        yield SERVICES[chosen.kind](client)


def _nothing(run: Run) -> dict[int, Path]:
    """A search of another source needs no corpus. A text without words stands in for one."""
    if not run.settings.source:
        raise InputError("This project has no corpus. Add one first.")
    with replacing(run.folder / "nothing.txt") as scratch:
        scratch.write_text("1\t.\n")
    tokens = read_tokens(run.folder / "nothing.txt", run.language)
    Analysis.of(tokens, np.array([OTHER], np.uint8), run.language).save(run.folder / "nothing")
    return {0: run.folder / "nothing"}


def _parsed_share(run: Run) -> float:
    """Rounded, so that a little more text doesn't mean parsing everything again."""
    parsed = Shard.objects.filter(pk__in=run.steps.filter(stage="parse").values("subject"))
    return float(f"{min(1, run.settings.parse_words / max(1, sum(shard.words for shard in parsed))):.1g}")


def _paths_file(analysis: Path, share: float) -> Path:
    return analysis / f"paths-{share}.parquet"


def _index_file(run: Run, shard: Shard) -> Path:
    """It holds the text, so it lies where deleting the corpus deletes it."""
    return shard.analysis_folder(run.project) / "search.sqlite3"
