"""Levels and points, from deals played out with unknown hands."""

import pytest

from projections.games.guandan import GAME
from tests.projections.games.guandan.seated import Seated

DOUBLE_DOWN, PARTNER_THIRD, PARTNER_LAST, LOSS = (0, 2), (0, 1, 2), (0, 1, 3), (1, 3)


def result(levels, order, start=None, **options):
    seated = Seated(levels, start=start, **options)
    settlement = seated.finish(*order)
    assert seated.codes() == []
    return "".join(settlement.levels), list(settlement.points), seated.table.ended


@pytest.mark.parametrize(
    ("preset", "order", "rise"),
    [
        ("partner_lead", DOUBLE_DOWN, 4),
        ("competition", DOUBLE_DOWN, 3),
        ("next_lead", PARTNER_THIRD, 2),
        ("partner_lead", PARTNER_LAST, 1),
    ],
)
def test_the_winners_get_a_point_for_each_level_that_they_rise(preset, order, rise):
    assert result("22", order, preset=preset) == (f"{2 + rise}2", [rise, -rise] * 2, False)


def test_a_rise_stops_at_the_goal():
    assert result("K2", DOUBLE_DOWN) == ("A2", [1, -1, 1, -1], False)
    assert result("82", DOUBLE_DOWN, goal="T") == ("T2", [2, -2, 2, -2], False)


def test_streaks_lift_the_first_and_drop_the_last_and_partners_add_up():
    start = {"firsts": [2, 0, 0, 0], "lasts": [0, 2, 0, 3]}
    assert result("39", DOUBLE_DOWN, start, preset="next_lead") == ("76", [7, -7, 7, -7], False)
    assert result("33", DOUBLE_DOWN, start, preset="next_lead") == ("72", [5, -5, 5, -5], False)
    assert result("39", DOUBLE_DOWN, start, preset="competition") == ("69", [3, -3, 3, -3], False)


def test_winners_who_sink_by_a_streak_pay_nothing():
    assert result("99", PARTNER_LAST, {"lasts": [0, 0, 4, 0]}, streaks=True) == ("79", [0, 0, 0, 0], False)


def test_a_streak_starts_again_after_its_seventh_deal():
    seated = Seated("22", start={"firsts": [6, 0, 0, 0]}, streaks=True, gains=[0, 0, 0], tribute=False)
    assert [seated.finish(*order).levels[0] for order in (PARTNER_THIRD, DOUBLE_DOWN) * 2] == list("7778")


@pytest.mark.parametrize(
    ("needs", "passing"),
    [("double_down", 1), ("partner_not_last", 2), ("any_win", 3)],
)
def test_the_owner_passes_the_goal_by_the_win_that_the_room_demands(needs, passing):
    for place, order in enumerate((DOUBLE_DOWN, PARTNER_THIRD, PARTNER_LAST)):
        expected = ("A5", [10, 0, 10, 0], True) if place < passing else ("A5", [0, 0, 0, 0], False)
        assert result("A5", order, pass_needs=needs) == expected


def test_any_win_passes_goal_ten_in_every_preset():
    assert result("T5", PARTNER_LAST, goal="T", preset="competition") == ("T5", [5, 0, 5, 0], True)


def test_the_other_team_cannot_pass_in_a_deal_that_it_does_not_own():
    assert result("AA", LOSS) == ("AA", [0, 0, 0, 0], False)


def test_the_last_try_sends_a_team_back_to_two_after_the_points():
    assert result("A5", LOSS, {"failures": [1, 0]}, goal_tries=3) == ("A9", [-4, 4, -4, 4], False)
    assert result("A5", LOSS, {"failures": [2, 0]}, goal_tries=3) == ("29", [-4, 4, -4, 4], False)


def test_a_whole_match_room_pays_only_for_passing():
    room = {"room_kind": "whole_match", "pack": 25}
    assert result("22", DOUBLE_DOWN, **room) == ("62", [0, 0, 0, 0], False)
    assert result("A2", DOUBLE_DOWN, **room) == ("A2", [25, -25, 25, -25], True)


@pytest.mark.parametrize(
    ("level", "fled", "options", "points"),
    [
        ("5", True, {}, (0, -4, 0, 0)),
        ("5", False, {}, (0, 0, 0, 0)),
        ("6", True, {}, (1, -8, 1, 0)),
        ("T", False, {}, (1, -4, 1, 0)),
        ("J", False, {}, (3, -10, 3, 0)),
        ("9", True, {"room_kind": "whole_match", "pack": 25}, (0, -75, 0, 0)),
        ("T", False, {"room_kind": "whole_match", "pack": 25}, (12, -75, 12, 0)),
    ],
)
def test_a_quit_costs_by_the_level_being_played(level, fled, options, points):
    seated = Seated("2" + level, start={"order": [1, 3]}, **options)
    if fled:
        seated.deal()
    seated.log("player_quit", seat=1)
    assert [(settlement.points, settlement.quit) for settlement in seated.table.settlements] == [(points, 1)]


def test_leaving_a_whole_match_room_before_the_first_deal_is_free():
    seated = Seated("AA", room_kind="whole_match", pack=25)
    seated.log("player_quit", seat=1)
    assert seated.table.totals == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("fields", "rule"),
    [({"points": [3, -3, 3, -3]}, "G24"), ({"levels": ["5", "2"]}, "G21"), ({"order": [0]}, "G16")],
)
def test_each_field_of_a_result_is_compared(fields, rule):
    seated = Seated()
    seated.finish(*DOUBLE_DOWN)
    assert seated.log("settled", **fields) == "wrong_settlement"
    assert seated.table.findings[0].rule == rule
    assert seated.table.totals == [4, -4, 4, -4]


def test_play_goes_on_at_the_levels_that_the_server_named():
    seated = Seated(tribute=False)
    seated.finish(*DOUBLE_DOWN)
    seated.log("settled", points=[9, 9, 9, 9], levels=["8", "3"])
    assert seated.deal(level="8") is None
    assert Seated().deal(level="8") == "wrong_level"

    seated = Seated("59", start={"order": [1, 3]})
    seated.deal(level="J")
    assert (seated.view()["levels"], seated.view()["wild"]) == (["5", "J"], "HJ")


@pytest.mark.parametrize(
    ("levels", "override", "rules"),
    [
        ("22", {}, []),
        ("22", {"gains": [3, 1, 1]}, ["G21"]),
        ("22", {"streaks": True}, ["G22"]),
        ("A2", {"pass_needs": "any_win"}, ["G23", "G24", "G25"]),
        ("22", {"room_kind": "whole_match", "pack": 5}, ["G24", "G27"]),
    ],
)
def test_two_scorings_name_the_rules_that_part_them(levels, override, rules):
    start = {"firsts": [3, 0, 0, 0]}
    before, after = (Seated(levels, start=start, **given).finish(*PARTNER_THIRD) for given in ({}, override))
    assert GAME.rules_behind(before, after) == rules


def test_a_carry_that_version_1_0_0_stored_still_opens():
    kept = {"levels": ["6", "2"], "order": [0, 2], "firsts": [0] * 4, "lasts": [0] * 4, "failures": [0, 0]}
    seated = Seated(tribute=False)
    carry = {"deal": 1, "in_deal": False, "totals": [4, -4, 4, -4], "standing": kept}
    seated.table = GAME.table(seated.started, carry)
    settlement = seated.finish(0, 2)
    assert (settlement.deal, settlement.levels, seated.table.totals) == (2, ("T", "2"), [8, -8, 8, -8])
