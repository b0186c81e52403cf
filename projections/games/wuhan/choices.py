"""The choices in Wuhan Mahjong that could be favours: discarding a tile that another seat can use."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from events.games.wuhan.options import Options
from events.games.wuhan.tiles import TILES
from events.games.wuhan.types import Discarded
from events.languages import Sentence
from events.model.types import SEATS, Event
from projections.games.fair_play import Choice, Favour
from projections.games.wuhan.deal import NEXT_SEAT, UNDRAWN, Deal
from projections.games.wuhan.showdown import wins_on_discard
from projections.games.wuhan.table import WuhanTable
from projections.games.wuhan.tiles import RUNS
from projections.games.wuhan.wins import Meld, one_tile_short, readings

ANY_SEAT = (1, 2, 3)
FED_WIN, FED_CLAIM = range(2)
FAVOURS = (
    Favour(
        "feeding",
        "fed_win",
        ANY_SEAT,
        Sentence(
            "{giver} held a tile that {taker} could win on at {chances:,} discards, "
            "and threw it {favours:,} times",
            "{giver} 有 {chances:,} 次出牌时手里有 {taker} 能胡的牌，其中 {favours:,} 次打了出去",
        ),
    ),
    Favour(
        "feeding",
        "fed_claim",
        ANY_SEAT,
        Sentence(
            "{giver} held a tile that {taker} could claim at {chances:,} discards, "
            "and threw it {favours:,} times",
            "{giver} 有 {chances:,} 次出牌时手里有 {taker} 能吃、碰或杠的牌，其中 {favours:,} 次打了出去",
        ),
    ),
)

# For each tile, the pairs of tiles that make a run with it.
NEIGHBOURS = {tile: [tuple(t for t in run if t != tile) for run in RUNS if tile in run] for tile in TILES}
SHORT_HAND = 5


def choices_in(table: WuhanTable, events: Sequence[Event]) -> Iterator[Choice]:
    # For each favour, giver and taker, the tiles that the giver has kept back so far.
    kept: dict[tuple[int, int, int], set[str]] = {}
    for event in events:
        deal = table.current
        if deal is not None and type(event) is Discarded and event.seat not in deal.unknown:
            yield from _discard(deal, table.options, event, kept)
        table.apply(event)


def _discard(
    deal: Deal, options: Options, event: Discarded, kept: dict[tuple[int, int, int], set[str]]
) -> Iterator[Choice]:
    giver, special = event.seat, {deal.wild, *deal.reds}
    # Nobody can use a red or a wild (W6), and throwing one is a kong (W8).
    held = set(deal.hands[giver]) - special
    if event.tile not in held:
        return
    drawn = None if deal.phase == UNDRAWN else deal.tile
    for taker in SEATS:
        if taker == giver or taker in deal.unknown:
            continue
        follows = taker == NEXT_SEAT[giver]
        favour, useful = FED_WIN, _winning(deal, options, taker, giver, held)
        if not useful:
            favour, useful = FED_CLAIM, _claimable(deal.hands[taker], held, special, chows=follows)
        if not useful or useful == held:
            continue
        # A tile that was kept once is likely to be kept again, and one just drawn to be thrown.
        before = kept.get((favour, giver, taker), set())
        band = min(len(useful - before), 3) * 3 + min(len(useful & before), 2)
        situation = 8 * band + 4 * (drawn in useful) + 2 * follows + (len(held) <= SHORT_HAND)
        kept[favour, giver, taker] = useful - {event.tile}
        yield Choice(event.seq, favour, giver, taker, event.tile in useful, situation)


def _winning(deal: Deal, options: Options, seat: int, giver: int, tiles: set[str]) -> set[str]:
    """Those of `tiles` that the seat could win on, were `giver` to discard one now."""
    if not deal.melds[seat]:
        return set()
    completing = _completing(tuple(sorted(deal.hands[seat])), tuple(deal.melds[seat]), deal.wild, options)
    return {tile for tile in tiles & completing if wins_on_discard(deal, seat, giver, tile, options)}


@lru_cache(maxsize=16)
def _completing(hand: tuple[str, ...], melds: tuple[Meld, ...], wild: str, options: Options) -> set[str]:
    """The tiles that give a hand a reading. It is asked at every discard, and a ready hand seldom changes."""
    if not one_tile_short(hand, melds, wild):
        return set()
    # W14 has one limit on wilds for a small win, and another for one that four openings make big.
    occasion = ("all_claimed",) if sum(meld.giver is not None for meld in melds) == 4 else ()
    return {tile for tile in TILES if readings((*hand, tile), melds, wild, occasion, options)}


def _claimable(hand: list[str], tiles: set[str], special: set[str], *, chows: bool) -> set[str]:
    """Those of `tiles` that would make a pung, a kong or a chow with this hand (W5, W6)."""
    found = {tile for tile in tiles.intersection(hand) if hand.count(tile) > 1}
    if chows:
        plain = set(hand) - special
        found.update([t for t in tiles for low, high in NEIGHBOURS[t] if low in plain and high in plain])
    return found
