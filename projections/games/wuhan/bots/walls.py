"""Shuffles: fair ones, the few rigged ones that bring about what chance seldom does, and planted biases."""

from collections import Counter
from random import Random
from typing import NamedTuple

from events.games.wuhan.tiles import TILES
from events.model.types import SEATS
from projections.games.habits import Habits
from projections.games.wuhan.bots.tiles import (
    COPIES,
    EYES,
    HAND_SIZE,
    HONOURS,
    RUNS,
    SUITED,
    in_order,
    special_tiles,
)

RIGGED_SHARE = 0.03
FAVOURED_TILES = 11
# Set by set, much as the hands of the last deal left it.
GATHERED = list(TILES * COPIES)


class Robbery(NamedTuple):
    """An opening that ends in a robbed kong: `robber` pungs `bait`, and `victim` pungs and adds `tile`."""

    robber: int
    victim: int
    bait: str
    tile: str


class Shuffle(NamedTuple):
    hands: list[list[str]]
    indicator: str
    wall: list[str]
    rigged: bool
    robbery: Robbery | None


def shuffle(random: Random, dealer: int, kong_tiles: str, habits: Habits | None = None) -> Shuffle:
    if habits:
        return habits.best(lambda: _dealt(habits.shuffled(random, GATHERED), dealer), _worth)
    tiles = list(TILES * COPIES)
    random.shuffle(tiles)
    indicator = tiles.pop()
    hands: list[list[str]] = [[], [], [], []]
    rigged, robbery = random.random() < RIGGED_SHARE, None
    if rigged:
        wild, reds = special_tiles(indicator, kong_tiles)
        barred = {indicator, wild, *reds}
        favoured, other = random.sample([seat for seat in SEATS if seat != dealer], 2)
        if random.random() < 1 / 3:
            robbery = _rig_robbery(random, hands, barred, dealer, favoured, other)
        else:
            family = random.choice((HONOURS, HONOURS, EYES, random.choice(SUITED)))
            hands[favoured] = [tile for tile in tiles if tile in family and tile not in barred][
                :FAVOURED_TILES
            ]
        for hand in hands:
            for tile in hand:
                tiles.remove(tile)
        random.shuffle(tiles)
    for seat, hand in enumerate(hands):
        hand += [tiles.pop() for _ in range(HAND_SIZE + (seat == dealer) - len(hand))]
    return Shuffle([in_order(hand) for hand in hands], indicator, tiles, rigged, robbery)


def _dealt(tiles: list[str], dealer: int) -> Shuffle:
    indicator = tiles.pop()
    hands = [in_order([tiles.pop() for _ in range(HAND_SIZE + (seat == dealer))]) for seat in SEATS]
    return Shuffle(hands, indicator, tiles, False, None)


def _worth(shuffled: Shuffle, seat: int) -> int:
    """As a player would rate a hand at a glance: its wilds, its tiles in sets, and those in pairs."""
    wild, _ = special_tiles(shuffled.indicator, "red")
    held = Counter(shuffled.hands[seat])
    in_runs = {tile for run in RUNS if all(map(held.get, run)) for tile in run}
    return 4 * held[wild] + len(in_runs) + sum(2 * count - 3 for count in held.values() if count > 1)


def _rig_robbery(
    random: Random, hands: list[list[str]], barred: set[str], dealer: int, robber: int, victim: int
) -> Robbery:
    # An indicator's special tiles leave at least two suits untouched.
    first, second = random.sample([suit for suit in SUITED if barred.isdisjoint(suit)], 2)
    low = random.randrange(3)
    bait, tile = first[8], first[low + 1]
    hands[dealer] = [bait]
    hands[victim] = [tile] * 3
    hands[robber] = [bait, bait, *first[low : low + 3], *second[:3], *second[4:7], second[7], second[7]]
    return Robbery(robber, victim, bait, tile)
