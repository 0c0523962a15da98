"""How much of the corpus's vocabulary the wordnet has. A worker measures it for each ranking."""

import json
from pathlib import Path
from typing import TypedDict

from extraction.files import replacing
from extraction.wordnet.additions import ABOUT_THE_WORD, Relation
from lexicon_app.review.models import UNDECIDED, Candidate, Claim, Ranking, Verdict
from lexicon_app.review.shelving import standing_on

MISSING_KEPT = 300


class Coverage(TypedDict):
    """Common nouns of one word, counted once for each noun phrase that they head. Names are left out."""

    #: Each is (in the corpus, also in the base wordnet, also in the wordnet with its additions).
    uses: list[int]
    words: list[int]
    #: (key, lemma, uses), the most frequent first.
    missing: list[tuple[str, str, int]]


def measure(ranking: Ranking) -> None:
    import polars as pl

    from extraction.evidence.gathering import Evidence

    project = ranking.project
    terms = Evidence.read(ranking.extraction.folder / "evidence", "terms")
    nouns = terms.filter(~pl.col("key").str.contains(" ", literal=True), 2 * pl.col("name") <= pl.col("count"))
    base = [key for (key,) in project.open_index().rows("SELECT DISTINCT key FROM sense")]
    added = [key for pair in project.decisions.counted().accepted().values_list("key", "target_key") for key in pair]
    in_base = pl.col("key").is_in(pl.Series(base, dtype=pl.String).implode())
    known = in_base | pl.col("key").is_in(pl.Series(added, dtype=pl.String).implode())
    parts = [nouns, nouns.filter(in_base), nouns.filter(known)]
    missing = nouns.filter(~known).sort("count", "key", descending=[True, False]).head(MISSING_KEPT)
    coverage = Coverage(
        uses=[int(part["count"].sum()) for part in parts],
        words=[len(part) for part in parts],
        missing=missing.select("key", "lemma", "count").rows(),
    )
    with replacing(_path(ranking)) as scratch:
        scratch.write_text(json.dumps(coverage))


def coverage_of(ranking: Ranking) -> Coverage | None:
    path = _path(ranking)
    return json.loads(path.read_text()) if ranking.extraction.in_present_format and path.exists() else None


def still_missing(ranking: Ranking, coverage: Coverage) -> list[tuple[Claim, int]]:
    """The missing words that no editor has added or turned down since, each with its best proposal and its uses."""
    keys = [key for key, _, _ in coverage["missing"]]
    settled = {
        key
        for d in standing_on(ranking.project_id, keys)
        if d.verdict == Verdict.ACCEPT or d.reason in ABOUT_THE_WORD
        for key in (d.key, d.proposed_key)
    }
    settled |= set(ranking.project.new_synsets.filter(key__in=keys).values_list("key", flat=True))
    candidates = ranking.candidates.filter(key__in=keys).defer("reasons", "citations").order_by()
    best = {c.key: c for c in sorted(candidates, key=lambda c: -c.pk) if c.shelf in UNDECIDED}
    return [
        (best.get(key) or Candidate(word=lemma, relation=Relation.HYPERNYM), uses)
        for key, lemma, uses in coverage["missing"]
        if key not in settled
    ]


def _path(ranking: Ranking) -> Path:
    return ranking.extraction.folder / "coverage.json"
