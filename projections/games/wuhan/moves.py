"""Draws, discards, claims and kongs: each is checked, and then stands as it happened (W4 to W10)."""

from events.games.wuhan.types import Claimed, Discarded, Drew, KongDeclared
from events.model.types import Event
from projections.games.table import Table
from projections.games.wuhan import unchecked
from projections.games.wuhan.checks import claim_fault, kong_fault
from projections.games.wuhan.deal import (
    ADDED_KONG,
    DISCARDED,
    DREW,
    KONG,
    LAST_ROUND,
    NEXT_SEAT,
    RED_DISCARDED,
    REPLACED,
    SHORT_WALL,
    UNDRAWN,
    Deal,
    Fault,
)
from projections.games.wuhan.scoring import (
    ADDED_KONGS,
    CLAIMED_KONGS,
    CONCEALED_KONGS,
    OPENINGS,
    REDS,
    WILDS,
)
from projections.games.wuhan.tiles import COPIES
from projections.games.wuhan.wins import Meld, claimed_meld


def draw(table: Table, deal: Deal, event: Drew) -> None:
    seat, tile, phase = event.seat, event.tile, deal.phase
    if seat != deal.turn:
        if deal.may_replace_wild(seat):
            phase = RED_DISCARDED
        else:
            rule = "W4" if phase == DISCARDED else "W10" if phase == LAST_ROUND else "W7"
            table.find(event, "out_of_turn", rule, "out_of_turn", move="draw", turn=deal.turn)
    if phase == DISCARDED and deal.left > deal.last_round_at:
        deal.phase, deal.turn, end = DREW, seat, 0
    elif phase in (DISCARDED, LAST_ROUND):
        deal.phase, deal.turn, end = LAST_ROUND, NEXT_SEAT[seat], 0
        deal.last_draws += 1
    else:
        if phase == RED_DISCARDED:
            deal.aside[deal.mover].append(deal.discards[deal.mover].pop())
        deal.phase, deal.turn, end = REPLACED, seat, -1

    if deal.wall is not None:
        if not deal.wall or deal.wall.pop(end) != tile:
            table.find(event, "wrong_draw", "W7" if end else "W4", "not_the_back" if end else "not_the_front")
            deal.wall = None
    elif deal.seen is not None:
        deal.seen[tile] += 1
        if deal.seen[tile] > COPIES:
            table.find(event, "wrong_draw", "W1", "fifth_copy")
            deal.seen = None
    deal.left -= 1
    deal.hands[seat].append(tile)
    deal.mover, deal.tile = seat, tile


def discard(table: Table, deal: Deal, event: Discarded) -> None:
    seat, tile = event.seat, event.tile
    if seat != deal.turn:
        table.find(event, "out_of_turn", "W4", "out_of_turn", move="discard", turn=deal.turn)
    _take(table, deal, event, (tile,), "W4")
    deal.discards[seat].append(tile)
    deal.phase, deal.turn = DISCARDED, NEXT_SEAT[seat]
    deal.mover, deal.tile = seat, tile
    if tile == deal.wild:
        deal.tallies[seat][WILDS] += 1
    elif tile in deal.reds:
        deal.tallies[seat][REDS] += 1
        if deal.left > SHORT_WALL:
            deal.phase, deal.turn = RED_DISCARDED, seat


def claim(table: Table, deal: Deal, event: Claimed) -> None:
    seat = event.seat
    meld = claimed_meld(event.meld, tuple(event.tiles), deal.mover, deal.discards[deal.mover].pop())
    _take(table, deal, event, event.tiles, "W5")
    if fault := claim_fault(deal, event, meld.tiles):
        report(table, event, fault)
    deal.melds[seat].append(meld)
    deal.tallies[seat][OPENINGS] += 1
    deal.phase, deal.turn, deal.mover = UNDRAWN, seat, seat
    if event.meld == "kong":
        deal.tallies[seat][CLAIMED_KONGS] += 1
        deal.phase = KONG


def kong(table: Table, deal: Deal, event: KongDeclared) -> None:
    seat, kind, tile = event.seat, event.kind, event.tile
    if seat != deal.turn:
        table.find(event, "out_of_turn", "W7", "out_of_turn", move="kong", turn=deal.turn)
    _take(table, deal, event, (tile,) * COPIES if kind == "concealed" else (tile,), "W7")
    if fault := kong_fault(deal, event):
        report(table, event, fault)
    deal.phase, deal.turn = KONG, seat
    deal.mover, deal.tile = seat, tile
    if kind == "concealed":
        deal.melds[seat].append(Meld(kind, (tile,) * COPIES))
        deal.tallies[seat][CONCEALED_KONGS] += 1
    elif kind == "added":
        deal.add_to_pung()
        deal.tallies[seat][ADDED_KONGS] += 1
        deal.phase = ADDED_KONG
    else:
        deal.aside[seat].append(tile)
        deal.tallies[seat][REDS if kind == "red" else WILDS] += 1


def report(table: Table, event: Event, fault: Fault) -> None:
    code, rule, reason, facts = fault
    table.find(event, code, rule, reason, **facts)


def _take(
    table: Table, deal: Deal, event: Discarded | Claimed | KongDeclared, tiles: tuple[str, ...], rule: str
) -> None:
    known = event.seat not in deal.unknown
    if not deal.take(event.seat, tiles):
        table.find(event, "not_held", rule, "not_held" if known else "too_few_tiles", tiles=list(tiles))
        if known:
            table.unchecked.append(unchecked.ONE_HAND.fill(deal=table.deal, seat=event.seat, seq=event.seq))
