"""Each of the papers' formulas, on numbers that can be checked with pencil and paper."""

import random
from math import log

import numpy as np
import pytest
from scipy import sparse

from extraction.analysis.language import get_language
from extraction.analysis.plurals import Plurals
from extraction.evidence.bootstrap import confidence
from extraction.evidence.bootstrap.discovery import discover, has_frontier, maximal_frequent_sequences
from extraction.evidence.combined import combined_score
from extraction.evidence.regression import Lessons, cap_negatives
from extraction.ranking.evaluation import bootstrap_p, scores


def table(rows):
    return sparse.csr_array(np.array(rows, dtype=float))


def test_the_combined_score_adds_the_shares_of_patterns_and_of_known_hyponyms():
    # The columns are herb, plant, basil and oak. The word is 3 times a herb, and listed 4 times of 5 with basil.
    f, g = table([[3, 1, 0, 0]]), table([[0, 0, 4, 1]])
    parents = table([[0, 1, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0]])
    assert combined_score(f, g, parents).toarray()[0] == pytest.approx([3 / 4 + 4 / 5, 1 / 4 + 1 / 5, 0, 0])


# Two patterns, and the instances (cat, pet), (dog, pet) and (dog, animal). There are 10 sightings.
COUNTS, X, Y = table([[2, 1, 1], [0, 3, 3]]), np.array([0, 1, 1]), np.array([0, 0, 1])
SEED = np.array([True, False, False])


@pytest.mark.parametrize(
    ("pmi", "expected"),
    [
        (
            confidence.pmi1,
            [log(0.2 / (0.4 * 0.2)), log(0.1 / (0.4 * 0.4)), log(0.625), log(0.3 / (0.6 * 0.4)), log(1.25)],
        ),
        (confidence.pmi2, [2 / 2, 1 / 4, 1 / 4, 3 / 4, 3 / 4]),
        (confidence.pmi3, [log(2 * 4 / (2 * 3)), log(1 * 4 / (2 * 3)), log(1 * 4 / (2 * 1)), log(3 * 6 / (6 * 3)), 0]),
    ],
)
def test_the_three_measures_of_association(pmi, expected):
    assert pmi(COUNTS, X, Y) == pytest.approx(expected)


def test_the_usual_start_and_one_iteration():
    # With pmi2, the first pattern starts at 1 × 1 / 3 instances, and the second at 0. There are 2 patterns.
    found = confidence.confidences(COUNTS, X, Y, SEED, seeds=1, pmi=2, start="usual", iterations=1)
    assert found == pytest.approx([1 / 3 / 2, 1 / 4 / 3 / 2, 1 / 4 / 3 / 2])


def test_a_second_iteration_lends_confidence_to_a_pattern_that_found_no_seed():
    patterns = [(1 / 6 + 2 / 4 / 24) / 3, 2 * 3 / 4 / 24 / 3]
    found = confidence.confidences(COUNTS, X, Y, SEED, seeds=1, pmi=2, start="usual", iterations=2)
    assert found[1] == pytest.approx((patterns[0] / 4 + 3 * patterns[1] / 4) / 2)


def test_the_f_measure_start():
    # Of 4 seeds, the first pattern finds 2 among 3 instances, and the second 1 among 2.
    first, second = 2 * (2 / 4) * (2 / 3) / (2 / 4 + 2 / 3), 2 * (1 / 4) * (1 / 2) / (1 / 4 + 1 / 2)
    assert confidence.f_measure_start(COUNTS, np.array([True, True, False]), 4) == pytest.approx([1, second / first])


def runs(*texts):
    return [tuple(text.split()) for text in texts]


def test_a_maximal_frequent_sequence_is_part_of_no_other_frequent_one():
    found = maximal_frequent_sequences([runs("a b c d", "a b c e", "x b c", "x y")], 2)
    assert found == {("a", "b", "c"): 2, ("x",): 2}


@pytest.mark.parametrize("seed", range(20))
def test_maximal_frequent_sequences_agree_with_their_definition(seed):
    chance = random.Random(seed)
    texts = ["".join(chance.choices("abc", k=chance.randint(1, 7))) for _ in range(8)]
    parts = {text[start:end] for text in texts for start in range(7) for end in range(start + 1, 8)} - {""}
    frequent = {part for part in parts if sum(part in text for text in texts) >= 3}
    maximal = {part for part in frequent if not any(part in other for other in frequent - {part})}
    assert set(map("".join, maximal_frequent_sequences([list(map(tuple, texts))], 3))) == maximal


def test_only_the_two_frontier_forms_are_patterns():
    kept = runs("the HYPONYM is a HYPERNYM", "HYPERNYM like HYPONYM and")
    dropped = runs("HYPONYM is a HYPERNYM that", "the HYPERNYM like HYPONYM", "the HYPONYM is")
    assert list(filter(has_frontier, kept + dropped)) == kept


def test_what_only_one_seed_says_is_no_pattern():
    own, shared = runs("red HYPONYM or HYPERNYM", "the HYPONYM is a HYPERNYM")
    assert discover([[own, own, shared], [shared]]) == [shared]


def test_negatives_are_capped_at_fifty_for_each_positive():
    related = np.arange(500) < 2
    labelled = cap_negatives(Lessons(related, np.ones(500, dtype=bool))).labelled
    assert (labelled[related].sum(), labelled[~related].sum()) == (2, 100)


def test_a_plural_comes_from_the_lexicon_or_else_from_the_last_seven_characters():
    lexicon = {
        "fibula": "fibulae",
        "scapula": "scapulae",
        "uvula": "uvulae",
        "sofa": "sofas",
        "cup": "cups",
        "pot": "pots",
        "pan": "pans",
    }
    plurals = Plurals(lexicon, get_language("en"))
    words = ["sofa", "field mouse", "patella cup", "copula", "cloudberry", "wok", "birch"]
    assert list(map(plurals.of, words)) == [
        "sofas",
        "field mice",
        "patella cups",
        "copulae",
        "cloudberries",
        "woks",
        "birches",
    ]


def test_precision_recall_and_f():
    assert scores(right=3, proposed=4, wanted=6) == pytest.approx((0.75, 0.5, 0.6))


def test_the_bootstrap_tells_a_real_difference_from_luck():
    everything = np.ones(200, dtype=bool)

    def p(first, second):
        return bootstrap_p(
            (everything, np.arange(200) < first), (everything, np.arange(200)[::-1] < second), everything
        )

    assert p(150, 100) < 0.001
    assert 0.3 < p(102, 100) < 0.5
