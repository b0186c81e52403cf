"""The bots' own test of a winning hand: they lay it out in every way, and note each way's patterns."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from events.games.wuhan.tiles import RED, TILES
from projections.games.wuhan.bots.tiles import EYES, HONOURS, RUNS, SUITED

Tiles = tuple[str, ...]
GROUPS = (*RUNS, *((tile,) * size for size in (3, 2) for tile in TILES if tile != RED))
GROUPS_WITH = {tile: [group for group in GROUPS if tile in group] for tile in TILES}
SHAPELESS = {"all_258": EYES, "all_honours": HONOURS}


class Way(NamedTuple):
    """One way to read a winning hand."""

    patterns: frozenset[str]
    hard: bool


def within_reach(hand: Sequence[str], melded: Sequence[Tiles], wild: str, more: int = 0) -> bool:
    """Whether `more` tiles could complete the hand. It asks nothing of the pair or the wilds."""
    tiles = sorted([tile for tile in hand if tile != wild])
    kinds = set(tiles).union(*melded)
    if kinds <= EYES or kinds <= HONOURS:
        return True
    suits: dict[str, Tiles] = {}
    for tile in tiles:
        suits[tile[-1]] = (*suits.get(tile[-1], ()), tile)
    missing, for_pair = 0, 2
    for suit in suits.values():
        for_sets = _missing(suit, False)
        missing, for_pair = missing + for_sets, min(for_pair, _missing(suit, True) - for_sets)
    return missing + for_pair <= len(hand) - len(tiles) + more


def ways(hand: Sequence[str], melded: Sequence[Tiles], wild: str) -> set[Way]:
    """Every way in which a hand with no red wins, by the patterns in its tiles."""
    if not within_reach(hand, melded, wild):
        return set()
    plain = [tile for tile in hand if tile != wild]
    found = {Way(patterns, True) for patterns in _patterns(hand, 0, melded)}
    if wilds := len(hand) - len(plain):
        found |= {Way(patterns, False) for patterns in _patterns(plain, wilds, melded)}
    return found


def _patterns(tiles: Sequence[str], wilds: int, melded: Sequence[Tiles]) -> Iterator[frozenset[str]]:
    if shapeless := _families(set(tiles).union(*melded)):
        yield frozenset(shapeless)
    for groups in _layouts(tuple(sorted(tiles)), wilds, True):
        everything = (*groups, *melded)
        kinds = {tile for group in everything for tile in group}
        patterns = _families(kinds)
        if all(len(set(group)) == 1 for group in everything):
            patterns.append("all_pungs")
        if any(kinds.issubset(suit) for suit in SUITED):
            patterns.append("one_suit")
        if patterns or any(len(group) == 2 and group[0] in EYES for group in groups):
            yield frozenset(patterns)


def _families(kinds: set[str]) -> list[str]:
    return [pattern for pattern, family in SHAPELESS.items() if kinds <= family]


def _layouts(tiles: Tiles, wilds: int, pair: bool) -> Iterator[tuple[Tiles, ...]]:
    if not (tiles or wilds or pair):
        yield ()
    for group in GROUPS_WITH[tiles[0]] if tiles else GROUPS if wilds else ():
        rest, lacking = _without(tiles, group)
        if lacking <= wilds and (pair or len(group) == 3):
            for others in _layouts(rest, wilds - lacking, pair and len(group) == 3):
                yield group, *others


@lru_cache(maxsize=1 << 16)
def _missing(tiles: Tiles, pair: bool) -> int:
    """How many more tiles would make one suit's into sets, and with `pair` one pair as well."""
    if not tiles:
        return 2 * pair
    costs = []
    for group in GROUPS_WITH[tiles[0]]:
        if pair or len(group) == 3:
            rest, lacking = _without(tiles, group)
            costs.append(lacking + _missing(rest, pair and len(group) == 3))
    return min(costs)


def _without(tiles: Tiles, group: Tiles) -> tuple[Tiles, int]:
    """What is left of `tiles` once `group` is taken out, and how many of the group they lacked."""
    rest = list(tiles)
    for tile in group:
        if tile in rest:
            rest.remove(tile)
    return tuple(rest), len(group) - len(tiles) + len(rest)
