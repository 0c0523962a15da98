"""From a wordnet's and a corpus's files to an index and analysed shards, with a folder for the working files."""

from collections.abc import Sequence
from pathlib import Path

from extraction.analysis.analysing import analyse_shard
from extraction.analysis.language import Language
from extraction.analysis.sampling import sample_of, share_to_tag
from extraction.analysis.tagging import LinearTagger, lesson
from extraction.analysis.tokens import read_tokens
from extraction.errors import InputError
from extraction.progress import Progress, in_parallel, quietly
from extraction.reading.corpus import read_corpus
from extraction.reading.repeats import Repeats
from extraction.reading.shards import Shard, shard_path, write_shards
from extraction.reading.sources import Report
from extraction.wordnet.choosing import choose_base, require_lenders
from extraction.wordnet.index import WordnetIndex
from extraction.wordnet.indexing import write_index
from extraction.wordnet.packages import read_package


def index_wordnets(wordnets: Sequence[Path], language: Language, wanted: str, folder: Path) -> WordnetIndex:
    lexicons = list(
        {each.specifier: each for path in wordnets for each in read_package(path, path.name, folder)}.values()
    )
    if base := choose_base(lexicons, language.code, wanted):
        require_lenders(base, lexicons)
    write_index(folder / "wordnet", base, lexicons)
    return WordnetIndex(folder / "wordnet")


def read_corpora(corpora: Sequence[Path], column: str, folder: Path) -> tuple[list[Shard], list[str]]:
    if not corpora:
        raise InputError("Give at least one corpus file.")
    report = Report()
    paragraphs = (paragraph for path in corpora for paragraph in read_corpus(path, column=column, report=report))
    return list(write_shards(Repeats(folder, {}).left_out_of(paragraphs), folder)), report.problems


def analyse_shards(
    shards: Sequence[Shard], language: Language, folder: Path, progress: Progress = quietly
) -> dict[int, Path]:
    tagger = None
    if sample := sample_of(shards):
        tokens = (read_tokens(shard_path(folder, shard.checksum), language) for shard in sample)
        tagger = LinearTagger.teach([lesson(each, language, share_to_tag(sample)) for each in tokens])

    def analyse(shard: Shard) -> Path:
        path = shard_path(folder, shard.checksum)
        analyse_shard(path, language, annotated=shard.annotated, tagger=tagger).save(path.with_suffix(""))
        return path.with_suffix("")

    return dict(enumerate(in_parallel(analyse, shards, progress)))
