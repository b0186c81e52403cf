"""Guandan's fast path: a second copy of `Deal`'s rules, for passes and plays that are plainly legal."""

from collections.abc import Iterator

from events.games.guandan.types import Passed, Played
from events.model.types import Event
from projections.games.fast_path import ANY_VALUE, runs_under
from projections.games.guandan.combinations import beating
from projections.games.guandan.deal import TURNS, Deal
from projections.games.guandan.hands import ANY_HAND, GUARDS, ONE

fast_path_knows = runs_under(
    {
        "lead_after_out": ("partner", "next"),
        "passes": ("recorded", "implied"),
        "max_bomb": ANY_VALUE,
        # These touch no pass and no play.
        **dict.fromkeys(("preset", "tribute", "return_card", "double_tribute"), ANY_VALUE),
    }
)


def take_plain_moves(deal: Deal, events: Iterator[Event]) -> Event | None:
    """Apply such moves as `Deal` would, and give back the first event that needs a handler.

    It finds no fault itself, and ends no deal. The trick's state stays in locals until it stops.
    """
    turn, last, after, to_beat, trick = deal.turn, deal.last, deal.after, deal.to_beat, deal.trick
    if turn is None or (deal.out and deal.implied) or (last is not None and not to_beat):
        return next(events, None)
    held, sizes, turns = deal.held, deal.sizes, TURNS[deal.out]
    ranking, max_bomb = deal.ranking, deal.options.max_bomb
    shapes, by_shape = ranking.shapes, ranking.in_any_suits.get
    event: Event | None
    for event in events:
        if type(event) is Passed:
            if event.seat != turn or last is None:
                break
            trick.append(event)
            if (turn := after[turn]) is None:
                turn, last, to_beat = last if sizes[last] else deal.heir(last), None, ()
        elif type(event) is Played:
            cards = event.cards
            size = len(cards)
            if event.seat != turn or size > max_bomb:
                break
            left = sizes[turn] - size
            if left <= 0 and (left < 0 or deal.implied or turn ^ 2 in deal.order):
                break
            hand = held[turn] or ANY_HAND
            if size == 1:
                hand -= ONE[cards[0]]
                shape = shapes[cards[0]]
            else:
                shape = 1
                for card in cards:
                    hand -= ONE[card]
                    shape *= shapes[card]
            readings = by_shape(shape) or ranking.read_shape(shape, cards)
            claim = event.claim
            if claim is not None and readings:
                ours = readings[0]
                if claim.kind != ours.kind or claim.rank not in (ours.rank, None) or len(readings) > 1:
                    readings = ranking.claimed(readings, claim)
            if not readings or hand & GUARDS != GUARDS:
                break
            if last is None:
                trick = [event]
            else:
                ours, theirs = readings[0], to_beat[0]
                if ours.power <= theirs.power or ours.kind != theirs.kind or len(readings) > 1:
                    readings = beating(readings, to_beat)
                    if not readings:
                        break
                trick.append(event)
            if held[turn] is not None:
                held[turn] = hand
            sizes[turn] = left
            if not left:
                deal.go_out(turn)
                turns = TURNS[deal.out]
            last, after, to_beat = turn, turns[turn], readings
            turn = after[turn]
        else:
            break
    else:
        event = None
    deal.turn, deal.last, deal.after, deal.to_beat, deal.trick = turn, last, after, to_beat, trick
    return event
