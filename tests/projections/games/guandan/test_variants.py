"""Other halls' formats (G29 to G32), lower goals, and returns to a partner."""

import pytest

from projections.games.guandan import GAME
from tests.projections.games.guandan.seated import Seated, hands

WHOLE = {"room_kind": "whole_match", "pack": 7}


def explained(settlement):
    return " ".join(line.text for line in GAME.explain_settlement(settlement, "en"))


@pytest.mark.parametrize(
    ("levels", "order", "options", "points"),
    [
        ("29", (0, 2), {}, (-7, 7, -7, 7)),
        ("26", (0, 2), {}, (0, 0, 0, 0)),
        ("25", (0, 2), {"stake": 2, "table_fee": 1}, (13, -15, 13, -15)),
        # The team that wins the deal fails at the goal, falls to 2, and so is the lower.
        ("A3", (0, 1, 3), {"goal_tries": 1}, (-7, 7, -7, 7)),
    ],
)
def test_the_last_deal_of_a_whole_match_pays_the_team_at_the_higher_level(levels, order, options, points):
    settlement = Seated(levels, deals=1, **WHOLE, **options).finish(*order)
    assert (settlement.points, settlement.rule) == (points, "G29")
    assert "The match ends with the goal not passed" in explained(settlement)


@pytest.mark.parametrize("in_deal", [False, True])
def test_an_expiry_is_a_settlement_of_its_own_with_no_fee(in_deal):
    seated = Seated("35", stake=2, table_fee=1, **WHOLE)
    if in_deal:
        seated.deal()
    seated.log("match_ended", expired=True)
    seated.log("match_ended", expired=True)
    [settlement] = seated.table.settlements
    void = {"void": True} if in_deal else {}
    expected = {"deal": in_deal, "seq": 2 + in_deal, "points": [-14, 14, -14, 14], "expired": True, **void}
    assert settlement.report() == expected
    assert seated.log("settled", points=[-14, 14, -14, 14], levels=["2", "2"]) is None


def test_an_expiry_settles_nothing_in_a_per_deal_room():
    seated = Seated("35")
    seated.log("match_ended", expired=True)
    assert (seated.table.settlements, seated.table.ended) == ([], True)


def test_fixed_points_also_replace_those_for_passing_the_goal():
    seated = Seated("A2", deal_points=[3, 2, 0])
    assert (seated.finish(0, 2).points, seated.table.ended) == ((3, -3, 3, -3), True)
    assert Seated(deal_points=[3, 2, 0]).finish(1, 0, 3).points == (-2, 2, -2, 2)
    assert Seated(deal_points=[3, 2, 0], **WHOLE).finish(0, 2).points == (0, 0, 0, 0)


def test_without_rising_any_level_is_right_and_nobody_passes_the_goal():
    seated = Seated("59", rising=False, tribute=False)
    assert seated.view()["levels"] == ["5", "5"]
    settlement = seated.finish(0, 2, level="A")
    assert (settlement.points, settlement.levels, seated.table.ended) == ((4, -4, 4, -4), ("A", "A"), False)
    seated.log("settled", levels=["3", "4"])
    assert (seated.finish(1, 3).levels, seated.codes()) == (("A", "A"), [])


@pytest.mark.parametrize(
    ("quits", "fled", "cost"),
    [("all", False, 10), ("fleeing", True, 10), ("fleeing", False, 0), ("none", True, 0)],
)
def test_a_free_quit_pays_nobody(quits, fled, cost):
    seated = Seated("JJ", quits=quits)
    if fled:
        seated.deal()
    seated.log("player_quit", seat=0)
    [settlement] = seated.table.settlements
    assert settlement.points == ((-10, 3, 0, 3) if cost else (0, 0, 0, 0))
    assert ("“Quits charged”" in explained(settlement)) == (not cost)


def test_any_win_passes_a_goal_below_the_ace_for_five_points():
    seated = Seated("62", goal="6")
    assert (seated.finish(0, 1, 3).points, seated.table.ended) == ((5, 0, 5, 0), True)


@pytest.mark.parametrize(("order", "payer", "code"), [([0, 1, 3], 2, "wrong_return"), ([0, 1, 2], 3, None)])
def test_low_to_partner_asks_a_low_card_of_a_partner_alone(order, payer, code):
    seated = Seated(start={"order": order}, return_card="low_to_partner")
    seated.deal(hands("SA HR", "", *(("HR", "") if payer == 2 else ("", "HR"))))
    assert seated.pay(payer, 0, "HR") is None
    assert seated.give_back(0, payer, "SA") == code


@pytest.mark.parametrize(("levels", "rule"), [(["6", "2"], "G23"), (["3", "3"], "G21")])
def test_wrong_levels_cite_the_option_that_the_server_ignored(levels, rule):
    seated = Seated(goal="4")
    seated.finish(0, 2)
    seated.log("settled", levels=levels)
    assert [found.rule for found in seated.table.findings] == [rule]
