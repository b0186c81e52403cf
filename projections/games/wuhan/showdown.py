"""A claim to have won, taken from the table and judged."""

from msgspec.structs import replace

from events.games.wuhan.options import Options
from projections.games.wuhan.checks import moment_fault
from projections.games.wuhan.deal import ADDED_KONG, DISCARDED, LAST_ROUND, REPLACED, Deal, Fault
from projections.games.wuhan.scoring import ADDED_KONGS, OPENINGS, Showdown, Win, price, short_of_minimum
from projections.games.wuhan.wins import Reading, readings, waits, why_no_win

OCCASIONS = {REPLACED: ("after_kong",), LAST_ROUND: ("last_round",), ADDED_KONG: ("robbed_kong",)}


def judge_win(deal: Deal, seat: int, options: Options) -> tuple[Fault | None, Win | None]:
    """Why `seat` can't win now, and what its hand is worth. Neither, if that turns on an unknown hand."""
    if (fault := moment_fault(deal, seat)) or seat in deal.unknown:
        return fault, None
    hand = winning_hand(deal, seat)
    for red in deal.reds:
        if red in hand:
            return ("false_win", "W11", "holds_red", {"tile": red}), None
    moment = occasion(deal, seat)
    found = readings(hand, deal.melds[seat], deal.wild, moment, options)
    if not found:
        rule, reason = why_no_win(hand, deal.melds[seat], deal.wild, moment)
        limit = options.big_win_wilds if reason == "too_many_wilds_big" else options.small_win_wilds
        return ("false_win", rule, reason, {"wilds": hand.count(deal.wild), "limit": limit}), None
    win = price(_showdown(deal, seat, hand, found, options), options)
    if options.min_win and (short := short_of_minimum(win)):
        facts = {"payer": short[0], "owed": short[1], "least": options.min_win}
        return ("false_win", "W27", "under_minimum", facts), win
    return None, win


def wins_on_discard(deal: Deal, seat: int, giver: int, tile: str, options: Options) -> bool:
    """Whether a known hand could win on `tile`, were `giver` to discard it now."""
    fault, win = judge_win(replace(deal, phase=DISCARDED, mover=giver, tile=tile), seat, options)
    return fault is None and win is not None


def occasion(deal: Deal, seat: int) -> tuple[str, ...]:
    """The pattern, if any, that the moment of a win gives (W15)."""
    if deal.phase == DISCARDED and deal.tallies[seat][OPENINGS] >= 4:
        return ("all_claimed",)
    return OCCASIONS.get(deal.phase, ())


def winning_hand(deal: Deal, seat: int) -> list[str]:
    """The seat's concealed tiles, with the one that it would win on last."""
    return deal.hands[seat] if seat == deal.mover else [*deal.hands[seat], deal.tile]


def _showdown(
    deal: Deal, seat: int, hand: list[str], found: tuple[Reading, ...], options: Options
) -> Showdown:
    mover, tallies = deal.mover, deal.tallies
    if deal.phase == ADDED_KONG:
        # The robbed kong never stood (W9).
        tallies = [list(tally) for tally in tallies]
        tallies[mover][ADDED_KONGS] -= 1
    ready = _is_ready(deal, mover, options) if "all_claimed" in found[0].patterns else False
    return Showdown(
        seat,
        None if seat == mover else mover,
        deal.dealer,
        " ".join(hand),
        tuple(deal.melds[seat]),
        deal.wild,
        deal.last_wild,
        found,
        tuple(map(tuple, tallies)),
        ready,
    )


def _is_ready(deal: Deal, seat: int, options: Options) -> bool | None:
    """W23. An unknown hand that has not opened is known not to be."""
    if seat in deal.unknown:
        return None if deal.tallies[seat][OPENINGS] else False
    return bool(waits(deal.hands[seat], deal.melds[seat], deal.wild, deal.reds, options))
