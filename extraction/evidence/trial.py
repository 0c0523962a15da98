"""A quick look at what a typed pattern would match."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from extraction.analysis.language import Language, Pattern
from extraction.analysis.shard import Analysis
from extraction.evidence.matching import NONE_LEARNED, find_matches
from extraction.evidence.mentions import Mentions
from extraction.reading.quotes import Citation


def try_pattern(pattern: Pattern, shard: int, analysis: Path, language: Language) -> list[Citation]:
    """Where a pattern holds in one analysed shard."""
    spellings = np.arange(len(Analysis.read(analysis, "spellings")))
    mentions = Mentions(shard, analysis, spellings, replace(language, patterns=[pattern]))
    matches = find_matches(mentions, NONE_LEARNED).filter("word_whole", "other_whole")
    places = matches.unique(["start", "word_end"], keep="first", maintain_order=True).sort("start", maintain_order=True)
    return [Citation(*row) for row in places.select(Citation._fields).iter_rows()]
