"""The fold's short cut through most of a record: plain draws and discards that are plainly legal."""

from collections.abc import Iterator

from events.types import Event
from events.wuhan.types import Discarded, Drew
from projections.games.wuhan.deal import DISCARDED, DREW, NEXT_SEAT, REPLACED, Deal
from projections.games.wuhan.tiles import COPIES


def skim(deal: Deal, events: Iterator[Event]) -> Event | None:
    """Apply such events as the table's handlers would, and give back the first that needs a handler.

    It finds no fault itself. The deal's counters stay in locals until it stops.
    """
    if deal.unknown:
        return next(events, None)
    phase, turn, mover, last, left = deal.phase, deal.turn, deal.mover, deal.tile, deal.left
    hands, discards, wall, seen = deal.hands, deal.discards, deal.wall, deal.seen
    wild, reds, last_round_at = deal.wild, deal.reds, deal.last_round_at
    event: Event | None
    for event in events:
        if type(event) is Discarded:
            tile = event.tile
            if phase > REPLACED or event.seat != turn or tile == wild or tile in reds:
                break
            try:
                hands[turn].remove(tile)
            except ValueError:
                break
            discards[turn].append(tile)
            phase, mover, turn = DISCARDED, turn, NEXT_SEAT[turn]
        elif type(event) is Drew:
            tile = event.tile
            if phase != DISCARDED or event.seat != turn or left <= last_round_at:
                break
            if wall and wall[0] == tile:
                del wall[0]
            elif seen and (copies := seen[tile]) < COPIES:
                seen[tile] = copies + 1
            else:
                break
            hands[turn].append(tile)
            phase, mover, left = DREW, turn, left - 1
        else:
            break
        last = tile
    else:
        event = None
    deal.phase, deal.turn, deal.mover, deal.tile, deal.left = phase, turn, mover, last, left
    return event
