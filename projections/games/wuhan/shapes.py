"""Whether tiles and wilds make sets and a pair: a memoised count by suit, and the splits themselves."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from events.games.wuhan.tiles import RED, TILES
from projections.games.wuhan.tiles import PLACE, RUNS

# A hand is packed into one integer, four bits for the count of each kind, lowest kind first.
WEIGHT = {tile: 1 << 4 * place for tile, place in PLACE.items()}
SUIT_BITS = 36
SUIT_MASK = (1 << SUIT_BITS) - 1
MEMO_SIZE = 1 << 15

SHAPES = (*RUNS, *((tile,) * size for tile in TILES if tile != RED for size in (3, 2)))
SHAPES_WITH = {tile: tuple(shape for shape in SHAPES if tile in shape) for tile in TILES}


class Group(NamedTuple):
    """A set or a pair, as it reads, and which of its tiles are really wilds."""

    tiles: tuple[str, ...]
    stood_for: tuple[str, ...]


def wilds_needed(tiles: Sequence[str]) -> tuple[int, int]:
    """The fewest wilds that make at most 14 `tiles` into sets and any pair, and sets and a 2-5-8 pair."""
    packed = 0
    for tile in tiles:
        packed += WEIGHT[tile]
    characters = _suit(packed & SUIT_MASK)
    dots = _suit(packed >> SUIT_BITS & SUIT_MASK)
    bamboo = _suit(packed >> 2 * SUIT_BITS & SUIT_MASK)
    honours = _honours(packed >> 3 * SUIT_BITS)
    sets = characters[0] + dots[0] + bamboo[0] + honours[0]
    return (
        sets + min(characters[1], dots[1], bamboo[1], honours[1]),
        sets + min(characters[2], dots[2], bamboo[2]),
    )


def wilds_for_pungs(tiles: Sequence[str]) -> int:
    """The fewest wilds that make `tiles` into pungs and a pair."""
    missing = sum([-tiles.count(kind) % 3 for kind in set(tiles)])
    return missing - 1 if missing else 2


def splits(tiles: Sequence[str], wilds: int, *, pair: bool = True) -> Iterator[tuple[Group, ...]]:
    """Every way to read sorted `tiles` and all the `wilds` as sets and one pair (W12, W13)."""
    if not tiles and not wilds:
        if not pair:
            yield ()
        return
    for shape in SHAPES_WITH[tiles[0]] if tiles else SHAPES:
        if len(shape) == 2 and not pair:
            continue
        rest, lacking = list(tiles), []
        for tile in shape:
            if tile in rest:
                rest.remove(tile)
            else:
                lacking.append(tile)
        if len(lacking) <= wilds:
            for others in splits(rest, wilds - len(lacking), pair=pair and len(shape) == 3):
                yield (Group(shape, tuple(lacking)), *others)


@lru_cache(maxsize=MEMO_SIZE)
def _suit(packed: int) -> tuple[int, int, int]:
    """The wilds that one suit needs for sets alone, and how many more with any pair, or a 2-5-8 pair."""
    sets = _sets(packed)
    any_pair = eyes = sets + 2
    for rank in range(9):
        if copies := packed >> 4 * rank & 15:
            taken = 1 if copies == 1 else 2
            cost = 2 - taken + _sets(packed - (taken << 4 * rank))
            if cost < any_pair:
                any_pair = cost
            if cost < eyes and rank % 3 == 1:
                eyes = cost
    return sets, any_pair - sets, eyes - sets


@lru_cache(maxsize=MEMO_SIZE)
def _sets(packed: int) -> int:
    """The fewest wilds that make one suit's tiles into sets."""
    if not packed:
        return 0
    while not packed & 15:
        packed >>= 4
    # The lowest tile is in a pung or a run, and a tile that is there never does worse than a wild.
    alike = min(packed & 15, 3)
    second, third = bool(packed & 0xF0), bool(packed & 0xF00)
    as_run = 2 - second - third + _sets(packed - 1 - 0x10 * second - 0x100 * third)
    return min(as_run, 3 - alike + _sets(packed - alike))


@lru_cache(maxsize=MEMO_SIZE)
def _honours(packed: int) -> tuple[int, int]:
    """The wilds that honours need for pungs alone, and how many more with a pair."""
    missing = sum(-(packed >> shift & 15) % 3 for shift in range(0, packed.bit_length(), 4))
    return missing, -1 if missing else 2
