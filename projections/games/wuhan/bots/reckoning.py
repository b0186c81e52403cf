"""The bots' own price of a win."""

from events.games.wuhan.tiles import TILES, WINDS
from events.model.types import SEATS
from projections.games.wuhan.bots.board import Board
from projections.games.wuhan.bots.hands import Way


def reckon(board: Board, seat: int, last_wild: str | None) -> list[int] | None:
    """What each seat gains if `seat` wins now, before the stake; None if it may not win."""
    options, possible = board.options, board.winning_ways(seat)
    if not possible:
        return None
    way = max(possible, key=lambda way: (_worth(board, way), len(way.patterns), sorted(way.patterns)))
    debts = {payer: _debt(board, way, seat, payer) for payer in SEATS if payer != seat}
    if min(debts.values()) < options.min_win:
        return None
    shares = _capped(board, debts)
    if (liable := _liable(board, way, seat)) is not None:
        shares = {liable: sum(shares.values())}
    repeats = board.wild == last_wild and options.wild_doubles in ("repeat", "either")
    windy = board.wild in WINDS and options.wild_doubles in ("wind", "either")
    times = 2 if repeats or windy else 1
    return [times * (sum(shares.values()) if each == seat else -shares.get(each, 0)) for each in SEATS]


def _worth(board: Board, way: Way) -> int:
    bases = (1, 10, 20, 40, 80) if board.options.pattern_base == "double" else (1, 10, 20, 30, 40)
    return bases[len(way.patterns)] << way.hard


def _doublings(board: Board, seat: int) -> int:
    place = board.places[seat]
    openings = len(place.fed_by)
    return place.doublings + (openings if board.options.scoring == "koukou" else min(openings, 1))


def _debt(board: Board, way: Way, seat: int, payer: int) -> int:
    debt = _worth(board, way) << _doublings(board, seat) + _doublings(board, payer)
    # On a self-draw all three pay as a discarder would.
    to_blame = board.mover in (seat, payer)
    if not way.patterns:
        debt <<= to_blame + (board.dealer in (seat, payer))
    elif to_blame and board.step not in ("replaced", "drew_last"):
        debt += debt if board.options.big_win_double else debt // 2
    return 2 * debt if board.options.unopened_double and not _doublings(board, payer) else debt


def _capped(board: Board, debts: dict[int, int]) -> dict[int, int]:
    options = board.options
    if min(debts.values()) < options.cap + (not options.golden_at_cap):
        return {payer: min(debt, options.cap) for payer, debt in debts.items()}
    shares = dict.fromkeys(debts, options.golden)
    unopened = [payer for payer in debts if options.sunshine and not board.places[payer].fed_by]
    for payer in unopened:
        shares[payer] += (options.golden - options.cap) << (len(unopened) == 3)
    return shares


def _liable(board: Board, way: Way, seat: int) -> int | None:
    fed_by, giver = board.places[seat].fed_by, board.mover
    if "one_suit" in way.patterns and len(fed_by) >= 3:
        return fed_by[2]
    if "all_claimed" in way.patterns and not any(board.wins_on(giver, tile) for tile in TILES):
        return giver
    return giver if "robbed_kong" in way.patterns else None
