"""The tail of a total, against the convolution worked out in whole numbers."""

from fractions import Fraction
from itertools import accumulate
from math import comb

import pytest

from projections.fair_play.deals.chance import SMALLEST, at_least, expected, p_value


def ways(pool, prized, size):
    return [comb(prized, held) * comb(pool - prized, size - held) for held in range(prized + 1)]


JOKERS, WILDS = ways(108, 4, 27), ways(108, 2, 27)
RED, DEALERS_RED, RED_SHOWN = ways(135, 4, 13), ways(135, 4, 14), ways(135, 3, 13)


def hands_of(*parts):
    return tuple((tuple(way / sum(law) for way in law), count) for law, count in parts)


def convolved(*parts):
    total = [1]
    for law, count in parts:
        for _ in range(count):
            total, before = [0] * (len(total) + len(law) - 1), total
            for so_far, earlier in enumerate(before):
                for held, way in enumerate(law):
                    total[so_far + held] += earlier * way
    return total


@pytest.mark.parametrize(
    "parts",
    [
        [(JOKERS, 1)],
        [(RED, 1)],
        [(WILDS, 2)],
        [(JOKERS, 7)],
        [(WILDS, 101)],
        [(RED, 30), (DEALERS_RED, 9), (RED_SHOWN, 1)],
        [(JOKERS, 250)],
    ],
)
def test_both_tails_are_the_convolutions_to_nine_digits_however_far_out(parts):
    total, hands = convolved(*parts), hands_of(*parts)
    every, below = sum(total), [0, *accumulate(total)]
    assert expected(hands) == pytest.approx(sum(n * way for n, way in enumerate(total)) / every)
    for observed in {*range(0, len(total), 1 + len(total) // 150), len(total) - 1}:
        tail = below[observed + 1] if observed < expected(hands) else every - below[observed]
        exact = max(min(1, 2 * tail / every), 2 * SMALLEST)
        assert p_value(hands, observed) == pytest.approx(exact, rel=1e-9, abs=1e-295), observed


def test_a_huge_sample_keeps_its_digits():
    tosses = 20_000
    way, tail = comb(tosses, 10_300), 0
    for heads in range(10_300, tosses + 1):
        tail, way = tail + way, way * (tosses - heads) // (heads + 1)
    assert at_least((((0.5, 0.5), tosses),), 10_300) == pytest.approx(Fraction(tail, 2**tosses), rel=1e-9)


def test_all_four_jokers_in_one_hand():
    assert at_least(hands_of((JOKERS, 1)), 4) == pytest.approx(27 * 26 * 25 * 24 / (108 * 107 * 106 * 105))


@pytest.mark.parametrize("level", [0.001, 0.01, 0.05])
def test_fair_totals_fall_at_or_below_a_level_no_more_often_than_that(level):
    parts = (RED, 40), (DEALERS_RED, 12)
    total, hands = convolved(*parts), hands_of(*parts)
    flagged = sum(way for observed, way in enumerate(total) if p_value(hands, observed) <= level)
    assert level / 3 < flagged / sum(total) <= level
