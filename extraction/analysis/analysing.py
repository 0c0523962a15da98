"""From a shard to its analysis, by the best word classes that there are."""

from pathlib import Path

from extraction.analysis.carried import carried_classes
from extraction.analysis.language import Language
from extraction.analysis.shard import Analysis
from extraction.analysis.tagging import LinearTagger, tag_with_spacy
from extraction.analysis.tokens import read_tokens


def analyse_shard(path: Path, language: Language, *, annotated: bool, tagger: LinearTagger | None) -> Analysis:
    tokens = read_tokens(path, language)
    if annotated:
        tags = carried_classes(path, tokens)
    elif tagger:
        tags = tagger.tag(tokens)
    else:
        tags = tag_with_spacy(tokens, language)[1]
    return Analysis.of(tokens, tags, language)
