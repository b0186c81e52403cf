"""Multipliers, factors, caps, liability and stake (W18 to W24)."""

from math import prod

import pytest

from projections.games.wuhan import GAME
from tests.projections.games.wuhan.seated import Seated, ready

PUNGS = "111m 444p 77p 33m"


def won(hand="123m 456p 78p 55m", tile="9p", by=2, **options):
    """Seat 1, with one pung, wins on the discard of seat `by`, or on its own draw."""
    at = ready(hand, **options)
    at.idle(until_turn=by, keep=tile)
    at.draw(1, tile) if by == 1 else at.throw(by, tile)
    assert at.win(1) is None
    return at


@pytest.mark.parametrize(
    ("hand", "tile", "by", "points"),
    [
        ("123m 456p 78p 55m", "9p", 2, [-8, 20, -8, -4]),
        ("123m 456p 78p 55m", "9p", 0, [-16, 24, -4, -4]),
        ("123m 456p 78p 55m", "9p", 1, [-16, 32, -8, -8]),
        ("123m 456p 7pS 55m", "9p", 2, [-4, 10, -4, -2]),
        (PUNGS, "7p", 2, [-40, 140, -60, -40]),
        (PUNGS, "7p", 1, [-60, 180, -60, -60]),
    ],
)
def test_dealer_discarder_self_draw_and_hard_each_have_their_factor(hand, tile, by, points):
    assert won(hand, tile, by).result["points"] == points


def test_a_share_is_the_product_of_its_named_factors():
    debt = won(PUNGS, "7p").table.settlements[0].win.owed[2]
    assert [f.name for f in debt.factors] == ["big_base", "winner", "payer", "hard", "discarder"]
    assert prod(f.times / f.per for f in debt.factors) == debt.value == 60


@pytest.mark.parametrize(("scoring", "value"), [("kaikou", 128), ("koukou", 256)])
def test_a_multiplier_counts_openings_kongs_reds_and_wilds(scoring, value):
    at = Seated(scoring=scoring)
    at.deal("1m", "111m 222m 3333m C S 4m")
    at.discard(0, "1m")
    at.claim(1, "kong", "111m")
    for kind, tile in (("concealed", "3m"), ("red", "C"), ("wild", "S")):
        at.draw(1, "9p")
        at.kong(1, kind, tile)
    at.throw(1, "9p")
    at.throw(2, "2m")
    at.claim(1, "pung", "22m")
    at.kong(1, "added", "2m")
    assert (at.codes, at.view["multipliers"]) == ([], [1, value, 1, 1])


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({"cap": 50}, [-40, 130, -50, -40]),
        ({"cap": 40}, [-40, 120, -40, -40]),
        ({"cap": 39}, [-139, 417, -139, -139]),
        ({"cap": 39, "golden": 45, "stake": 2}, [-90, 270, -90, -90]),
    ],
)
def test_the_golden_cap_needs_all_three_strictly_over_the_cap(options, points):
    assert won(PUNGS, "7p", **options).result["points"] == points


def test_a_win_on_a_replacement_has_no_self_draw_factor():
    at = ready()
    at.idle(until_turn=1, keep="9p")
    at.draw(1, "C")
    at.discard(1, "C")
    at.draw(1, "9p")
    at.win(1)
    assert (at.result["patterns"], at.result["points"]) == (["after_kong"], [-80, 240, -80, -80])


def test_a_win_in_the_last_round_has_no_self_draw_factor():
    at = ready(dead_tiles=19)
    at.idle(until_left=23, keep="9p")
    at.draw(1, "9p")
    at.win(1)
    assert (at.result["patterns"], at.result["points"]) == (["last_round"], [-40, 120, -40, -40])


def robbable():
    at = ready(others=("", "", "999p"))
    at.throw(2, "9p")
    at.claim(3, "pung", "99p")
    at.kong(3, "added", "9p")
    return at


def test_the_robbed_seat_pays_for_all_and_its_kong_stays_a_pung():
    at = robbable()
    assert at.win(1) is None
    assert (at.result["points"], at.result["liable"]) == ([0, 200, 0, -200], 3)
    assert [meld["kind"] for meld in at.view["melds"][3]] == ["pung"]


def test_a_kong_cannot_be_robbed_once_it_is_replaced():
    at = robbable()
    at.draw(3, "1m")
    assert at.win(1) == "false_win"


def all_claimed(sets, pair, seat_0="", seat_0_opens=False):
    """Seat 1 pungs four tiles, from seats 0, 2, 3 and 2, and waits on `pair`, which seat 0 draws."""
    at = Seated(cap=10_000)
    first, *later = sets.split()
    at.deal(f"{first} {seat_0}", " ".join(t * 2 for t in sets.split()) + f" {pair} EEE W")
    at.discard(0, first)
    for tile, spare, giver in zip([first, *later], "EEEW", (0, 2, 3, 2), strict=True):
        if tile != first:
            at.idle(until_turn=giver, keep=f"{sets} {pair} 29p")
            at.throw(giver, tile)
        at.claim(1, "pung", tile * 2)
        at.discard(1, spare)
    if seat_0_opens:
        at.throw(2, "9p")
        at.claim(0, "pung", "99p")
        at.discard(0, "1p")
        at.throw(1, "2p")
    at.idle(until_turn=0, keep=pair)
    at.throw(0, pair)
    assert at.codes == []
    return at


@pytest.mark.parametrize(
    ("seat_0", "liable"), [("99p 1p 123p 456p 78p 55p", None), ("99p 1p 123p 456p 78p 5p 6m", 0)]
)
def test_the_discarder_pays_for_an_all_claimed_win_unless_ready(seat_0, liable):
    at = all_claimed("1m 3m 4m 3p", "9m", seat_0, seat_0_opens=True)
    at.win(1)
    assert (at.result["patterns"], at.result["liable"]) == (["all_claimed", "all_pungs"], liable)


def test_whoever_fed_the_third_opening_of_one_suit_pays_before_any_other_case():
    at = all_claimed("1m 3m 4m 7m", "9m")
    at.win(1)
    assert (at.result["points"], at.result["liable"]) == ([0, 420, 0, -420], 3)


def test_liability_is_unchecked_only_where_an_unknown_hand_could_be_ready():
    at = all_claimed("1m 3m 4m 3p", "9m", "99p 1p", seat_0_opens=True)
    at.table.current.unknown.append(0)
    at.win(1)
    assert not at.table.settlements[0].judged
    at = all_claimed("1m 3m 4m 3p", "9m")
    at.table.current.unknown.append(0)
    at.win(1)
    assert at.result["liable"] == 0


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({}, []),
        ({"cap": 1000}, []),
        ({"cap": 25}, ["W22"]),
        ({"stake": 2}, ["W24"]),
        ({"big_win_wilds": 0}, ["W14"]),
    ],
)
def test_two_scorings_differ_by_the_rules_whose_options_bite(options, rules):
    at = won("111m 444p 77p 3mS", "7p")
    again = Seated(**options).table
    again.replay(at.events[1:])
    assert GAME.rules_behind(at.table.settlements[0], again.settlements[0]) == rules
