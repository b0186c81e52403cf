"""How near a hand is to ready, and the exact law of that in a fair deal."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add

from events.games.wuhan.tiles import RED, TILES

# A hand is packed into one integer, four bits for the count of each kind.
WEIGHT = {tile: 1 << 4 * place for place, tile in enumerate(TILES)} | {RED: 0}
SUIT_BITS = 36
SUIT_MASK = (1 << SUIT_BITS) - 1
SETS = 4
MEMO_SIZE = 1 << 16

# The most tiles that fit into none to four sets, and then the same beside a 2-5-8 pair.
Fit = tuple[int, ...]

# By the size of a hand, how many hands have each `fitting`, from 0 up. The tests count them anew.
HANDS = {
    13: (
        *(0, 0, 0, 0, 3371795742720, 192672946323456, 3803603826468864, 31797824424666948),
        *(117250257900191664, 199509614223251228, 111339489689463540, 18972203375616436),
        *(897093773224752, 8424210538392),
    ),
    14: (
        *(0, 0, 0, 0, 4603949088768, 359538257559552, 9655585790189568, 112282868246670336),
        *(599919175888676406, 1644927126547831356, 1448808323990187108, 399715033739100918),
        *(33879021056933196, 751070602871856, 2681099106936),
    ),
}


def fitting(hand: Sequence[str]) -> int:
    """The most tiles, all at face value, that are already part of one winning shape (W12). Ready is 13."""
    packed = sum(map(WEIGHT.__getitem__, hand))
    first, second, third = (_suit(packed >> suit * SUIT_BITS & SUIT_MASK) for suit in range(3))
    return _best(_joined(first, second), _joined(third, _honours(packed >> 3 * SUIT_BITS)))


def _best(first: Fit, second: Fit) -> int:
    """Four sets and the pair, shared out between two parts of a hand."""
    return max(map(int.__add__, first, reversed(second)))


@lru_cache(maxsize=MEMO_SIZE)
def _joined(first: Fit, second: Fit) -> Fit:
    def shared(one: Fit, other: Fit) -> list[int]:
        return [max(map(add, one[: sets + 1], other[sets::-1])) for sets in range(SETS + 1)]

    (plain, paired), (other_plain, other_paired) = ((f[: SETS + 1], f[SETS + 1 :]) for f in (first, second))
    return *shared(plain, other_plain), *map(max, shared(plain, other_paired), shared(paired, other_plain))


@lru_cache(maxsize=MEMO_SIZE)
def _suit(packed: int) -> Fit:
    plain = paired = _sets(packed)
    for rank in (1, 4, 7):
        if taken := min(packed >> 4 * rank & 15, 2):
            rest = _sets(packed - (taken << 4 * rank))
            paired = tuple(map(max, paired, [taken + tiles for tiles in rest]))
    return plain + paired


@lru_cache(maxsize=MEMO_SIZE)
def _sets(packed: int) -> Fit:
    if not packed:
        return (0,) * (SETS + 1)
    if not packed & 15:
        return _sets(packed >> 4)
    # The lowest tile is left out, or is in a pung or a run with whichever of its tiles are there.
    alike = min(packed & 15, 3)
    second, third = bool(packed & 0xF0), bool(packed & 0xF00)
    without, pung = _sets(packed - 1), _sets(packed - alike)
    run, in_run = _sets(packed - 1 - 0x10 * second - 0x100 * third), 1 + second + third
    return 0, *[max(without[sets + 1], alike + pung[sets], in_run + run[sets]) for sets in range(SETS)]


@lru_cache(maxsize=MEMO_SIZE)
def _honours(packed: int) -> Fit:
    alike = sorted((min(packed >> shift & 15, 3) for shift in range(0, SUIT_BITS, 4)), reverse=True)
    return tuple(sum(alike[:sets]) for sets in range(SETS + 1)) * 2
