"""From a game's points to what a player sees: the stake, short funds, the tax and the fee (H1 to H4)."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from events.model.types import Points

NO_POINTS: Points = (0, 0, 0, 0)
TAX_PARTS = 1000


def by_seat(figures: Iterable[int]) -> Points:
    a, b, c, d = figures
    return a, b, c, d


def staked(points: Points, stake: int) -> Points:
    """H1."""
    return points if stake == 1 else by_seat(figure * stake for figure in points)


class Terms(Struct, frozen=True, gc=False):
    """All that H2 to H4 go by in one deal."""

    # The game's points, times the stake.
    gross: Points
    funds: Points | None
    tax: int
    tax_from: int
    table_fee: int


class Charged(Struct, frozen=True, gc=False):
    """A deal's points after H2 to H4, and what each of those took, by seat."""

    points: Points
    unpaid: Points
    # What each winner gave up for what was unpaid.
    forgone: Points
    tax: Points
    fee: Points


def charged(terms: Terms) -> Charged:
    gross, funds = terms.gross, terms.funds
    fee = by_seat(min(terms.table_fee, each) for each in funds or (terms.table_fee,) * 4)  # H4
    unpaid = forgone = NO_POINTS
    if funds is not None:  # H2
        unpaid = by_seat(
            max(0, -due - (has - owes)) for due, has, owes in zip(gross, funds, fee, strict=True)
        )
        short, wins = sum(unpaid), sum(due for due in gross if due > 0)
        forgone = by_seat(-(-short * due // wins) if due > 0 else 0 for due in gross)
    net = [due + spared - lost for due, spared, lost in zip(gross, unpaid, forgone, strict=True)]
    tax = by_seat(win * terms.tax // TAX_PARTS if win >= terms.tax_from else 0 for win in net)  # H3
    points = by_seat(win - taxed - owes for win, taxed, owes in zip(net, tax, fee, strict=True))
    return Charged(points, unpaid, forgone, tax, fee)


def misreadings(terms: Terms, paid: Points) -> Iterator[tuple[str, Points]]:
    """The points that a server would reach by getting one of H2 to H4 wrong, each with that rule."""
    due = charged(terms)
    if terms.funds is not None:
        yield "H2", charged(replace(terms, funds=None)).points
    if terms.tax:
        yield "H3", charged(replace(terms, tax_from=0)).points
        yield "H3", charged(replace(terms, tax=0)).points
        # Another rate, or other rounding: only the taxed differ, and each still loses part of the win.
        seats = zip(paid, due.points, due.tax, due.fee, strict=True)
        if all(-fee <= got <= right + tax if tax else got == right for got, right, tax, fee in seats):
            yield "H3", paid
    if terms.table_fee:
        # No fee, or the other fee that some seat's figure suggests.
        others = [fee + right - got for got, right, fee in zip(paid, due.points, due.fee, strict=True)]
        for fee in (0, *others):
            if fee >= 0:
                yield "H4", charged(replace(terms, table_fee=fee)).points
