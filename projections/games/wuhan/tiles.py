"""The families of tiles, and which tiles an indicator makes special."""

from collections.abc import Iterable
from functools import cache
from itertools import permutations

from events.games.wuhan.tiles import GREEN, RED, SUITS, TILES, WHITE, WINDS

# W1
COPIES = 4
HAND_SIZE = 13
WALL_SIZE = 82

SUITED = tuple(tuple(tile for tile in TILES if tile[1:] == suit) for suit in SUITS)
CHARACTERS, DOTS, BAMBOO = map(frozenset, SUITED)
HONOURS = frozenset((*WINDS, GREEN, WHITE))
# 将: what the usual pair is made of (W12).
EYES = frozenset(tile for tile in TILES if tile[0] in "258")
RUNS = tuple(suit[low : low + 3] for suit in SUITED for low in range(7))
# Every chow and pung, by its kind, the claimed tile and the two from the hand.
MELDS_OF_THREE: dict[tuple[str, str, tuple[str, ...]], tuple[str, ...]] = {
    (kind, order[0], order[1:]): tiles
    for kind, melds in (("chow", RUNS), ("pung", [(tile,) * 3 for tile in TILES]))
    for tiles in melds
    for order in permutations(tiles)
}
PLACE = {tile: place for place, tile in enumerate(TILES)}


def in_order(tiles: Iterable[str]) -> list[str]:
    return sorted(tiles, key=PLACE.__getitem__)


@cache
def special_tiles(indicator: str, kong_tiles: str) -> tuple[str, tuple[str, ...]]:
    """The wild (W2), and red with the tiles that act like it (W26)."""
    honours = (*WINDS, WHITE) if kong_tiles == "red_green" else (*WINDS, GREEN, WHITE)
    cycle = next((suit for suit in SUITED if indicator in suit), honours)
    # An indicator outside the cycle counts as north.
    place = (cycle.index(indicator if indicator in cycle else WINDS[-1]) + 1) % len(cycle)
    more = {"red": (), "red_green": (GREEN,), "skins": (cycle[place - 2], cycle[place - 1])}
    return cycle[place], (RED, *more[kong_tiles])
