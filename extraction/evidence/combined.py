"""The fourth strategy of Tjong Kim Sang, Hofmann and de Rijke: fixed patterns and conjunctions in one score."""

from dataclasses import replace

import polars as pl

from extraction.arrays import Matrix, shares, strongest
from extraction.evidence.conjunctions import conjunctions, sibling_pairs
from extraction.evidence.fixed import hearst
from extraction.evidence.votes import Context, Role, Votes

MAX_HYPERNYMS = 10


def combined_score(f: Matrix, g: Matrix, parents: Matrix) -> Matrix:
    """s(h, w) = f(h, w) / Σx f(x, w) + Σc g(c, w) / Σy g(y, w), where c runs over the known hyponyms of h.

    Each matrix has a row for w. `f` counts patterns, `g` counts conjunctions, and `parents` has a 1 at (c, h).
    """
    return shares(f) + shares(g) @ parents


def as_votes(name: str, f: Matrix, g: Matrix, context: Context) -> Votes:
    """s is a sum of shares, so one sighting would look certain. A word's scores grow with its evidence instead."""
    scores = strongest(combined_score(f, g, context.vocabulary.parent_words), MAX_HYPERNYMS).tocoo()
    sightings = (f.sum(axis=1) + g.sum(axis=1))[scores.row]
    weight = scores.data / 2 * sightings / (sightings + 1)
    pairs = pl.DataFrame({"word": scores.row, "other": scores.col, "weight": weight})
    return Votes(name, Role.HYPERNYM, context.weights(pairs), trust=1.0)


def combined(context: Context) -> list[Votes]:
    numbers = [number for number, pattern in enumerate(context.language.patterns) if not pattern.definition]
    matches = context.evidence.matches.filter(pl.col("fixed").is_in(numbers), "word_whole")
    if context.vocabulary.established.any():
        matches = matches.filter(context.vocabulary.known[matches["other"].to_numpy()])
    f, g = context.weights(matches.with_columns(weight=1.0)), context.weights(sibling_pairs(context))
    # The two sources come along, so that the card can show their words and sentences.
    return [
        as_votes("combined", f, g, context),
        *(replace(each, trust=0, counts=False) for each in hearst(context) + conjunctions(context)),
    ]
