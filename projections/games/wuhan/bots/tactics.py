"""How a bot picks its goal, its discards and its claims."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from events.games.wuhan.tiles import TILES
from projections.games.wuhan.bots.tiles import EYES, HONOURS, PLACE, RUNS, SUITED

EVERY_TILE = frozenset(TILES)
# For each tile, the pairs of tiles that make a run with it.
PARTNERS = {tile: [tuple(t for t in run if t != tile) for run in RUNS if tile in run] for tile in TILES}
# Tiles in a row with gaps between the suits and between the honours, so that neighbours are in one suit.
SPOT = {tile: 2 + place + 2 * min(place // 9, 3) + 2 * max(place - 27, 0) for tile, place in PLACE.items()}
ROW = max(SPOT.values()) + 3
# What a tile is worth with no neighbour: middle tiles make more runs, and 2, 5 and 8 make the pair.
ALONE = {tile: len(PARTNERS[tile]) + 2 * (tile in EYES) for tile in TILES}
CONNECTED = 10


class Goal(NamedTuple):
    """The tiles that a bot collects, whether it makes runs of them, and whether they need a shape."""

    tiles: Collection[str]
    runs: bool = True
    shaped: bool = True


PLAIN = Goal(EVERY_TILE)
ALL_PUNGS = Goal(EVERY_TILE, runs=False)
ALL_258 = Goal(EYES, runs=False, shaped=False)
ALL_HONOURS = Goal(HONOURS, runs=False, shaped=False)
ONE_SUIT = tuple(Goal(frozenset(suit)) for suit in SUITED)


def choose_goal(hand: list[str], random: Random) -> Goal:
    for goal, enough in ((ALL_HONOURS, 8), (ALL_258, 7), *((suit, 8) for suit in ONE_SUIT)):
        if sum([tile in goal.tiles for tile in hand]) >= enough:
            return goal
    return ALL_PUNGS if len(hand) - len(set(hand)) >= 4 and random.random() < 0.7 else PLAIN


def choose_discard(hand: list[str], wild: str, goal: Goal) -> tuple[str, bool]:
    """The least useful tile, and whether the rest is close enough to a win to be worth checking."""
    row = [0] * ROW
    for tile in hand:
        row[SPOT[tile]] += 1
    wilds, row[SPOT[wild]] = row[SPOT[wild]], 0
    wanted, runs, _ = goal
    worst, least, loose = hand[-1], 1000, 0
    for tile in hand:
        spot = SPOT[tile]
        count = row[spot]
        if not count:
            continue
        if tile not in wanted:
            worth = -1
        elif not runs:
            worth = 2 * CONNECTED * (count - 1) + (0 if goal.shaped else CONNECTED)
        else:
            below, above = row[spot - 1], row[spot + 1]
            worth = ALONE[tile]
            if count > 2 or (below and (above or row[spot - 2])) or (above and row[spot + 2]):
                # In a set; a spare copy of a tile in a run is worth less.
                worth += 25 if count == 2 else 40
            elif count == 2:
                worth += 30 if tile in EYES else 20
            elif below or above:
                worth += 18
            elif row[spot - 2] or row[spot + 2]:
                worth += CONNECTED
        loose += worth < CONNECTED
        if worth < least:
            worst, least = tile, worth
    return worst, loose <= 2 + wilds


def choose_chow(
    hand: list[str], tile: str, barred: Collection[str], *, opened: bool
) -> tuple[str, ...] | None:
    """Two tiles that make a run with `tile`. Once opened, a bot doesn't break up a run for it."""
    for low, high in PARTNERS[tile]:
        if low in hand and high in hand and low not in barred and high not in barred:
            if not opened:
                return low, high
            pair = {low, high}
            in_runs = (
                set(run) & pair and all(t in hand for t in run) for run in RUNS if run[0][1] == tile[1]
            )
            if not any(in_runs):
                return low, high
    return None
