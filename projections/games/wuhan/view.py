"""A deal and its events as JSON values: all of them, or what some seats could see."""

from collections.abc import Collection
from typing import Any

from events.games.wuhan.options import Options
from events.model.types import SEATS
from projections.games.wuhan.deal import (
    DISCARDED,
    DREW,
    LAST_DRAWS,
    LAST_ROUND,
    RED_DISCARDED,
    REPLACED,
    Deal,
)
from projections.games.wuhan.tiles import in_order
from projections.games.wuhan.wins import Meld, waits

JUST_DREW = (DREW, REPLACED, LAST_ROUND)
# The largest integer that a browser reads exactly.
LARGEST_SHOWN = 2**53


def deal_view(
    deal: Deal | None, live: bool, options: Options, seats: Collection[int] | None
) -> dict[str, Any]:
    """The table in a `live` deal, as a deal left it, or empty before the first."""
    if deal is None:
        return _empty_view(seats)
    shown = SEATS if seats is None else seats
    readable = [seat in shown and seat not in deal.unknown for seat in SEATS]
    # The tile in play is public unless it was drawn.
    tile = deal.tile if deal.phase not in JUST_DREW or deal.mover in shown else None
    drawn = {"seat": deal.mover, "tile": tile, "replacement": deal.phase == REPLACED}
    won = {"seat": deal.winner, "tile": tile, "from": None if deal.winner == deal.mover else deal.mover}
    return {
        "turn": deal.turn if live and deal.last_draws < LAST_DRAWS else None,
        "hands": [in_order(deal.hands[seat]) if readable[seat] else None for seat in SEATS],
        "hand_sizes": [len(hand) for hand in deal.hands],
        "dealer": deal.dealer,
        "indicator": deal.indicator,
        "wild": deal.wild,
        "kong_tiles": list(deal.reds),
        "melds": [[_meld_view(meld, seat in shown) for meld in deal.melds[seat]] for seat in SEATS],
        "discards": [list(tiles) for tiles in deal.discards],
        "set_aside": [list(tiles) for tiles in deal.aside],
        "tiles_left": max(deal.left, 0),
        "wall": list(deal.wall) if seats is None and deal.wall is not None else None,
        "multipliers": [min(each.value, LARGEST_SHOWN) for each in deal.multipliers(options)],
        "waits": [list(seat_waits(deal, seat, options)) if readable[seat] else None for seat in SEATS],
        "drawn": drawn if deal.phase in JUST_DREW else None,
        "last_discard": {"seat": deal.mover, "tile": tile}
        if deal.phase in (DISCARDED, RED_DISCARDED)
        else None,
        "last_round": deal.phase == LAST_ROUND,
        "won": None if deal.winner is None else won,
    }


def seat_waits(deal: Deal, seat: int, options: Options) -> tuple[str, ...]:
    """What a known hand waits on, leaving out a tile that it has just drawn."""
    hand = deal.hands[seat]
    drew_last = deal.phase == LAST_ROUND and (deal.mover - seat) % 4 < deal.last_draws
    if drew_last or (deal.phase in JUST_DREW and seat == deal.mover):
        hand = hand[:-1]
    return waits(hand, deal.melds[seat], deal.wild, deal.reds, options)


def redact(event: dict[str, Any], seats: Collection[int]) -> dict[str, Any]:
    """An event less its `meta`, the wall, and other seats' hands, draws and concealed kongs."""
    shown = {field: value for field, value in event.items() if field not in ("meta", "wall")}
    if event["type"] == "dealt":
        shown["hands"] = [hand if seat in seats else None for seat, hand in enumerate(event["hands"])]
    elif (event["type"] == "drew" or event.get("kind") == "concealed") and event["seat"] not in seats:
        shown["tile"] = None
    return shown


def _meld_view(meld: Meld, own: bool) -> dict[str, Any]:
    tiles = list(meld.tiles) if own or meld.kind != "concealed" else None
    return {"kind": meld.kind, "tiles": tiles, "from": meld.giver, "claimed": meld.claimed}


def _empty_view(seats: Collection[int] | None) -> dict[str, Any]:
    shown = SEATS if seats is None else seats
    return {
        **dict.fromkeys(("turn", "dealer", "indicator", "wild", "wall", "drawn", "last_discard", "won")),
        **{field: [[] if seat in shown else None for seat in SEATS] for field in ("hands", "waits")},
        **{field: [[] for _ in SEATS] for field in ("melds", "discards", "set_aside")},
        "hand_sizes": [0, 0, 0, 0],
        "kong_tiles": [],
        "tiles_left": 0,
        "multipliers": [1, 1, 1, 1],
        "last_round": False,
    }
