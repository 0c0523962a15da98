"""Fixed patterns: Hearst's ("X such as A, B and C") and defining sentences ("an A is a kind of X")."""

import polars as pl

from extraction.analysis.language import Language
from extraction.arrays import discounted
from extraction.evidence.votes import Context, Role, Votes


def hearst(context: Context) -> list[Votes]:
    return [_votes("hearst", context, definitions=False)]


def definitions(context: Context) -> list[Votes]:
    return [_votes("definition", context, definitions=True), _abbreviations(context)]


def _abbreviations(context: Context) -> Votes:
    """A short form votes for its long forms, most for the one that the text gives most often."""
    rows = context.evidence.abbreviations
    pairs = rows.group_by("word", "other").len().with_columns(weight=pl.col("len") / pl.col("len").max().over("word"))
    return Votes("abbreviation", Role.SYNONYM, context.weights(pairs), trust=0.9, sentences=rows)


def reliability(language: Language) -> pl.Expr:
    """The chance that one row of `Evidence.matches` is right, judged by its fixed pattern and its shape."""
    precision = pl.col("fixed").replace_strict(
        range(len(language.patterns)),
        [pattern.precision for pattern in language.patterns],
        default=0.2,
        return_dtype=pl.Float64,
    )
    doubts = [
        (~pl.col("word_whole"), 0.35),
        (~pl.col("other_whole"), 0.9),
        (pl.col("outranked"), 0.45),
        (pl.col("through") & ~pl.col("outranked"), 0.8),
        (pl.col("word_before_of"), 0.4),
        (pl.col("other_before_of") & ~pl.col("through"), 0.7),
        (pl.col("distance") > 0, 0.9),
    ]
    return discounted(precision, doubts)


def _votes(name: str, context: Context, *, definitions: bool) -> Votes:
    numbers = [n for n, pattern in enumerate(context.language.patterns) if pattern.definition == definitions]
    matches = context.evidence.matches.filter(pl.col("fixed").is_in(numbers))
    # A second sentence with the same pattern adds less than the first did.
    by_pattern = (
        matches.with_columns(chance=reliability(context.language))
        .group_by("word", "other", "fixed")
        .agg(doubt=(1 - pl.col("chance").max()) ** pl.len().sqrt())
    )
    pairs = by_pattern.group_by("word", "other").agg(weight=(1 - pl.col("doubt").product()).round(5))
    return Votes(name, Role.HYPERNYM, context.weights(pairs), trust=1.0)
