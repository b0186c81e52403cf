"""Wuhan's fast path: a second copy of the table's rules, for everyday moves that are plainly legal."""

from collections.abc import Iterator

from events.games.wuhan.types import Claimed, Discarded, Drew, KongDeclared
from events.model.types import Event
from projections.games.fast_path import ANY_VALUE, runs_under
from projections.games.wuhan.deal import DISCARDED, DREW, KONG, NEXT_SEAT, REPLACED, SHORT_WALL, UNDRAWN, Deal
from projections.games.wuhan.scoring import OPENINGS, REDS, WILDS
from projections.games.wuhan.tiles import COPIES, MELDS_OF_THREE
from projections.games.wuhan.wins import Meld

fast_path_knows = runs_under(
    {
        "kong_tiles": ("red", "red_green", "skins"),
        "dead_tiles": ANY_VALUE,
        # These bear only on `won` and `dealt`, which always go to the table.
        **dict.fromkeys(("small_win_wilds", "big_win_wilds", "min_win", "next_dealer"), ANY_VALUE),
    }
)


def take_plain_moves(deal: Deal, events: Iterator[Event]) -> Event | None:
    """Apply such events as the table's handlers would, and give back the first that needs a handler.

    It finds no fault itself. The deal's counters stay in locals until it stops.
    """
    if deal.unknown:
        return next(events, None)
    phase, turn, mover, last, left = deal.phase, deal.turn, deal.mover, deal.tile, deal.left
    hands, discards, wall, seen = deal.hands, deal.discards, deal.wall, deal.seen
    special, last_round_at = {deal.wild, *deal.reds}, deal.last_round_at
    event: Event | None
    for event in events:
        if type(event) is Discarded:
            tile = event.tile
            if phase > REPLACED or event.seat != turn or tile in special:
                break
            try:
                hands[turn].remove(tile)
            except ValueError:
                break
            discards[turn].append(tile)
            phase, mover, turn = DISCARDED, turn, NEXT_SEAT[turn]
        elif type(event) is Drew:
            tile = event.tile
            if event.seat != turn:
                break
            if phase == DISCARDED and left > last_round_at:
                end = 0
            elif phase == KONG:
                end = -1
            else:
                break
            if seen is not None:
                if (copies := seen[tile]) >= COPIES:
                    break
                seen[tile] = copies + 1
            elif wall and wall[end] == tile:
                wall.pop(end)
            else:
                break
            hands[turn].append(tile)
            phase = DREW if end == 0 else REPLACED
            mover = turn
            left -= 1
        elif type(event) is Claimed:
            tile, seat, meld = last, event.seat, event.meld
            tiles = MELDS_OF_THREE.get((meld, tile, event.tiles))
            if phase != DISCARDED or tiles is None or not special.isdisjoint(tiles):
                break
            (one, other), hand = event.tiles, hands[seat]
            if meld == "chow":
                if seat != turn or one not in hand or other not in hand:
                    break
            elif seat == mover or hand.count(tile) < 2:
                break
            hand.remove(one)
            hand.remove(other)
            deal.melds[seat].append(Meld(meld, tiles, mover, discards[mover].pop()))
            deal.tallies[seat][OPENINGS] += 1
            phase, mover, turn = UNDRAWN, seat, seat
        elif type(event) is KongDeclared:
            tile = event.tile
            kind, tally = ("wild", WILDS) if tile == deal.wild else ("red", REDS)
            if phase > REPLACED or event.seat != turn or left <= SHORT_WALL:
                break
            if event.kind != kind or tile not in special or tile not in hands[turn]:
                break
            hands[turn].remove(tile)
            deal.aside[turn].append(tile)
            deal.tallies[turn][tally] += 1
            phase, mover = KONG, turn
        else:
            break
        last = tile
    else:
        event = None
    deal.phase, deal.turn, deal.mover, deal.tile, deal.left = phase, turn, mover, last, left
    return event
