"""The wordnets and corpora that the model learns from, prepared once in a working folder."""

import re
import shutil
import sqlite3
import tomllib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import numpy as np

from extraction.analysis.language import get_language
from extraction.evidence.gathering import Evidence, gather
from extraction.evidence.votes import Material
from extraction.files import open_bytes
from extraction.preparing import analyse_shards, index_wordnets, read_corpora
from extraction.wordnet.index import WordnetIndex
from extraction.wordnet.taxonomy import Taxonomy

FIELDS: dict[str, dict[str, str]] = tomllib.loads((Path(__file__).parent / "fields.toml").read_text("utf-8"))
FIELD_WORDS = {"en": 50_000, "nl": 35_000}
STRETCH_PARAGRAPHS = 12
#: Besides its fields, each language has its whole corpus and the start of it.
WHOLE, START = "all", "start"
START_WORDS = {"en": 1_500_000, "nl": 300_000}


@dataclass(frozen=True)
class Sources:
    corpora: dict[str, Path]
    #: For "en" and "nl" the wordnets that labels refer to, and for "princeton" the one that words are hidden from.
    wordnets: dict[str, Sequence[Path]]
    folder: Path

    def material(self, language: str, field: str, index: WordnetIndex | None = None) -> Material:
        evidence, index = self._evidence(language, field), index or self.index(language)
        return Material(evidence, index, get_language(language), vector_cache=self.folder / "vectors")

    def index(self, name: str) -> WordnetIndex:
        folder = self.folder / "wordnets" / name
        if not (folder / "wordnet").exists():
            folder.mkdir(parents=True, exist_ok=True)
            index_wordnets(self.wordnets[name], get_language("nl" if name == "nl" else "en"), "", folder)
        return WordnetIndex(folder / "wordnet")

    def abridged(self, index: WordnetIndex, synsets: Sequence[str], links: Sequence[tuple[str, str]]) -> WordnetIndex:
        """A small wordnet of these synsets, under their own ids."""
        path = Path(shutil.copy(index.path, self.folder / "wordnets" / "abridged"))
        with closing(sqlite3.connect(path)) as tables, tables:
            tables.execute("CREATE TEMP TABLE kept (id PRIMARY KEY)")
            tables.executemany("INSERT INTO kept VALUES (?)", zip(synsets))
            tables.execute("DELETE FROM synset WHERE id NOT IN kept")
            tables.execute("DELETE FROM sense WHERE synset NOT IN kept")
            tables.execute("DELETE FROM link")
            tables.executemany("INSERT INTO link VALUES (?, ?, 0)", links)
        return WordnetIndex(path)

    def _evidence(self, language: str, field: str) -> Evidence:
        folder, spoken = self.folder / "corpora" / f"{language}-{field}", get_language(language)
        if not (folder / "evidence").exists():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "text.txt").write_text("\n".join(self._paragraphs(language, field)), "utf-8")
            analyses = analyse_shards(read_corpora([folder / "text.txt"], "", folder)[0], spoken, folder)
            gather(analyses, Taxonomy(self.index(language)), spoken).save(folder / "evidence")
        return Evidence.load(folder / "evidence")

    def _paragraphs(self, language: str, field: str) -> list[str]:
        with open_bytes(path := self.corpora[language], path.name) as file:
            paragraphs = file.read().decode().splitlines()
        if field == WHOLE:
            return paragraphs
        stretches = ["\n".join(each) for each in batched(paragraphs, STRETCH_PARAGRAPHS, strict=False)]
        words = np.array([each.count(" ") + 1 for each in stretches])
        if field == START:
            return stretches[: np.searchsorted(words.cumsum(), START_WORDS[language])]
        signs = re.compile(f" ({'|'.join(FIELDS[language][field].split())})")
        # Several of the field's words say more than one of them many times.
        density = np.array([len(found := signs.findall(each)) * len(set(found)) for each in stretches]) / (words + 200)
        densest = np.argsort(-density, kind="stable")
        return [stretches[n] for n in sorted(densest[words[densest].cumsum() <= FIELD_WORDS[language]])]


def fields_of(language: str) -> list[str]:
    return [*FIELDS[language], START, WHOLE]
