"""The wilds and reds in each dealt hand, beside their exact chances."""

from fractions import Fraction
from functools import cache
from math import comb

from events.games.wuhan.tiles import RED, TILES
from events.games.wuhan.types import WuhanDealt
from projections.games.game import Luck
from projections.games.wuhan.tiles import COPIES

# All tiles but the indicator.
POOL = len(TILES) * COPIES - 1


def dealt_luck(dealt: WuhanDealt, wild: str) -> list[Luck]:
    return [
        Luck(seat, prize, hand.count(tile), chances(COPIES - (tile == dealt.indicator), len(hand)))
        for seat, hand in enumerate(dealt.hands)
        for prize, tile in (("wilds", wild), ("reds", RED))
    ]


@cache
def chances(copies: int, size: int) -> tuple[Fraction, ...]:
    """The hypergeometric chance that a hand of `size` holds 0, 1... of a tile's `copies`."""
    ways = (comb(copies, held) * comb(POOL - copies, size - held) for held in range(copies + 1))
    return tuple(Fraction(count, comb(POOL, size)) for count in ways)
