"""From the methods' votes to (word, target) pairs, each with a row of features.

A known word is described as if it were new: nothing that its own entry adds to the wordnet reaches its features.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from extraction.arrays import Floats, Ints, Matrix, cells, matrix, row_maxima, row_numbers, shares, strongest
from extraction.evidence.votes import Role, Votes
from extraction.ranking.likeness import Likeness
from extraction.ranking.targets import Targets

# For each role: how much a vote for a word counts for its own synset, its parent and the two above that,
# and how many targets the method may put forward for one word.
NOMINATION = {Role.HYPERNYM: (1.0, 0.05, 0.0, 7), Role.SYNONYM: (1.0, 0.3, 0.0, 3), Role.NEIGHBOUR: (0.6, 1.0, 0.5, 6)}
MAX_TARGETS = 22


def describe_pairs(
    words: Ints, votes: Sequence[Votes], likenesses: Sequence[Likeness], targets: Targets, decided: Matrix
) -> pl.DataFrame:
    """A row for each word's likeliest targets and those `decided`: `word`, `target`, `prior` and the features."""
    for_synsets = [_for_synsets(vote, words, targets) for vote in votes]
    for_parents = [direct @ targets.parents for direct in for_synsets]
    for_grandparents = [direct @ targets.grandparents for direct in for_synsets]
    # Look-ups need this anyway, and sums of sorted matrices stay sorted.
    for reached in (*for_synsets, *for_parents, *for_grandparents):
        reached.sort_indices()
    chosen = _nominate(words, votes, list(zip(for_synsets, for_parents, for_grandparents, strict=True)), targets)
    chosen = chosen + 1e-6 * decided[words]
    row, target = row_numbers(chosen), chosen.indices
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

    columns = {"nomination": chosen.data, **_target_features(words, row, target, targets)}
    doubt, unstudied_doubt = np.ones(len(row)), np.ones(len(row))
    for vote, direct, parents, grandparents in zip(votes, for_synsets, for_parents, for_grandparents, strict=True):
        total = direct.sum(axis=1)[row]
        at, child = cells(direct, row, target), cells(parents, row, target)
        own = {"total": total, "at": at, "child": child, "at share": at / (total + 1e-6)}
        if vote.role is Role.NEIGHBOUR:
            under = shares(direct) @ targets.lineage
            own["child share"] = child / (total + 1e-6)
            own["grandchild share"] = cells(grandparents, row, target) / (total + 1e-6)
            own["under share"] = cells(under, row, target)
            own["agreement"] = summed_over_ancestors(under)
            # Where all of a word's neighbours have one parent, and there are several, it is likely the word's too.
            strength = child / (total + 0.5)
        else:
            own["above"] = summed_over_ancestors(direct) - at * targets.specificity[target]
            strength = at
        if vote.role is not Role.SYNONYM and not vote.for_synsets:
            own["any sense"] = cells(vote.weights[words] @ targets.senses, row, target)
        if vote.role is Role.HYPERNYM:
            # Most of a word's strength goes to its likeliest sense.
            strength = np.sqrt(at * own["any sense"])
        doubt *= 1 - vote.trust * np.minimum(strength, 0.97)
        if vote.studied:
            columns |= {f"{vote.name} {name}": values for name, values in own.items()}
        else:
            unstudied_doubt *= 1 - vote.trust * np.minimum(strength, 0.97)
    columns["unstudied"] = 1 - unstudied_doubt
    features = {name: values.astype(np.float32) for name, values in {"prior": 1 - doubt, **columns}.items()}
    pairs = pl.DataFrame({"word": words[row].astype(np.int32), "target": target.astype(np.int32), **features})
    return pairs.hstack([column for likeness in likenesses for column in likeness.features(words, row, target)])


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
        # Weak evidence counts for less, but many votes of one kind don't drown out the other kinds.
        best.data /= (row_maxima(best) + 0.3)[row_numbers(best)]
        nominations = nominations + best
    return strongest(nominations, MAX_TARGETS)


def _target_features(words: Ints, row: Ints, target: Ints, targets: Targets) -> dict[str, Floats]:
    vocabulary = targets.vocabulary
    leaves = targets.sole_senses[words].multiply(targets.children == 0).tocsr()
    count = vocabulary.words["count"].to_numpy()[words[row]]
    own_frequency = count * cells(targets.likely_senses[words], row, target)
    return {
        "descendants": np.log1p(targets.descendants[target] - cells(leaves @ targets.lineage, row, target)),
        "children": np.log1p(targets.children[target] - cells(leaves @ targets.parents, row, target)),
        "members": targets.members[target] - cells(targets.senses[words], row, target),
        # Rounded, or the rounding error of the subtraction would give the word's own synset away.
        "target frequency": np.log1p(np.maximum(targets.frequency[target] - own_frequency, 0).round()),
        "depth": targets.depth[target].astype(np.float32),
        "target is instance": targets.instance[target],
        "frequency": np.log1p(count),
        "is name": vocabulary.is_name[words[row]].astype(np.float32),
        **{name: values[row] for name, values in _shape(vocabulary.words[words]).items()},
    }


def _shape(words: pl.DataFrame) -> dict[str, Floats]:
    shape = words.select(
        tokens=pl.col("key").str.count_matches("[ -]"),
        letters=pl.col("key").str.len_chars(),
        **{
            f"share {name}": pl.col(name) / pl.col("count").clip(1)
            for name in ("plural", "adjectival", "indefinite", "bare", "name")
        },
    )
    return {column.name: column.to_numpy() for column in shape}
