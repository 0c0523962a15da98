"""Genus as a plain Python library: from text files to ranked candidates, with no server or database.

>>> found = extract("kitchen.txt", wordnets="kitchen-wordnet.xml")
>>> for candidate in found.candidates(queue="words"):
...     print(candidate.word, candidate.relation, candidate.target, candidate.probability)

docs/library.md describes it. The package's other modules are not a public interface.
"""

import json
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from extraction.analysis.carried import with_carried_lemmas
from extraction.analysis.language import get_language
from extraction.errors import InputError
from extraction.evidence.gathering import gather
from extraction.evidence.methods import PAIR_PATTERNS, SEARCHING, choose_methods
from extraction.evidence.votes import Material
from extraction.preparing import analyse_shards, index_wordnets, read_corpora
from extraction.progress import Progress, between, quietly
from extraction.ranking import pipeline
from extraction.reading.quotes import Citation, plain, read_quote
from extraction.reading.shards import cite, shard_path
from extraction.wordnet.additions import Queue
from extraction.wordnet.index import word_key
from extraction.wordnet.taxonomy import Taxonomy

__all__ = ["Candidate", "Extraction", "InputError", "Sentence", "extract"]

type AnyPath = str | PathLike[str]


@dataclass(frozen=True)
class Sentence:
    #: "states" the relation, "supports" it through a broader word, "lists" the word with a sibling, or "uses" it.
    kind: str
    text: str
    #: The document, and its page or line.
    source: str


@dataclass(frozen=True)
class Candidate:
    word: str
    #: "hypernym", "instance" or "synonym".
    relation: str
    target: str
    #: Empty if the target is a new word itself.
    target_synset: str
    #: That it can be accepted as it stands: a real term, this relation, this synset.
    probability: float
    #: The probability that the word is a term.
    term: float
    score: float
    queue: str
    frequency: int
    sentences: tuple[Sentence, ...]


class Extraction:
    """What `extract` found. Its working files are deleted when it is no longer referred to."""

    def __init__(
        self, material: Material, ranked: pipeline.Ranked, shards: Sequence[Path], problems: list[str]
    ) -> None:
        self._material, self._ranked, self._shards = material, ranked, shards
        #: The files of archives that were left out, and anything that the ranking had to do without.
        self.notices = [*problems, *ranked.notices]

    def candidates(self, word: str | None = None, *, queue: str | None = None) -> Iterator[Candidate]:
        """Best first. A queue is "words", "synonyms", "links" or "names"."""
        if queue not in (None, *Queue):
            raise InputError(f"There is no queue '{queue}'. Choose from: {', '.join(Queue)}.")
        rows = self._ranked.candidates
        rows = rows if word is None else rows.filter(key=word_key(word))
        return self._records(rows if queue is None else rows.filter(queue=queue))

    def suggest(self, *words: str) -> list[Candidate]:
        """Parents for any words, best first, whether or not the text has them."""
        if not words:
            return []
        return list(self._records(pipeline.suggest(self._material, words).candidates))

    def _records(self, rows: pl.DataFrame) -> Iterator[Candidate]:
        names = [name for name in Candidate.__annotations__ if name != "sentences"]
        for *values, citations in rows.select(*names, "citations").iter_rows():
            sentences = tuple(dict.fromkeys(map(self._sentence, json.loads(citations))))
            yield Candidate(**dict(zip(names, values, strict=True)), sentences=sentences)

    def _sentence(self, citation: list[Any]) -> Sentence:
        place = Citation(*citation[1:])
        path = self._shards[place.shard]
        return Sentence(citation[0], plain(read_quote(path, place)), cite(path.with_suffix(".places"), place.line))


def extract(
    corpora: AnyPath | Iterable[AnyPath],
    *,
    wordnets: AnyPath | Iterable[AnyPath] = (),
    language: str = "en",
    base: str = "",
    methods: Sequence[str] = (),
    column: str = "",
    cache: AnyPath | None = None,
    progress: Progress = quietly,
) -> Extraction:
    """Find and rank the relations that corpora suggest for a wordnet. Bad input raises `InputError`.

    `base` names the wordnet to grow, if several could be, and `column` the text column of any tables. `cache` is a
    folder that keeps the wordnet's vectors for the next call. `progress` is told the share that is done.
    """
    spoken = get_language(language.lower())
    chosen = choose_methods(methods, spoken)
    if staged := [name for name in methods if name in (*PAIR_PATTERNS, *SEARCHING)]:
        raise InputError(f"The method '{staged[0]}' needs a project. Use: genus extract SLUG --method {staged[0]}")
    folder = Path(tempfile.mkdtemp(prefix="genus-"))
    try:
        index = index_wordnets(_paths(wordnets), spoken, base, folder)
        shards, problems = read_corpora(_paths(corpora), column, folder)
        paths = [shard_path(folder, shard.checksum) for shard in shards]
        analyses = analyse_shards(shards, spoken, folder, between(progress, 0.05, 0.3))
        annotated = (path for path, shard in zip(paths, shards, strict=True) if shard.annotated)
        evidence = gather(
            analyses, Taxonomy(index), with_carried_lemmas(spoken, annotated), between(progress, 0.3, 0.5)
        )
        vectors = Path(cache) if cache else folder / "vectors"
        material = Material(evidence, index, spoken, methods=chosen, memo_folder=folder / "memo", vector_cache=vectors)
        found = Extraction(material, pipeline.rank(material, between(progress, 0.5, 1)), paths, problems)
        progress(1)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(found, shutil.rmtree, folder, ignore_errors=True)
    return found


def _paths(given: AnyPath | Iterable[AnyPath]) -> list[Path]:
    paths = [Path(given)] if isinstance(given, str | PathLike) else [Path(each) for each in given]
    if missing := [path for path in paths if not path.is_file()]:
        raise InputError(f"{missing[0]}: there is no such file.")
    return paths
