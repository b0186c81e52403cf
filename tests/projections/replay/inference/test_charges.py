"""The stake, fee and tax that some payments show."""

import pytest

from projections.games.fitting import Payment
from projections.games.hall import Terms, charged, staked
from projections.replay.inference.charges import Charges, fit_charges


def payments_under(charges, funds=None):
    stake, fee, tax, tax_from = charges
    deals = [(3 * each, -each, -each, -each) for each in (1, 2, 2, 4, 8, 16, 30, 64, 150)]
    return [
        Payment(points, charged(Terms(staked(points, stake), funds, tax, tax_from, fee)).points, funds, True)
        for points in deals
    ]


@pytest.mark.parametrize("funds", [None, (9000, 400, 9000, 3)])
@pytest.mark.parametrize("charges", [Charges(), Charges(17, 6), Charges(17, 6, 83), Charges(17, 0, 83, 500)])
def test_they_are_read_off_the_payments(charges, funds):
    misfit, found = fit_charges(payments_under(charges, funds))
    assert (misfit, found[:3], bool(found.tax_from)) == (0, charges[:3], bool(charges.tax_from))


def test_one_winner_who_was_paid_short_makes_no_tax():
    *right, last = payments_under(Charges(10))
    misfit, found = fit_charges([*right, last._replace(paid=(last.paid[0] - 200, *last.paid[1:]))])
    assert (found, 0 < misfit < 1) == (Charges(10), True)
