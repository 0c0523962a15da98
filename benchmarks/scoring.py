"""Judging candidates against the complete wordnet. docs/benchmarks.md defines the figures."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from lxml import etree

from benchmarks.harness import Row
from benchmarks.hiding import is_hidden
from extraction.arrays import Matrix
from extraction.files import open_bytes
from extraction.wordnet.choosing import choose_base
from extraction.wordnet.index import WordnetIndex
from extraction.wordnet.indexing import write_index
from extraction.wordnet.reader import read_lexicons
from extraction.wordnet.taxonomy import Taxonomy

NEAR_DESCENDANTS = 500
CALIBRATION_BINS = 10


class Truth:
    """The complete wordnet. Synsets are the taxonomy's numbers."""

    def __init__(self, wordnets: Sequence[Path], language: str) -> None:
        lexicons = [lexicon for path in wordnets for lexicon in read_lexicons(path, path.name)]
        with tempfile.TemporaryDirectory() as folder:
            write_index(Path(folder) / "index", choose_base(lexicons, language), lexicons)
            self.taxonomy = Taxonomy(index := WordnetIndex(Path(folder) / "index"))
            #: By synset id, for those that have one.
            self.ili: dict[str, str] = dict(index.rows("SELECT id, ili FROM synset WHERE ili NOT IN ('', 'in')"))
        self.number = {synset: number for number, synset in enumerate(self.taxonomy.synsets["id"])}
        self.senses: dict[str, list[int]] = defaultdict(list)
        self.members: dict[int, list[str]] = defaultdict(list)
        self.common: set[str] = set()
        for key, lemma, synset in self.taxonomy.senses.select("key", "lemma", "synset").iter_rows():
            self.senses[key].append(synset)
            self.members[synset].append(key)
            if lemma[0].islower():
                self.common.add(key)

    @staticmethod
    def _reached(links: Matrix, synsets: Sequence[int]) -> set[int]:
        return {
            int(found) for synset in synsets for found in links.indices[links.indptr[synset] : links.indptr[synset + 1]]
        }

    def parents(self, synsets: Sequence[int]) -> set[int]:
        return self._reached(self.taxonomy.parents, synsets)

    def ancestors(self, word: str) -> set[int]:
        return self.lineage(list(self.parents(self.senses.get(word, []))))

    def lineage(self, synsets: Sequence[int]) -> set[int]:
        return self._reached(self.taxonomy.lineage, synsets)

    def near_ancestors(self, word: str) -> set[int]:
        further = self._reached(self.taxonomy.grandparents, self.senses.get(word, []))
        return self.parents(self.senses.get(word, [])) | {
            s for s in further if self.taxonomy.descendants[s] <= NEAR_DESCENDANTS
        }


def lemmas_of(wordnet: Path) -> Iterator[tuple[str, str]]:
    """Every lemma with its part of speech. `Truth` has only the nouns."""
    with open_bytes(wordnet, wordnet.name) as file:
        for _, element in etree.iterparse(file, tag=["LexicalEntry", "Synset"], resolve_entities=False):
            if (lemma := element.find("Lemma")) is not None:
                yield lemma.get("writtenForm", ""), lemma.get("partOfSpeech", "")
            element.clear()


@dataclass(frozen=True)
class Judged:
    queue: str
    probability: float
    lower_case: bool
    #: The complete wordnet has the word, in the same letter case.
    listed: bool
    from_head: bool
    true: bool
    near: bool
    exact: bool


def best_rows(rows: Iterable[Row]) -> list[Row]:
    """Each word's first proposal, in the same order."""
    best: dict[str, Row] = {}
    for row in rows:
        best.setdefault(row["hyponym"].lower(), row)
    return list(best.values())


def judge(row: Row, truth: Truth, salt: str) -> Judged:
    word, hypernym = row["hyponym"].lower(), row["hypernym"].lower()
    senses = truth.senses.get(word, [])
    target = truth.number.get(row["hypernym_synset"], truth.senses.get(hypernym, [-1])[0])
    names = {hypernym, *truth.members.get(target, [])} - {word}
    if row["relation"] == "synonym":
        true = near = exact = target in senses
    else:
        wordless = [sense for sense in senses if all(is_hidden(member, salt) for member in truth.members[sense])]
        true, near, exact = (
            target in each for each in (truth.ancestors(word), truth.near_ancestors(word), truth.parents(wordless))
        )
    lower_case = row["hyponym"][0].islower()
    listed = word in truth.common if lower_case else bool(senses)
    from_head = any(word.endswith(name) or word.startswith(f"{name} ") for name in names)
    return Judged(
        row["queue"], float(row["probability"]), lower_case, listed, from_head, true, near and listed, exact and listed
    )


def figures(judged: Sequence[Judged]) -> dict[str, float]:
    new = [each for each in judged if each.lower_case and each.queue != "links"]
    hidden = [each for each in new if each.listed]
    near, exact = [each.near for each in hidden], [each.exact for each in hidden]
    names = [each for each in judged if each.queue == "names" and each.listed]
    links = [each for each in judged if each.queue == "links"]
    return {
        "hidden words proposed": len(hidden),
        "near@60%": harvest(near, 0.6),
        "near@80%": harvest(near, 0.8),
        "exact@60%": harvest(exact, 0.6),
        "near@60% on text": harvest([each.near for each in hidden if not each.from_head], 0.6),
        "precision@100": sum(near[:100]) / 100,
        "queue@500": sum(each.near for each in new[:500]) / 500,
        "calibration error": calibration_error([each.probability for each in hidden], exact),
        "names: true among the first 100 hidden": sum(each.true for each in names[:100]) / 100,
        "names: near among the first 100 hidden": sum(each.near for each in names[:100]) / 100,
        "links: known to be true among the first 100": sum(each.true for each in links[:100]) / 100,
    }


def share(right: Sequence[bool]) -> float:
    return sum(right) / max(1, len(right))


def harvest(right: Sequence[bool], precision: float) -> int:
    """The right proposals in the longest top of the list that is at least this precise."""
    totals = np.cumsum(right, dtype=int)
    return int(totals[totals >= precision * np.arange(1, len(totals) + 1)].max(initial=0))


def calibration_error(probabilities: Sequence[float], right: Sequence[bool]) -> float:
    """The mean gap between the probability shown and the share that is right, over bins of equal width."""
    bins = np.minimum(np.multiply(probabilities, CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, np.subtract(probabilities, right))).sum() / max(1, len(right)))
