"""The hall rules, H1 to H8, at a Guandan table."""

import pytest

from projections.games.guandan import GAME
from projections.games.hall import Terms, charged
from tests.projections.games.guandan.seated import Seated

DOUBLE_DOWN = (0, 2)
ROOM = {"stake": 10, "tax": 100, "table_fee": 3}
FUNDS = [500, 28, 500, 500]


def explained(settlement, language="en"):
    return [(line.text, *line.rules) for line in GAME.explain_settlement(settlement, language)]


def test_the_stake_then_funds_tax_and_fee_apply_in_that_order():
    settlement = Seated(**ROOM).finish(*DOUBLE_DOWN, funds=FUNDS)
    shown = settlement.report()
    assert [shown[name] for name in ("points", "unpaid", "tax", "fee")] == [
        [26, -28, 26, -43],
        [0, 15, 0, 0],
        [3, 0, 3, 0],
        [3, 3, 3, 3],
    ]
    assert settlement.before_charges == (32, -25, 32, -40)
    lines = explained(settlement)
    assert ("Every figure is multiplied by the stake, 10.", "H1") in lines
    assert ("Seat 0 gives up 15 unpaid × 40 ÷ 80, rounded up: 8, and keeps 32.", "H2") in lines
    assert ("2号位赢32分，按100‰收税，向下取整为3分。", "H3") in explained(settlement, "zh")
    assert ("Every seat pays the table fee of 3.", "H4") in lines


@pytest.mark.parametrize(
    ("terms", "points"),
    [
        # The fee comes out of the funds first, and nobody pays more fee than they have.
        (Terms((40, -40, 40, -40), (500, 25, 500, 2), 50, 0, 3), (8, -25, 8, -2)),
        (Terms((4, -4, 4, -4), (0, 9, 9, 9), 0, 0, 3), (4, -7, 1, -7)),
        # `tax_from` is held to the win after H2.
        (Terms((30, -30, 0, 0), (0, 20, 0, 0), 500, 20, 0), (10, -20, 0, 0)),
        (Terms((30, -30, 0, 0), (0, 19, 0, 0), 500, 20, 0), (19, -19, 0, 0)),
        # A drawn deal, and a win that the house pays.
        (Terms((0, 0, 0, 0), (9, 9, 1, 0), 500, 0, 2), (-2, -2, -1, 0)),
        (Terms((10, 0, 10, 0), (0, 0, 0, 0), 100, 0, 0), (9, 0, 9, 0)),
    ],
)
def test_the_corners_of_h2_to_h4(terms, points):
    assert charged(terms).points == points


def test_only_a_finished_deal_with_funds_a_tax_or_a_fee_reports_them():
    assert "tax" not in Seated(stake=3, tax_from=5).finish(*DOUBLE_DOWN).report()
    assert Seated().finish(*DOUBLE_DOWN, funds=[9] * 4).report()["fee"] == [0, 0, 0, 0]
    seated = Seated(**ROOM)
    seated.deal(funds=[0] * 4)
    seated.log("player_quit", seat=1)
    assert seated.table.settlements[0].report() == {"deal": 1, "seq": 3, "points": [0, -40, 0, 0], "quit": 1}


def test_the_match_is_over_once_its_last_deal_or_a_later_one_is_played_out():
    seated = Seated(deals=1)
    seated.deal()
    seated.finish(*DOUBLE_DOWN)
    assert seated.table.ended and "H5" in seated.told()[1]
    assert seated.deal() == "out_of_place" and seated.table.findings[-1].rule == "H5"


def test_a_late_settled_is_compared_and_its_levels_are_not_taken_over():
    seated = Seated(tribute=False)
    first = seated.finish(*DOUBLE_DOWN)
    seated.deal()
    seated.play(0, "S3")
    assert seated.log("settled", points=[4, -4, 4, -4], levels=["9", "2"]) == "wrong_settlement"
    assert "belongs to deal 1" in seated.told()[0]
    assert (first.paid, seated.view()["levels"], seated.play(1, "S4")) == ((4, -4, 4, -4), ["6", "2"], None)


def test_a_settled_with_nothing_to_settle_is_a_stray_payment():
    seated = Seated()
    assert seated.log("settled", points=[1, 0, 0, 0]) == "out_of_place"
    assert seated.told()[1] == {"H7", "H8"}
    seated.finish(*DOUBLE_DOWN)
    codes = [seated.log("settled", **fields) for fields in [{"points": [4, -4, 4, -4]}] * 2 + [{}]]
    assert codes == [None, "out_of_place", "out_of_place"]
    strays = [(stray.deal, stray.points) for stray in seated.table.strays]
    assert (strays, seated.table.totals) == ([(0, (1, 0, 0, 0)), (1, (4, -4, 4, -4))], [4, -4, 4, -4])


@pytest.mark.parametrize(
    ("options", "paid", "rule"),
    [
        (ROOM, [1, -7, 1, -7], "H1"),
        (ROOM, [33, -43, 33, -43], "H2"),
        (ROOM, [29, -28, 29, -43], "H3"),
        (ROOM, [23, -28, 23, -43], "H3"),
        (ROOM, [31, -28, 31, -40], "H4"),
        (ROOM, [26, -28, 26, -50], "G24"),
        ({"deal_points": [9, 5, 1]}, [4, -4, 4, -4], "G30"),
        ({"goal": "3"}, [4, -4, 4, -4], "G23"),
        ({"preset": "competition", "gains": [2, 1, 1]}, [3, -3, 3, -3], "G21"),
        ({"room_kind": "whole_match", "pack": 5, "deals": 1}, [0, 0, 0, 0], "H5"),
        ({}, [8, -8, 8, -8], "G24"),
    ],
)
def test_a_wrong_payment_cites_the_rule_that_explains_it(options, paid, rule):
    seated = Seated(**options)
    settlement = seated.finish(*DOUBLE_DOWN, funds=FUNDS)
    assert seated.log("settled", points=paid) == "wrong_settlement"
    assert seated.table.findings[-1].rule == rule
    assert any(f"rule {rule} wrong" in text for text, *_ in explained(settlement)) == (rule != "G24")


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"stake": 2}, ["H1"]),
        ({"tax": 500}, ["H3"]),
        ({"stake": 2, "table_fee": 1}, ["H1", "H4"]),
        ({"deal_points": [9, 5, 1]}, ["G24", "G30"]),
        ({"tax": 1}, []),
    ],
)
def test_two_scorings_differ_by_these_rules(options, rules):
    assert GAME.rules_behind(Seated().finish(*DOUBLE_DOWN), Seated(**options).finish(*DOUBLE_DOWN)) == rules
