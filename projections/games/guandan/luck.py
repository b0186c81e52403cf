"""The jokers and wilds in each dealt hand, beside their exact chances."""

from fractions import Fraction
from functools import cache
from math import comb

from events.games.guandan.cards import BIG_JOKER, SMALL_JOKER
from events.games.guandan.types import GuandanDealt
from projections.games.game import Luck
from projections.games.guandan.hands import COPIES, HAND_SIZE
from projections.games.guandan.table import GuandanTable

PACK_SIZE = 4 * HAND_SIZE


@cache
def chances(prized: int) -> tuple[Fraction, ...]:
    """The chance that a fair hand has none, one, two… of that many cards: the hypergeometric law."""
    ways = (comb(prized, count) * comb(PACK_SIZE - prized, HAND_SIZE - count) for count in range(prized + 1))
    return tuple(Fraction(way, comb(PACK_SIZE, HAND_SIZE)) for way in ways)


def luck_in(table: GuandanTable, dealt: GuandanDealt) -> list[Luck]:
    deal = table.current
    if deal is None or deal.hands.misdealt or deal.hands.surplus:
        return []
    prizes = {"jokers": (SMALL_JOKER, BIG_JOKER), "wilds": (deal.ranking.wild,)}
    return [
        Luck(seat, prize, sum(map(hand.count, cards)), chances(COPIES * len(cards)))
        for seat, hand in enumerate(dealt.hands)
        if hand is not None
        for prize, cards in prizes.items()
    ]
