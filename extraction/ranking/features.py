"""From the methods' votes to (word, target) pairs, each with a row of features.

A known word is described as if it were new: nothing that its own entry adds to the wordnet reaches its features.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from extraction.arrays import Floats, Ints, Matrix, cells, matrix, row_maxima, row_numbers, shares, strongest
from extraction.evidence.morphology import negated
from extraction.evidence.votes import Context, Role, Votes
from extraction.ranking.belonging import belonging
from extraction.ranking.likeness import Likeness
from extraction.ranking.meaning import Meaning
from extraction.ranking.targets import Targets
from extraction.ranking.wording import Wording

# For each role: how much a vote for a word counts for its own synset, its parent and the two above that,
# and how many targets the method may put forward for one word.
NOMINATION = {Role.HYPERNYM: (1.0, 0.03, 0.0, 14), Role.SYNONYM: (1.0, 0.3, 0.0, 3), Role.NEIGHBOUR: (0.6, 1.0, 0.5, 6)}
MAX_TARGETS = 22
#: The model has met the default methods' votes. Those of the others stand in for the one that they are most like.
STANDS_FOR = {
    "lexical": "learned",
    "dependency": "learned",
    "combined": "hearst",
    "web": "hearst",
    "bootstrap": "hearst",
    "abbreviation": "variant",
}
TELLS_SENSES_APART = (
    "^(subject in .*|(encoder|multilingual|passage|section|corpus) like (gloss|members|family)|children with its head)$"
)
# That a mature wordnet has a word but lacks a link speaks against the link. With a smaller one it says less.
MATURE_WORDNET_WORDS = 20_000
SHARES_OF_USES = ("whole", "plural", "adjectival", "indefinite", "bare", "name")


class Describer:
    """Describes any of the context's wanted words."""

    def __init__(self, votes: Sequence[Votes], context: Context, targets: Targets) -> None:
        self.votes, self._context, self._targets = _merged(votes), context, targets
        self._likenesses = [Likeness(vote.name, vote.space, targets) for vote in self.votes if vote.space]
        # The multilingual encoder comes last, and is only run where the English one is of less use.
        encoded = [each.space for each in self._likenesses if each.space.encoder]
        self._meaning = Meaning(context, encoded[-1]) if encoded else None
        self._wording = Wording(context, targets)
        self._belonging = belonging(targets)
        self._negated = negated(context) @ targets.senses
        self._branch_frequency = targets.frequency @ targets.lineage

    def words(self, words: Ints) -> pl.DataFrame:
        """A row for each word, with what holds for all of its targets."""
        vocabulary = self._context.vocabulary
        key, count = pl.lit(self._context.spelled_out.gather(words)), pl.col("count")
        completeness = min(1, vocabulary.established.sum() / MATURE_WORDNET_WORDS)
        table = vocabulary.words[words].select(
            *((pl.col(name) / count.clip(1)).alias(f"share {name}") for name in SHARES_OF_USES),
            frequency=count.log1p(),
            tokens=key.str.count_matches("[ -]"),
            letters=key.str.len_chars(),
            **{"is name": vocabulary.is_name[words], "is known": vocabulary.established[words] * completeness},
        )
        table = table.with_columns(**vocabulary.sizes)
        for vote in self.votes:
            weights = vote.weights[words]
            table = table.with_columns(
                **{f"{vote.name} sum": weights.sum(axis=1), f"{vote.name} most": row_maxima(weights)}
            )
        return table.cast(pl.Float32).hstack(self._meaning.features(words) if self._meaning else [])

    def gists(self, words: Ints) -> pl.DataFrame:
        """Each word's vector as the English encoder gave it, in one set of columns for phrases and one for the rest."""
        space = next((each.space for each in self._likenesses if each.name == "encoder"), None)
        phrase = self._context.spelled_out.gather(words).str.contains(" ").to_numpy()[:, None]
        vectors = space.of(words) @ space.axes.T if space and space.axes is not None else np.zeros((len(words), 0))
        table = np.hstack([phrase, vectors * phrase, vectors * ~phrase], dtype=np.float32)
        return pl.DataFrame(table, [f"gist {n}" for n in range(table.shape[1])], orient="row")

    def pairs(self, words: Ints, described: pl.DataFrame, wanted: Matrix) -> pl.DataFrame:
        """A row for each word's likeliest targets and those `wanted`: `word`, `target` and the features.

        `described` is what `words` gives.
        """
        targets = self._targets
        for_synsets = [_for_synsets(vote, words, targets) for vote in self.votes]
        reach = [(direct, direct @ targets.parents, direct @ targets.grandparents) for direct in for_synsets]
        # Look-ups need this anyway, and sums of sorted matrices stay sorted.
        for reached in (each for three in reach for each in three):
            reached.sort_indices()
        chosen = _nominate(words, self.votes, reach, targets) + 1e-6 * wanted[words]
        row, target = row_numbers(chosen), chosen.indices
        columns = {
            "nomination": chosen.data,
            "negated": cells(self._negated[words], row, target),
            **{name: values[target] for name, values in self._belonging.items()},
            **self._target_features(words, row, target),
            **_vote_features(words, row, target, self.votes, reach, targets),
            **self._wording.features(words, row, target),
        }
        starts = chosen.indptr[:-1][np.diff(chosen.indptr) > 0]
        for likeness in self._likenesses:
            about = self._meaning.subjects(words) if self._meaning and self._meaning.space is likeness.space else {}
            for name, values in likeness.features(words, row, target, about).items():
                best = np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(row)))
                columns |= {name: values, f"{name} shortfall": best - values}
        features = {name: values.astype(np.float32) for name, values in columns.items()}
        pairs = pl.DataFrame({"word": words[row].astype(np.int32), "target": target.astype(np.int32), **features})
        return _among_senses(pairs).hstack(described[row])

    def _target_features(self, words: Ints, row: Ints, target: Ints) -> dict[str, Floats]:
        targets = self._targets
        leaves = targets.sole_senses[words].multiply(targets.children == 0).tocsr()
        count = targets.vocabulary.words["count"].to_numpy()[words[row]]
        senses = targets.likely_senses[words]
        # Rounded, or the rounding error of the subtraction would give the word's own synset away.
        frequency = (targets.frequency[target] - count * cells(senses, row, target)).round()
        in_branch = (self._branch_frequency[target] - count * cells(senses @ targets.lineage, row, target)).round()
        return {
            "descendants": np.log1p(targets.descendants[target] - cells(leaves @ targets.lineage, row, target)),
            "children": np.log1p(targets.children[target] - cells(leaves @ targets.parents, row, target)),
            "members": targets.members[target] - cells(targets.senses[words], row, target),
            "target frequency": np.log1p(np.maximum(frequency, 0)),
            "frequency below": np.log1p(np.maximum(in_branch - frequency, 0)),
            "depth": targets.depth[target].astype(np.float32),
            "target is instance": targets.instance[target].astype(np.float32),
            "target is new": (target >= targets.synset_count).astype(np.float32),
        }


def _among_senses(pairs: pl.DataFrame) -> pl.DataFrame:
    """Add how each target compares with the other senses of the word that names it, which get the same votes."""
    naming = pl.sum_horizontal(pl.col("word") * 0, "^(head|suffix|hearst|definition|variant) any sense$")
    group = pairs.select(pl.struct("word", naming=naming).rank("dense")).to_series().to_numpy() - 1
    order = np.argsort(group, kind="stable")
    starts, sizes = np.flatnonzero(np.diff(group[order], prepend=-1)), np.bincount(group)
    found = {"senses": sizes[group].astype(np.float32)}
    for column in pairs.select(TELLS_SENSES_APART):
        values = column.to_numpy()
        mean = np.add.reduceat(values[order], starts) / sizes
        found[f"{column.name} among senses"] = (values - mean[group]).astype(np.float32)
    return pairs.with_columns(**found)


def _merged(votes: Sequence[Votes]) -> list[Votes]:
    merged: dict[str, Votes] = {}
    for vote in (each for each in votes if each.counts):
        name = STANDS_FOR.get(vote.name, vote.name)
        weights = vote.weights.maximum(merged[name].weights) if name in merged else vote.weights
        merged[name] = replace(vote, name=name, weights=weights)
    return list(merged.values())


def _for_synsets(vote: Votes, words: Ints, targets: Targets) -> Matrix:
    weights = vote.weights[words]
    if not vote.for_synsets:
        return weights @ targets.likely_senses
    weights.resize(len(words), targets.size)
    return weights - weights.multiply(targets.sole_senses[words])


def _nominate(
    words: Ints, votes: Sequence[Votes], reach: Sequence[tuple[Matrix, Matrix, Matrix]], targets: Targets
) -> Matrix:
    """A row for each word, with a value at each target that is worth a closer look."""
    usable = (targets.named * np.sqrt(targets.specificity)).astype(np.float32)
    own = targets.sole_senses[words]
    nominations = own * 0
    for vote, (direct, parents, grandparents) in zip(votes, reach, strict=True):
        at, up, further, count = NOMINATION[vote.role]
        support = at * direct + up * parents + further * grandparents
        if own.nnz:
            support = support - support.multiply(own)
        support.data *= usable[support.indices]
        support.eliminate_zeros()
        best = strongest(support, count)
        if vote.role is Role.HYPERNYM:
            # A specialist's sense of a word is often one of its last.
            best.data **= 0.3
        # Weak evidence counts for less, but many votes of one kind don't drown out the other kinds.
        best.data /= (row_maxima(best) + 0.3)[row_numbers(best)]
        nominations = nominations + best
    return strongest(nominations, MAX_TARGETS)


def _vote_features(
    words: Ints,
    row: Ints,
    target: Ints,
    votes: Sequence[Votes],
    reach: Sequence[tuple[Matrix, Matrix, Matrix]],
    targets: Targets,
) -> dict[str, Floats]:
    ancestry = targets.lineage[target]
    # A word's targets share most of their ancestors, so each (word, ancestor) is looked up once.
    places, place = np.unique(
        row[row_numbers(ancestry)].astype(np.int64) * targets.size + ancestry.indices, return_inverse=True
    )
    by_pair = matrix(row_numbers(ancestry), place, targets.specificity[ancestry.indices], (len(row), len(places)))
    ancestor_of, ancestor = (each.astype(np.int32) for each in np.divmod(places, max(1, targets.size)))

    def summed_over_ancestors(source: Matrix) -> Floats:
        """Each ancestor counts by how specific it is."""
        return by_pair @ cells(source, ancestor_of, ancestor)

    columns: dict[str, Floats] = {}
    for vote, (direct, parents, grandparents) in zip(votes, reach, strict=True):
        total = direct.sum(axis=1)[row] + 1e-6
        at, child = cells(direct, row, target), cells(parents, row, target)
        own = {"at": at, "child": child, "at share": at / total}
        if vote.role is Role.NEIGHBOUR:
            under = shares(direct) @ targets.lineage
            own["child share"] = child / total
            own["grandchild share"] = cells(grandparents, row, target) / total
            own["under share"] = cells(under, row, target)
            own["agreement"] = summed_over_ancestors(under)
        else:
            own["above"] = summed_over_ancestors(direct) - at * targets.specificity[target]
        if not vote.for_synsets:
            own["any sense"] = cells(vote.weights[words] @ targets.senses, row, target)
        if vote.role is Role.HYPERNYM:
            own["sense"] = at / (own["any sense"] + 1e-6)
        columns |= {f"{vote.name} {name}": values for name, values in own.items()}
    return columns
