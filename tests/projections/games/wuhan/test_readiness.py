"""How near a hand is to ready, against a peer's count, and the table of its law against a fresh count."""

from collections import Counter
from itertools import product
from math import comb, prod
from random import Random

import pytest
from mahjong.shanten import Shanten

from events.games.wuhan.tiles import TILES
from projections.games.wuhan.readiness import HANDS, _best, _honours, _joined, _suit, fitting
from projections.games.wuhan.tiles import COPIES, HAND_SIZE, HONOURS


@pytest.mark.parametrize(
    ("hand", "fits"),
    [
        ("1m 2m 3m 4p 5p 6p E E E 7s 8s 5s 5s", 13),
        ("1m 2m 3m 4p 5p 6p E E E 7s 8s 9s 5s 5s", 14),
        # The pair must be of 2s, 5s or 8s, and red is of no use.
        ("1m 2m 3m 4p 5p 6p E E E 7s 8s 9s N N", 12),
        ("1m 2m 3m 4p 5p 6p C C C 7s 8s 9s 5s 5s", 11),
    ],
)
def test_the_tiles_that_fit_a_winning_shape(hand, fits):
    assert fitting(hand.split()) == fits


def test_it_agrees_with_a_shanten_count_but_for_the_rule_of_the_pair():
    random, short = Random(1), Counter()
    for _ in range(300):
        hand = random.sample([tile for tile in TILES if tile != "C"] * COPIES, HAND_SIZE)
        away = Shanten().calculate_shanten_for_regular_hand([hand.count(tile) for tile in TILES])
        short[HAND_SIZE - away - fitting(hand)] += 1
    assert set(short) <= {0, 1, 2} and short[0] > 100


@pytest.mark.slow
def test_the_table_of_hands_is_a_count_of_them_all():
    assert count_hands() == HANDS
    assert [sum(hands) for hands in HANDS.values()] == [comb(136, 13), comb(136, 14)]


def count_hands():
    """Every hand of 13 and of 14 tiles, counted suit by suit."""
    suit = _classes(9, _suit)
    honours = _classes(len(HONOURS), _honours)
    reds = Counter({(size, _honours(0)): comb(COPIES, size) for size in range(COPIES + 1)})
    first, second = _crossed(suit, suit), _crossed(suit, _crossed(honours, reds))
    counts = {size: [0] * (size + 1) for size in (HAND_SIZE, HAND_SIZE + 1)}
    for ((size, fit), ways), ((more, other), other_ways) in product(first.items(), second.items()):
        if size + more in counts:
            counts[size + more][_best(fit, other)] += ways * other_ways
    return {size: tuple(hands) for size, hands in counts.items()}


def _classes(kinds, fit_of):
    found = Counter()
    ways = [comb(COPIES, count) for count in range(COPIES + 1)]
    for counts in product(range(COPIES + 1), repeat=kinds):
        if (size := sum(counts)) <= HAND_SIZE + 1:
            packed = sum([count << 4 * place for place, count in enumerate(counts)])
            found[size, fit_of(packed)] += prod(map(ways.__getitem__, counts))
    return found


def _crossed(first, second):
    found = Counter()
    for ((size, fit), ways), ((more, other), other_ways) in product(first.items(), second.items()):
        if size + more <= HAND_SIZE + 1:
            found[size + more, _joined(fit, other)] += ways * other_ways
    return found
