"""Fitting the stake, the fee and the tax (H1, H3, H4) to payments whose game points are known."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from events.model.types import Points
from projections.games.fitting import Payment, stakes_and_fees
from projections.games.hall import TAX_PARTS, Terms, charged, staked

LINES_TRIED = 3
# A rate and a threshold together could be made to fit any one short-paid winner.
DEALS_FOR_A_THRESHOLD = 3


class Charges(NamedTuple):
    stake: int = 1
    table_fee: int = 0
    tax: int = 0
    tax_from: int = 0


def fit_charges(payments: Sequence[Payment]) -> tuple[float, Charges]:
    """The charges that leave the least misfit, and that misfit: up to 1 for each wrong payment."""
    counted, fits = Counter(payments), []
    for stake, fee in stakes_and_fees(payments, LINES_TRIED):
        charges = Charges(stake, fee)
        due = {each: _due(each, charges) for each in counted}
        fits.append((_misfit(due, counted), charges))
        if tax := _tax(_wins(due, counted, fee)):
            charges = Charges(stake, fee, *tax)
            fits.append((_misfit({each: _due(each, charges) for each in counted}, counted), charges))
    return min(fits, key=lambda fit: (fit[0], sum(map(int.__ne__, fit[1], Charges()))))


def _due(payment: Payment, charges: Charges) -> Points:
    stake, fee, tax, tax_from = charges
    gross = staked(payment.points, stake)
    if payment.charged and (fee or tax or payment.funds):
        return charged(Terms(gross, payment.funds, tax, tax_from, fee)).points
    return gross


def _misfit(due: dict[Payment, Points], counted: Counter[Payment]) -> float:
    """A payment that is right for some seats counts for less, so that a search can tell it is nearer."""
    return sum(
        counted[each] * (0.5 + sum(map(int.__ne__, points, each.paid)) / 8)
        for each, points in due.items()
        if points != each.paid
    )


def _wins(untaxed: dict[Payment, Points], counted: Counter[Payment], fee: int) -> Counter[tuple[int, int]]:
    """Each deal's win before tax, with what was kept back of it, where all who didn't win paid rightly."""
    wins: Counter[tuple[int, int]] = Counter()
    for each, due in untaxed.items():
        kept = [right - paid for right, paid in zip(due, each.paid, strict=True)]
        seat = each.points.index(max(each.points))
        others_right = not any(short for short, points in zip(kept, each.points, strict=True) if points <= 0)
        win = due[seat] + (min(fee, each.funds[seat]) if each.funds else fee)
        if each.charged and others_right and 0 <= kept[seat] <= win > 0:
            wins[win, kept[seat]] += counted[each]
    return wins


def _tax(wins: Counter[tuple[int, int]]) -> tuple[int, int] | None:
    """The rate that most taxed wins allow, and the threshold that the untaxed ones then need."""
    rates = {(win, tax): _rates(win, tax) for win, tax in wins if tax}
    if not rates:
        return None
    lowest = max(
        (r.start for r in rates.values()), key=lambda rate: sum(wins[w] for w in rates if rate in rates[w])
    )
    taxed = [win for win in rates if lowest in rates[win]]
    if not taxed:
        return None
    highest, smallest = min(rates[win][-1] for win in taxed), min(taxed)[0]
    spared = max((win for win, tax in wins if not tax and win < smallest), default=0)
    if spared * lowest < TAX_PARTS:
        # Rounding down is enough to spare them.
        return _roundest(
            range(lowest, min(highest, (TAX_PARTS - 1) // (spared or 1) if spared else highest) + 1)
        ), 0
    enough = sum(wins[win] for win in taxed) >= DEALS_FOR_A_THRESHOLD
    return _roundest(range(lowest, highest + 1)), _roundest(range(spared + 1, smallest + 1)) if enough else 0


def _rates(win: int, tax: int) -> range:
    """The rates at which this win pays this tax."""
    return range(-(-tax * TAX_PARTS // win), min(TAX_PARTS, ((tax + 1) * TAX_PARTS - 1) // win) + 1)


def _roundest(equals: range) -> int:
    """Of figures that the records can't tell apart, the one that is shortest to write."""
    steps: Iterable[int] = (step * 10**power for power in range(15, -1, -1) for step in (5, 1))
    return next(figure for step in steps if (figure := -(-equals.start // step) * step) in equals)
