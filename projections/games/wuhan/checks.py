"""What is wrong, if anything, with a move at this point of a deal (W4 to W11)."""

from events.games.wuhan.types import Claimed, KongDeclared
from projections.games.wuhan.deal import (
    ADDED_KONG,
    DISCARDED,
    KONG,
    LAST_DRAWS,
    LAST_ROUND,
    NEXT_SEAT,
    RED_DISCARDED,
    REPLACED,
    SHORT_WALL,
    UNDRAWN,
    Deal,
    Fault,
)
from projections.games.wuhan.scoring import OPENINGS
from projections.games.wuhan.tiles import RUNS

MELD_SIZE = {"chow": 3, "pung": 3, "kong": 4}
CHOWS = frozenset(RUNS)


def misplaced(deal: Deal, move: str) -> Fault:
    """The fault of a `move` that no seat could make now, with what is due instead."""
    if deal.phase <= REPLACED:
        rule, reason = "W4", "discard_due"
    elif deal.phase == DISCARDED:
        rule, reason = ("W10" if deal.left <= deal.last_round_at else "W4"), "draw_due"
    elif deal.phase != LAST_ROUND:
        rule, reason = "W7", "replacement_due"
    else:
        rule, reason = "W10", "last_round_over" if deal.last_draws == LAST_DRAWS else "last_round_on"
    return "out_of_place", rule, reason, {"move": move, "turn": deal.turn}


def claim_fault(deal: Deal, event: Claimed, tiles: tuple[str, ...]) -> Fault | None:
    """Why the last discard can't be claimed for a meld of these sorted `tiles` (W5 to W7)."""
    if event.seat == deal.mover:
        rule, reason = "W5", "own_discard"
    elif deal.tile == deal.wild or deal.tile in deal.reds:
        rule, reason = "W6", "special_claimed"
    elif deal.wild in tiles or not {*deal.reds}.isdisjoint(tiles):
        rule, reason = "W6", "special_in_meld"
    elif event.meld == "chow" and event.seat != NEXT_SEAT[deal.mover]:
        rule, reason = "W5", "chow_from_afar"
    elif not (tiles in CHOWS if event.meld == "chow" else tiles == (deal.tile,) * MELD_SIZE[event.meld]):
        rule, reason = "W5", "no_such_meld"
    elif event.meld == "kong" and deal.left <= SHORT_WALL:
        rule, reason = "W7", "short_wall"
    else:
        return None
    facts = {"meld": event.meld, "tiles": list(tiles), "tile": deal.tile, "giver": deal.mover}
    return "illegal_claim", rule, reason, {**facts, "left": deal.left}


def kong_fault(deal: Deal, event: KongDeclared) -> Fault | None:
    """Why a kong can't be declared (W6, W7)."""
    kind, tile = event.kind, event.tile
    if kind == "red" and tile not in deal.reds:
        rule, reason = "W7", "not_a_red"
    elif kind == "wild" and tile != deal.wild:
        rule, reason = "W7", "not_the_wild"
    elif kind in ("concealed", "added") and (tile == deal.wild or tile in deal.reds):
        rule, reason = "W6", "special_in_kong"
    elif kind == "added" and deal.pung_of(event.seat, tile) is None:
        rule, reason = "W7", "no_pung"
    elif deal.left <= SHORT_WALL:
        return "illegal_kong", "W7", "short_wall", {"left": deal.left}
    else:
        return None
    return "illegal_kong", rule, reason, {"tile": tile, "wild": deal.wild, "reds": list(deal.reds)}


def moment_fault(deal: Deal, seat: int) -> Fault | None:
    """Why `seat` can't win now, whatever it holds (W4 to W11)."""
    phase, own = deal.phase, seat == deal.mover
    if phase in (DISCARDED, RED_DISCARDED) and own:
        rule, reason = "W4", "won_on_own_discard"
    elif phase in (DISCARDED, RED_DISCARDED) and (deal.tile == deal.wild or deal.tile in deal.reds):
        rule, reason = "W6", "won_on_special"
    elif phase in (KONG, ADDED_KONG) and own:
        rule, reason = "W7", "won_before_replacement"
    elif phase == KONG:
        rule, reason = "W9", "not_robbable"
    elif phase not in (DISCARDED, ADDED_KONG) and not own:
        rule, reason = ("W10" if phase == LAST_ROUND else "W4"), "nothing_to_win_on"
    elif not deal.tallies[seat][OPENINGS]:
        rule, reason = "W11", "no_opening"
    elif phase == UNDRAWN:
        rule, reason = "W5", "won_before_draw"
    else:
        return None
    return "false_win", rule, reason, {"tile": deal.tile, "mover": deal.mover}
