"""Why each proposal was made: the words that voted for it, and the sentences to show."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from extraction.arrays import cells, matrix, row_numbers
from extraction.evidence.fixed import reliability
from extraction.evidence.votes import Context, Role, Votes
from extraction.ranking.targets import Targets
from extraction.reading.quotes import Citation

MAX_WITNESSES = 3
MAX_SENTENCES = 8
MAX_LIST_SENTENCES = 2
ENOUGH_SENTENCES = 3
# A synset with more descendants than this ("entity") is too far above the target to count as a reason for it.
TELLING_SPECIFICITY = 0.25


def explain(proposals: pl.DataFrame, votes: Sequence[Votes], targets: Targets, context: Context) -> pl.DataFrame:
    """Add `reasons` and `citations` as JSON, and `named_as`: the target's word that the evidence uses, if any.

    A reason is {"vote", "direct", "words"}: the method found `words`, which are the target's own if `direct`.
    """
    numbered = proposals.with_row_index("proposal")
    silence = Votes("", Role.NEIGHBOUR, matrix([], [], 1, (len(context.vocabulary),) * 2))
    witnesses = pl.concat(_witnesses(numbered, vote, targets) for vote in votes or [silence])
    witnesses = witnesses.sort("proposal", "weight", "other", "vote", descending=[False, True, False, False])
    citations = _citations(numbered, witnesses, votes, context)
    lemmas = context.vocabulary.words["lemma"]
    reasons = (
        witnesses.with_columns(words=lemmas.gather(witnesses["other"]))
        .group_by("proposal", "vote", "direct", maintain_order=True)
        .agg(pl.col("words").head(MAX_WITNESSES))
        .group_by("proposal")
        .agg(reasons=pl.struct("vote", "direct", "words").struct.json_encode().str.join(","))
    )
    naming = [vote.name for vote in votes if vote.role is not Role.NEIGHBOUR]
    named_as = (
        witnesses.filter("direct", pl.col("vote").is_in(naming))
        .unique("proposal", keep="first")
        .select("proposal", named_as="other")
    )
    for table in (reasons, citations, named_as):
        numbered = numbered.join(table, on="proposal", how="left", maintain_order="left")
    return numbered.with_columns(
        pl.format("[{}]", pl.col(name).fill_null("")).alias(name) for name in ("reasons", "citations")
    ).drop("proposal")


def _witnesses(proposals: pl.DataFrame, vote: Votes, targets: Targets) -> pl.DataFrame:
    """The voters that bear on each proposal: a word of the target, a hypernym above it, or a neighbour below it."""
    found = vote.weights[proposals["word"].to_numpy()]
    proposal, other = row_numbers(found), found.indices
    target = proposals["target"].to_numpy()[proposal]
    if vote.for_synsets:
        # A synset is named by its first word.
        direct, related = other == target, cells(targets.parents, other, target) > 0
        other = targets.first_words[other]
        related &= other >= 0
    elif vote.role is Role.HYPERNYM:
        direct = cells(targets.senses, other, target) > 0
        above = targets.lineage[target].multiply(targets.senses[other])
        related = above @ (targets.specificity > TELLING_SPECIFICITY) > 0
    else:
        direct = cells(targets.senses, other, target) > 0
        related = cells(targets.above_words, other, target) > 0
    table = pl.DataFrame(
        {
            "proposal": proposal.astype(np.uint32),
            "other": other.astype(np.int32),
            "weight": found.data,
            "direct": direct,
        }
    )
    return table.filter(direct | related).with_columns(vote=pl.lit(vote.name))


def _citations(
    proposals: pl.DataFrame, witnesses: pl.DataFrame, votes: Sequence[Votes], context: Context
) -> pl.DataFrame:
    """Each proposal's sentences, the most telling first: a pattern, then a list, then any use of the word."""
    evidence = context.evidence
    pairs = witnesses.join(proposals.select("proposal", "word", "relation"), on="proposal")
    length = (pl.col("end") - pl.col("start")) / 2000

    stated = pairs.filter(pl.col("vote").is_in(["hearst", "definition", "learned", "alias"]))
    matches = evidence.matches.with_columns(merit=reliability(context.language) - length)
    matches = matches.filter(pl.col("merit").rank("ordinal", descending=True).over("word", "other") <= MAX_SENTENCES)
    patterns = matches.join(stated.select("proposal", "word", "other", "direct").unique(), on=["word", "other"])
    patterns = patterns.with_columns(
        merit=pl.col("merit") + 2 + pl.col("direct") / 2,
        kind=pl.when("direct").then(pl.lit("states")).otherwise(pl.lit("supports")),
    )

    listed = pairs.filter(pl.col("vote") == "siblings").filter(
        pl.col("weight").rank("ordinal", descending=True).over("proposal") <= MAX_LIST_SENTENCES
    )
    ends = [(f"word{end}", f"other{end}") for end in ("", "_start", "_end")]
    siblings = evidence.siblings.drop("weight")
    siblings = pl.concat([siblings, siblings.rename(dict(ends) | {b: a for a, b in ends})], how="diagonal")
    lists = siblings.join(listed, on=["word", "other"]).with_columns(
        merit=1 + pl.col("weight").tanh() / 2 - length, kind=pl.lit("lists")
    )

    uses = evidence.usages.join(proposals.select("proposal", "word"), on="word").with_columns(
        merit=-pl.col("flaw").cast(pl.Float64), kind=pl.lit("uses")
    )
    own = [_own_sentences(pairs.filter(vote=vote.name), vote) for vote in votes if vote.sentences is not None]
    cited = pl.concat(map(_quoted, [patterns, lists, uses, *own]))
    # In `quote`, shard 13 sorts before shard 9, so the order would depend on the ids that the shards happened to get.
    cited = cited.sort("proposal", "merit", "shard", "quote", descending=[False, True, False, False])
    cited = cited.unique(["proposal", "sentence"], keep="first", maintain_order=True)
    limit = pl.when(pl.col("kind") == "uses").then(ENOUGH_SENTENCES).otherwise(MAX_SENTENCES)
    cited = cited.filter(pl.int_range(pl.len()).over("proposal") < limit)
    as_json = pl.format('["{}",{}]', "kind", "quote")
    return cited.select("proposal", citations=as_json).group_by("proposal").agg(pl.col("citations").str.join(","))


def _own_sentences(witnesses: pl.DataFrame, vote: Votes) -> pl.DataFrame:
    """A method gives its sentences best first."""
    assert vote.sentences is not None
    sentences = vote.sentences.with_columns(place=pl.int_range(pl.len()).over("word", "other")).filter(
        pl.col("place") < MAX_SENTENCES
    )
    found = sentences.join(witnesses.select("proposal", "word", "other", "direct"), on=["word", "other"])
    if vote.role is Role.NEIGHBOUR:
        return found.filter(pl.col("place") < MAX_LIST_SENTENCES).with_columns(
            kind=pl.lit("lists"), merit=1.2 - pl.col("place") / 20
        )
    kind = pl.when("direct").then(pl.lit("states")).otherwise(pl.lit("supports"))
    return found.with_columns(kind=kind, merit=2.3 + pl.col("direct") / 2 - pl.col("place") / 20)


def _quoted(table: pl.DataFrame) -> pl.DataFrame:
    """`quote` is the rest of a citation's JSON: a place in a shard, or a snippet's source and pieces."""
    if "pieces" in table:
        source = pl.struct(s="source").struct.json_encode().str.strip_prefix('{"s":').str.strip_suffix("}")
        quote, sentence = pl.format("{},{}", source, "pieces"), pl.col("pieces").hash()
    else:
        quote, sentence = pl.concat_str(Citation._fields, separator=","), pl.struct("shard", "start").hash()
    merit, shard = pl.col("merit").cast(pl.Float64), pl.lit(0) if "pieces" in table else pl.col("shard")
    return table.select("proposal", "kind", merit, shard=shard.cast(pl.Int64), quote=quote, sentence=sentence)
