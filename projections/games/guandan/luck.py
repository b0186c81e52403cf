"""The jokers, wilds, high cards and bombs in each dealt hand, beside their exact chances."""

from collections.abc import Sequence
from functools import cache
from math import comb

from events.games.guandan.cards import LEVELS, SUITS
from events.games.guandan.types import GuandanDealt
from events.languages import Sentence
from events.model.types import Event
from projections.games.fair_play import Law, Luck, Prize
from projections.games.guandan.beats import SMALLEST_BOMB, Holding
from projections.games.guandan.combinations import Ranking
from projections.games.guandan.hands import COPIES, HAND_SIZE
from projections.games.guandan.table import GuandanTable

PACK_SIZE = 4 * HAND_SIZE
JOKERS = 2 * COPIES
RANK_SIZE = len(SUITS) * COPIES
# The three ranks below the jokers, less the wilds.
HIGH_RANKS = 3
HIGH_CARDS = HIGH_RANKS * RANK_SIZE - COPIES

# The exact chance of each number of bombs in a hand, and in a deal's four. The tests count them anew.
BOMBS_IN_A_HAND = (
    *(0.15052208695159855, 0.4257640136898972, 0.3303610507805765, 0.08597805183456392),
    *(0.007220061901094185, 0.00015431158147674788, 4.2326079290721205e-07),
)
BOMBS_IN_A_DEAL = (
    *(0.0011392430225739322, 0.00941747489694501, 0.03722575804928088, 0.0926735108759655),
    *(0.16134860746868537, 0.20688848241770158, 0.20088672602542623, 0.14977358538324848),
    *(0.08609233835491686, 0.03800211938051938, 0.012730272313194273, 0.0031719800882005532),
    *(0.0005713610379485675, 7.195208937445187e-05, 6.197528026699952e-06, 3.741251839416663e-07),
    *(1.6392155782572696e-08, 5.369573386964015e-10, 1.3431510580515496e-11, 2.59735034512323e-13),
    *(3.897466891885036e-15, 4.535401002156789e-17, 4.1741409771752787e-19, 3.0425242705619008e-21),
    1.626873744830881e-23,
)

PRIZES = {
    "jokers": Prize(
        Sentence("Jokers", "大小王"),
        Sentence("was dealt {observed:,} jokers in Guandan", "起手拿到掼蛋的大小王 {observed:,} 张"),
    ),
    "wilds": Prize(
        Sentence("Wilds", "逢人配"),
        Sentence("was dealt {observed:,} wilds in Guandan", "起手拿到掼蛋的逢人配 {observed:,} 张"),
    ),
    "high_cards": Prize(
        Sentence("High cards", "大牌"),
        Sentence(
            "was dealt {observed:,} cards of the three highest ordinary ranks in Guandan",
            "起手拿到掼蛋的大牌（王以下最大的三个点数）{observed:,} 张",
        ),
    ),
    "bombs": Prize(
        Sentence("Bombs", "炸弹"),
        Sentence("was dealt {observed:,} bombs in Guandan", "起手拿到掼蛋的炸弹 {observed:,} 个"),
    ),
}


def luck_of(table: GuandanTable, events: Sequence[Event]) -> list[Luck]:
    """Before tribute. A bad deal has none, and the table has none unless every hand is known."""
    assert isinstance(events[0], GuandanDealt)
    table.apply(events[0])
    deal = table.current
    assert deal
    hands = list(deal.held)
    table.replay(events[1:])
    if deal.hands.misdealt or deal.hands.surplus:
        return []
    luck = [
        Luck(seat, *prize)
        for seat, hand in enumerate(hands)
        if hand is not None
        for prize in _prizes(hand, deal.ranking)
    ]
    if None not in hands:
        bombs = sum(found.amount for found in luck if found.prize == "bombs")
        luck.append(Luck(None, "bombs", bombs, BOMBS_IN_A_DEAL))
    return luck


def _prizes(hand: int, ranking: Ranking) -> list[tuple[str, int, Law]]:
    held = Holding(hand, ranking)
    jokers = sum(held.counts[len(LEVELS) :])
    ranks = list(zip(held.strengths, held.counts[: len(LEVELS)], strict=False))
    high = sum([count for strength, count in ranks if strength >= len(LEVELS) - HIGH_RANKS])
    # A wild counts at its face, as a level card.
    faces = [count + held.wilds * (strength == len(LEVELS) - 1) for strength, count in ranks]
    bombs = sum([count >= SMALLEST_BOMB for count in faces]) + (jokers == JOKERS)
    return [
        ("jokers", jokers, cards_law(JOKERS)),
        ("wilds", held.wilds, cards_law(COPIES)),
        ("high_cards", high, cards_law(HIGH_CARDS)),
        ("bombs", bombs, BOMBS_IN_A_HAND),
    ]


@cache
def cards_law(prized: int) -> Law:
    """The chance that a fair hand has none, one, two… of that many cards: the hypergeometric law."""
    ways = (comb(prized, count) * comb(PACK_SIZE - prized, HAND_SIZE - count) for count in range(prized + 1))
    return tuple(way / comb(PACK_SIZE, HAND_SIZE) for way in ways)
