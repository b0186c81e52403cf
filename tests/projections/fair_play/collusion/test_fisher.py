"""Fisher's test against exact fractions."""

from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.fair_play.collusion.fisher import SMALLEST, at_least

COUNTS = st.integers(0, 60)


@given(COUNTS, COUNTS, COUNTS, COUNTS, st.sampled_from([0.25, 1.0, 1.25, 8.0]))
def test_it_is_the_tail_of_the_noncentral_hypergeometric_law(done, missed, others_done, others_missed, ratio):
    size, others, successes = done + missed, others_done + others_missed, done + others_done
    terms = [comb(size, k) * comb(others, successes - k) * Fraction(ratio) ** k for k in range(successes + 1)]
    exact = sum(terms[done:]) / sum(terms)
    assert at_least(done, missed, others_done, others_missed, ratio) == pytest.approx(exact, rel=1e-9, abs=0)


def test_large_counts_neither_overflow_nor_give_zero():
    assert at_least(50_000, 50_000, 500_000, 500_000) == pytest.approx(0.5, abs=0.01)
    assert at_least(100_000, 0, 0, 1_000_000) == SMALLEST
