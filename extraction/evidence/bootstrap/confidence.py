"""The iterative confidence of patterns and instances. Numbers in brackets are those of the paper's formulas.

`counts` has a row for each pattern and a column for each instance (x, y), and holds |x, p, y|.
"""

import numpy as np

from extraction.arrays import Flags, Floats, Ints, Matrix, matrix, row_numbers, sums


def pmi1(counts: Matrix, x: Ints, y: Ints) -> Floats:
    """(1) log P(x, p, y) / (P(*, p, *) P(x, *, y)), for each stored count."""
    by_pattern, by_instance = counts.sum(axis=1)[row_numbers(counts)], counts.sum(axis=0)[counts.indices]
    return np.log(counts.data * counts.sum() / (by_pattern * by_instance))


def pmi2(counts: Matrix, x: Ints, y: Ints) -> Floats:
    """(2) |x, p, y| / |x, *, y|"""
    return counts.data / counts.sum(axis=0)[counts.indices]


def pmi3(counts: Matrix, x: Ints, y: Ints) -> Floats:
    """(3) log |x, p, y| |*, p, *| / (|x, p, *| |*, p, y|). `x` and `y` number each instance's two words."""
    pattern = row_numbers(counts)

    def with_same(word: Ints) -> Floats:
        _, group = np.unique(np.column_stack([pattern, word[counts.indices]]), axis=0, return_inverse=True)
        return sums(group, counts.data, 0)[group]

    return np.log(counts.data * counts.sum(axis=1)[pattern] / (with_same(x) * with_same(y)))


def association(counts: Matrix, x: Ints, y: Ints, pmi: int) -> Matrix:
    """pmi(p, i) / max pmi. A negative value counts as 0. Where none is above 0, all count alike."""
    values = np.maximum([pmi1, pmi2, pmi3][pmi - 1](counts, x, y), 0)
    largest = values.max(initial=0)
    return matrix(row_numbers(counts), counts.indices, values / largest if largest > 1e-6 else 1, counts.shape)


def pattern_confidence(associated: Matrix, instances: Floats) -> Floats:
    """(4)"""
    return associated @ instances / associated.shape[1]


def instance_confidence(associated: Matrix, patterns: Floats) -> Floats:
    """(5)"""
    return patterns @ associated / associated.shape[0]


def f_measure_start(counts: Matrix, is_seed: Flags, seeds: int) -> Floats:
    """(6) and (7). E is the share of the seeds that a pattern extracts, and R their share of all that it extracts."""
    extracts = counts.sign()
    hits = extracts @ is_seed.astype(np.float64)
    e, r = hits / seeds, hits / np.maximum(extracts.sum(axis=1), 1)
    f = 2 * e * r / np.maximum(e + r, 1e-12)
    return f / max(f.max(initial=0), 1e-12)


def confidences(
    counts: Matrix, x: Ints, y: Ints, is_seed: Flags, seeds: int, pmi: int, start: str, iterations: int
) -> Floats:
    """Each instance's confidence. An iteration goes from the patterns to the instances, and back."""
    associated = association(counts, x, y, pmi)
    instances: Floats = is_seed.astype(np.float64)
    patterns = (
        f_measure_start(counts, is_seed, seeds) if start == "f-measure" else pattern_confidence(associated, instances)
    )
    for _ in range(iterations):
        instances = instance_confidence(associated, patterns)
        patterns = pattern_confidence(associated, instances)
    return instances
