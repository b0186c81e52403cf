"""Other tables' scoring (W27 to W32), the hall's rules in Wuhan, and the rule behind a wrong payment."""

import pytest

from projections.games.wuhan import GAME
from projections.games.wuhan.fast_path import fast_path_knows
from tests.projections.games.wuhan.seated import Seated, ready
from tests.projections.games.wuhan.test_scoring import PUNGS, all_claimed, won

# With default options the small win pays 8, 8 and 4, and the big one 40, 60 and 40. South is wild.
SMALL, BIG = ("123m 456p 78p 55m", "9p"), (PUNGS, "7p")


@pytest.mark.parametrize(
    ("hand", "options", "points", "rule"),
    [
        (BIG, {"big_win_double": True}, [-40, 160, -80, -40], "W28"),
        (SMALL, {"unopened_double": True}, [-16, 40, -16, -8], "W29"),
        (BIG, {"unopened_double": True, "cap": 100}, [-80, 260, -100, -80], "W29"),
        (BIG, {"golden_at_cap": True, "cap": 40}, [-140, 420, -140, -140], "W30"),
        (BIG, {"sunshine": True, "cap": 30, "golden": 50}, [-90, 270, -90, -90], "W31"),
        (SMALL, {"wild_doubles": "wind", "cap": 6, "stake": 3}, [-36, 96, -36, -24], "W32"),
        (SMALL, {"table_fee": 1}, [-9, 19, -9, -5], "H4"),
        (BIG, {"tax": 50}, [-40, 133, -60, -40], "H3"),
    ],
)
def test_a_variant_moves_the_points_and_is_cited_wherever_it_does(hand, options, points, rule):
    at = won(*hand, **options)
    assert at.result["points"] == points
    [settlement] = at.table.settlements
    for language in ("en", "zh"):
        assert any(rule in line.rules for line in GAME.explain_settlement(settlement, language))
    [without] = won(*hand, **dict(list(options.items())[1:])).table.settlements
    assert rule in GAME.rules_behind(without, settlement)


@pytest.mark.parametrize(
    "options",
    [{"big_win_double": True}, {"pattern_base": "double"}, {"sunshine": True}, {"wild_doubles": "repeat"}],
)
def test_a_variant_that_does_not_apply_changes_nothing(options):
    plain, varied = won(*SMALL).table.settlements[0], won(*SMALL, **options).table.settlements[0]
    assert (varied.points, GAME.rules_behind(plain, varied)) == (plain.points, [])


def test_three_patterns_have_a_base_of_forty_when_they_double():
    def owed(**options):
        at = ready("111m 444m 77m 33m", cap=9999, **options)
        at.idle(until_turn=1, keep="7m")
        at.draw(1, "C")
        at.kong(1, "red", "C")
        at.draw(1, "7m")
        assert at.win(1) is None
        return at.result["points"][3]

    assert (owed(), owed(pattern_base="double")) == (-30 * 4 * 2, -40 * 4 * 2)


def test_only_a_loser_with_no_opening_pays_the_sunshine_and_the_liable_seat_pays_it_for_them():
    at = all_claimed("1m 3m 4m 7m", "9m", "99p 1p", seat_0_opens=True)
    again = Seated(cap=30, golden=50, sunshine=True).table
    again.replay(at.events[1:])
    at.win(1)
    again.apply(at.events[-1])
    assert again.settlements[0].points == (0, 190, 0, -190)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"min_win": 4}, None),
        ({"min_win": 5}, "false_win"),
        ({"min_win": 5, "stake": 10, "wild_doubles": "wind"}, "false_win"),
        ({"min_win": 8, "unopened_double": True, "cap": 2}, None),
    ],
)
def test_the_minimum_is_held_to_the_least_debt_before_cap_and_stake(options, code):
    at = ready(**options)
    at.throw(2, "9p")
    assert at.win(1) == code
    if code:
        assert (at.table.findings[0].rule, at.result["points"]) == ("W27", [0, 0, 0, 0])
        assert "Seat 3 owes 1 (small win) × 2 (winner's multiplier)" in " ".join(at.said())


def test_the_minimum_is_not_judged_for_an_unknown_winner_but_is_for_an_unknown_discarder():
    at = ready(min_win=1000)
    at.throw(2, "9p")
    at.table.current.unknown.append(1)
    assert at.win(1) is None
    assert at.table.unchecked[0].zh == "第1局：1号位胡牌的牌型，以及由此得出的分数"

    at = all_claimed("1m 3m 4m 3p", "9m", "99p 1p", seat_0_opens=True)
    at.table.options = type(at.table.options)(min_win=1000)
    at.table.current.unknown.append(0)
    assert at.win(1) == "false_win"


@pytest.mark.parametrize(
    ("before", "doubles", "times"), [("E", "repeat", 2), ("1m", "repeat", 1), ("E", "either", 2)]
)
def test_a_wild_repeats_from_the_previous_dealt_even_an_abandoned_one_across_a_carry(before, doubles, times):
    first = Seated(wild_doubles=doubles)
    first.deal(indicator=before)
    table = GAME.table(first.events[0], first.table.carry())
    table.replay(won(*SMALL).events[1:])
    assert table.settlements[0].points[1] == 20 * times


def test_a_false_win_pays_the_fee_and_ends_the_last_deal():
    at = ready(table_fee=3, deals=1)
    assert at.win(3) == "false_win"
    assert (at.result["points"], at.table.ended) == ([-3, -3, -3, -3], True)
    assert (at.deal(), at.table.findings[-1].rule) == ("out_of_place", "H5")


def test_fleeing_may_be_free_and_pays_no_fee():
    at = ready(quit_penalty=0, table_fee=3)
    at.send("player_quit", seat=2)
    assert at.result["points"] == [0, 0, 0, 0]
    assert "Seat 2 fled, which costs nothing in this room." in at.said()


@pytest.mark.parametrize(
    ("hand", "options", "paid", "rule"),
    [
        (SMALL, {"stake": 2}, [-8, 20, -8, -4], "W24"),
        (SMALL, {}, [-24, 60, -24, -12], "W24"),
        (BIG, {"cap": 50}, [-40, 140, -60, -40], "W22"),
        (BIG, {"cap": 50}, [-40, 135, -55, -40], "W22"),
        (BIG, {"cap": 30}, [-30, 90, -30, -30], "W22"),
        (BIG, {"cap": 50, "stake": 2, "table_fee": 1}, [-81, 279, -121, -81], "W22"),
        (SMALL, {}, [0, 20, -20, 0], "W23"),
        (SMALL, {}, [-4, 16, -8, -4], "W20"),
        (BIG, {}, [-40, 120, -40, -40], "W21"),
        (SMALL, {}, [-4, 10, -4, -2], "W13"),
        (BIG, {}, [-8, 20, -8, -4], "W15"),
        (BIG, {"big_win_double": True}, [-40, 140, -60, -40], "W28"),
        (BIG, {}, [-40, 160, -80, -40], "W28"),
        (SMALL, {"wild_doubles": "wind"}, [-8, 20, -8, -4], "W32"),
        (BIG, {"tax": 50}, [-40, 140, -60, -40], "H3"),
        (SMALL, {}, [-8, 27, -15, -4], "W19"),
    ],
)
def test_a_wrong_payment_cites_the_rule_that_explains_it(hand, options, paid, rule):
    at = won(*hand, **options)
    assert at.send("settled", points=paid) == "wrong_settlement"
    assert at.table.findings[0].rule == rule


def test_the_fast_path_runs_under_every_option_of_play_that_there_is():
    options = {
        "kong_tiles": "skins",
        "dead_tiles": 0,
        "min_win": 8,
        "next_dealer": "winner",
        "big_win_wilds": 2,
    }
    assert fast_path_knows(Seated(**options).table.options)
