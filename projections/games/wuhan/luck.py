"""The wilds, reds and readiness of each dealt hand, and the wilds drawn later, beside their chances."""

from collections.abc import Sequence
from functools import cache
from math import comb

from events.games.wuhan.tiles import RED, TILES
from events.games.wuhan.types import Drew, WuhanDealt
from events.languages import Sentence
from events.model.types import SEATS, Event
from projections.games.fair_play import Law, Luck, Prize
from projections.games.wuhan.readiness import HANDS, fitting
from projections.games.wuhan.table import WuhanTable
from projections.games.wuhan.tiles import COPIES, HAND_SIZE, WALL_SIZE

# All tiles but the indicator.
POOL = len(TILES) * COPIES - 1

PRIZES = {
    "wilds": Prize(
        Sentence("Wilds", "赖子"),
        Sentence("was dealt {observed:,} wilds in Wuhan Mahjong", "起手拿到武汉麻将的赖子 {observed:,} 张"),
    ),
    "reds": Prize(
        Sentence("Reds", "红中"),
        Sentence("was dealt {observed:,} reds in Wuhan Mahjong", "起手拿到武汉麻将的红中 {observed:,} 张"),
    ),
    "readiness": Prize(
        Sentence("Nearness to ready", "起手成形"),
        Sentence(
            "was dealt {observed:,} tiles that already fitted a winning shape in Wuhan Mahjong",
            "起手拿到武汉麻将中已能用于胡牌牌型的牌 {observed:,} 张",
        ),
    ),
    "wilds_drawn": Prize(
        Sentence("Wilds drawn", "摸到的赖子"),
        Sentence(
            "drew {observed:,} wilds from the wall in Wuhan Mahjong", "摸到武汉麻将的赖子 {observed:,} 张"
        ),
    ),
}


def luck_of(table: WuhanTable, events: Sequence[Event]) -> list[Luck]:
    """A bad deal has none."""
    dealt = events[0]
    assert isinstance(dealt, WuhanDealt)
    table.apply(dealt)
    deal = table.current
    assert deal
    is_bad, earlier = bool(deal.unknown), len(table.findings)
    table.replay(events[1:])
    if is_bad:
        return []
    wild, luck = deal.wild, []
    sizes = tuple(sorted(map(len, dealt.hands)))
    fits = [fitting(hand) for hand in dealt.hands]
    for seat, hand in enumerate(dealt.hands):
        for prize, tile in ("wilds", wild), ("reds", RED):
            law = tiles_law(COPIES - (tile == dealt.indicator), len(hand))
            luck.append(Luck(seat, prize, hand.count(tile), law))
        luck.append(Luck(seat, "readiness", fits[seat], readiness_law((len(hand),))))
    wilds = sum(hand.count(wild) for hand in dealt.hands)
    luck.append(Luck(None, "wilds", wilds, tiles_law(COPIES, len(SEATS) * HAND_SIZE + 1)))
    luck.append(Luck(None, "readiness", sum(fits), readiness_law(sizes)))
    skipped = {found.seq for found in table.findings[earlier:] if found.code == "out_of_place"}
    draws = [event for event in events if type(event) is Drew and event.seq not in skipped]
    return luck + _drawn(draws, wild, COPIES - wilds)


def _drawn(draws: list[Drew], wild: str, in_wall: int) -> list[Luck]:
    """Each draw's chance is the share of wilds in the wall just then, so an early end biases nothing."""
    chances: list[list[float]] = [[] for _ in SEATS]
    wilds = [0] * len(SEATS)
    for left, draw in zip(range(WALL_SIZE, 0, -1), draws, strict=False):
        if not 0 < in_wall < left:
            break
        chances[draw.seat].append(in_wall / left)
        wilds[draw.seat] += draw.tile == wild
        in_wall -= draw.tile == wild
    holders = [
        *zip(SEATS, wilds, chances, strict=True),
        (None, sum(wilds), [c for each in chances for c in each]),
    ]
    return [
        Luck(seat, "wilds_drawn", amount, (1 - sum(each) / len(each), sum(each) / len(each)), len(each))
        for seat, amount, each in holders
        if each
    ]


@cache
def tiles_law(copies: int, size: int) -> Law:
    """The hypergeometric chance that `size` tiles hold 0, 1... of a tile's `copies`."""
    ways = (comb(copies, held) * comb(POOL - copies, size - held) for held in range(copies + 1))
    return tuple(count / comb(POOL, size) for count in ways)


@cache
def readiness_law(sizes: tuple[int, ...]) -> Law:
    """Exact for one hand. Those of a table are taken as independent, which they very nearly are."""
    ways = [1]
    for size in sizes:
        more = [0] * (len(ways) + size)
        for fitted, count in enumerate(ways):
            for extra, hands in enumerate(HANDS[size]):
                more[fitted + extra] += count * hands
        ways = more
    return tuple(count / sum(ways) for count in ways)
