"""The method from start to finish: discover patterns, extract instances, and rank them."""

from collections.abc import Iterator, Sequence
from itertools import product

import polars as pl

from extraction.analysis.terms import key_of
from extraction.arrays import distinct_rows, matrix
from extraction.errors import InputError
from extraction.evidence.bootstrap.confidence import confidences
from extraction.evidence.bootstrap.discovery import discover, segments
from extraction.evidence.bootstrap.instances import VOTE, instances
from extraction.evidence.findings import Finding
from extraction.evidence.options import Options
from extraction.evidence.votes import Context, Role, Votes
from extraction.progress import Progress
from extraction.search.passages import Nouns
from extraction.search.source import Source
from extraction.wordnet.index import word_key

LEAST_WEIGHT = 0.15


def search_instances(options: Options, source: Source, nouns: Nouns, progress: Progress) -> Iterator[Finding]:
    """The seeds' hypernyms are searched too, since a pattern's first confidence comes from the seeds it finds."""
    groups = []
    for done, seed in enumerate(options.seeds):
        progress(0.3 * done / len(options.seeds))
        groups.append(list(segments(seed, source, nouns)))
    if not (patterns := discover(groups)):
        raise InputError(
            f"No pattern recurs around the seed pairs, of which {sum(map(bool, groups))} of {len(groups)} were found "
            "close together. Give more pairs, spelled as the text has them, or more text."
        )
    concepts = {word_key(concept): concept for concept in [*options.concepts, *(seed[1] for seed in options.seeds)]}
    # The commonest pattern goes first for every concept, in case the budget runs out.
    searches = list(product(patterns, concepts.values()))
    for done, (pattern, concept) in enumerate(searches):
        progress(0.3 + 0.7 * done / len(searches))
        yield from instances(pattern, concept, source, nouns)


def rank_instances(found: pl.DataFrame, seeds: Sequence[Sequence[str]], options: Options) -> pl.DataFrame:
    """A row for each instance in rows of `Findings.pairs`: word, other (both as keys) and confidence, best first."""
    found = found.select("pattern", key_of(pl.col("word", "other")))
    pattern, x, y = (column.rank("dense").to_numpy() - 1 for column in found)
    firsts, instance = distinct_rows([x, y])
    pairs = found[firsts].drop("pattern")
    keys = {(word_key(hyponym), word_key(hypernym)) for hyponym, hypernym in seeds}
    is_seed = pl.Series([pair in keys for pair in pairs.iter_rows()], dtype=pl.Boolean).to_numpy()
    counts = matrix(pattern, instance, 1, (found["pattern"].n_unique(), len(pairs)))
    confidence = confidences(
        counts, x[firsts], y[firsts], is_seed, len(keys), options.pmi, options.start, options.iterations
    )
    return pairs.with_columns(confidence=confidence).sort(
        "confidence", "word", "other", descending=[True, False, False]
    )


def bootstrap(context: Context) -> list[Votes]:
    options = context.material.options
    on = ~pl.col("pattern").is_in(list(options.off))
    found = context.material.findings.pairs.filter(on, vote=VOTE)
    if found.is_empty():
        return []
    ranked = rank_instances(found, context.material.findings.seeds.rows(), options)
    if options.concepts:
        ranked = ranked.filter(pl.col("other").is_in([word_key(concept) for concept in options.concepts]))
    share = (pl.col("confidence") / pl.col("confidence").max()).fill_nan(0)
    pairs = ranked.select(
        context.vocabulary.number(pl.col("word", "other")), weight=LEAST_WEIGHT + (1 - LEAST_WEIGHT) * share
    )
    sentences = context.found(VOTE).filter(on)
    return [Votes(VOTE, Role.HYPERNYM, context.weights(pairs), trust=0.9, sentences=sentences)]
