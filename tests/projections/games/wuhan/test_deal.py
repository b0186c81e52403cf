"""The deal, turns, claims, kongs and the last round (W1 to W10, W25, W26)."""

import pytest

from projections.games.wuhan import GAME
from projections.games.wuhan.tiles import special_tiles
from tests.projections.games.wuhan.seated import Seated, ready, tiles


@pytest.mark.parametrize(
    ("indicator", "variant", "wild", "reds"),
    [
        ("3p", "red", "4p", "C"),
        ("9s", "red", "1s", "C"),
        ("N", "red", "F", "C"),
        ("C", "red", "F", "C"),
        ("F", "red", "P", "C"),
        ("P", "red", "E", "C"),
        ("N", "red_green", "P", "CF"),
        ("C", "red_green", "P", "CF"),
        ("F", "red_green", "P", "CF"),
        ("P", "red_green", "E", "CF"),
        ("5m", "skins", "6m", "C 45m"),
        ("9m", "skins", "1m", "C 89m"),
        ("1m", "skins", "2m", "C 91m"),
        ("C", "skins", "F", "CWN"),
        ("P", "skins", "E", "CFP"),
    ],
)
def test_the_indicator_sets_the_wild_and_the_kong_tiles(indicator, variant, wild, reds):
    assert special_tiles(indicator, variant) == (wild, tuple(tiles(reds)))


def test_koukou_raises_the_default_golden_cap_and_quit_penalty():
    options = GAME.options(Seated(scoring="koukou", cap=100).events[0])
    assert (options["golden"], options["quit_penalty"]) == (300, 500)
    options = GAME.options(Seated().events[0])
    assert (options["cap"], options["golden"], options["quit_penalty"]) == (300, 400, 400)


@pytest.mark.parametrize(
    ("hands", "indicator"), [(["11111m"], "E"), (["1111m"], "1m"), (["", "1m" * 2 + "123456789p 234m"], "E")]
)
def test_a_fifth_copy_or_a_hand_of_the_wrong_size_is_a_bad_deal(hands, indicator):
    assert Seated().deal(*hands, indicator=indicator) == "bad_deal"


@pytest.mark.parametrize(("rule", "dealer"), [("rotate", 1), ("winner", 2)])
def test_the_deal_passes_on_when_another_seat_wins(rule, dealer):
    for claimed, code in ((dealer, None), (0, "wrong_dealer")):
        at = Seated(next_dealer=rule)
        at.deal("9m", "", "99m 1p 123m 456p 78p 55m")
        at.discard(0, "9m")
        at.claim(2, "pung", "99m")
        at.discard(2, "1p")
        at.throw(3, "9p")
        assert at.win(2) is None
        assert at.deal(dealer=claimed) == code


def test_the_dealer_moves_first_without_drawing():
    at = Seated()
    at.deal("1m")
    assert at.draw(0, "2m") == "out_of_place"
    assert at.discard(0, "1m") is None
    assert at.draw(1, "2m") is None


@pytest.mark.parametrize(
    ("seat", "meld", "own", "code"),
    [
        (1, "chow", "24m", None),
        (2, "chow", "45m", "illegal_claim"),
        (1, "chow", "25m", "illegal_claim"),
        (1, "chow", "2m 4p", "illegal_claim"),
        (1, "chow", "2m S", "illegal_claim"),
        (1, "chow", "245m", "illegal_claim"),
        (1, "chow", "12m", "not_held"),
        (3, "pung", "33m", None),
        (3, "pung", "333m", "illegal_claim"),
        (3, "kong", "333m", None),
        (3, "kong", "33m", "illegal_claim"),
        (0, "chow", "12m", "illegal_claim"),
    ],
)
def test_only_the_next_seat_chows_and_any_other_pungs_or_kongs(seat, meld, own, code):
    at = Seated()
    at.deal("123m", "245m 4p S", "45m", "333m")
    at.discard(0, "3m")
    assert at.claim(seat, meld, own) == code


def test_a_wild_is_in_no_meld_even_at_face_value():
    at = Seated()
    at.deal("3m", "24m", indicator="1m")
    at.discard(0, "3m")
    assert at.claim(1, "chow", "24m") == "illegal_claim"


@pytest.mark.parametrize("tile", ["S", "C", "F"])
def test_a_discarded_wild_or_kong_tile_cannot_be_claimed(tile):
    at = Seated(kong_tiles="red_green")
    at.deal(tile, tile * 2)
    at.discard(0, tile)
    assert at.claim(1, "pung", tile * 2) == "illegal_claim"


def test_a_discard_is_claimed_once_and_before_the_next_draw():
    at = Seated()
    at.deal("3m", "24m", "33m")
    at.discard(0, "3m")
    at.send("noted", what="timeout", seat=1)
    assert at.claim(1, "chow", "24m") is None
    assert at.claim(2, "pung", "33m") == "out_of_place"


@pytest.mark.parametrize(("kind", "tile"), [("concealed", "1m"), ("red", "C"), ("wild", "S")])
def test_a_kong_is_replaced_from_the_back_of_the_wall(kind, tile):
    for drawn, code in (("9p", None), ("1p", "wrong_draw")):
        at = Seated()
        at.deal("1111m 2m C S", front="1p", back="9p")
        assert at.kong(0, kind, tile) is None
        assert at.discard(0, "2m") == "out_of_place"
        assert at.draw(0, drawn) == code


@pytest.mark.parametrize(("kind", "tile"), [("concealed", "S"), ("red", "S"), ("wild", "C"), ("added", "1m")])
def test_a_kong_needs_the_tiles_of_its_kind(kind, tile):
    at = Seated()
    at.deal("SSSS C 1m")
    assert at.kong(0, kind, tile) == "illegal_kong"


def test_discarding_a_red_is_a_red_kong():
    at = Seated()
    at.deal("C", front="1p", back="9p")
    at.discard(0, "C")
    assert at.draw(0, "9p") is None
    assert (at.view["set_aside"][0], at.view["discards"][0], at.view["multipliers"][0]) == (["C"], [], 2)


@pytest.mark.parametrize(("seat", "tile", "aside"), [(0, "9p", ["S"]), (1, "1p", [])])
def test_a_discarded_wild_is_a_kong_only_if_the_same_seat_draws(seat, tile, aside):
    at = Seated(wild_kong=4)
    at.deal("S", front="1p", back="9p")
    at.discard(0, "S")
    assert at.draw(seat, tile) is None
    assert (at.view["set_aside"][0], at.view["multipliers"][0]) == (aside, 4)


def near_the_end(left):
    """With no dead tiles, a seat with a red and a wild has just drawn, and `left` tiles remain."""
    at = Seated(dead_tiles=0)
    held = ["CC SS", "C S", "", "C S"] if left == 5 else ["C S", "C S", "CC SS", ""]
    at.deal(f"1m {held[0]}", *held[1:])
    at.discard(0, "1m")
    at.idle(until_left=left + 1, keep="2m")
    seat = at.view["turn"]
    at.draw(seat, "2m")
    return at, seat


@pytest.mark.parametrize(("left", "code"), [(5, None), (4, "illegal_kong")])
def test_a_kong_needs_more_than_four_tiles_in_the_wall(left, code):
    at, seat = near_the_end(left)
    assert at.kong(seat, "red", "C") == code


@pytest.mark.parametrize("tile", ["C", "S"])
def test_a_red_or_wild_thrown_at_a_short_wall_doubles_but_is_not_replaced(tile):
    at, seat = near_the_end(4)
    at.discard(seat, tile)
    assert at.view["multipliers"][seat] == 2
    assert at.draw(seat, "3m") == "out_of_turn"


def test_in_the_last_round_each_seat_draws_once_and_then_the_deal_is_drawn():
    at = Seated(dead_tiles=20)
    at.deal("1m")
    at.discard(0, "1m")
    at.idle(until_left=24, keep="2222m 3m")
    first = at.view["turn"]
    for step in range(4):
        assert at.send("exhausted") == "out_of_place"
        assert at.draw((first + step) % 4, "2m") is None
        assert at.discard((first + step) % 4, "2m") == "out_of_place"
    assert at.draw(first, "3m") == "out_of_place"
    assert at.send("exhausted") is None
    assert (at.result["points"], at.result["winner"]) == ([0, 0, 0, 0], None)
    assert at.deal(dealer=1) == "wrong_dealer"


def test_a_fifth_copy_cannot_be_drawn_from_an_unknown_wall():
    at = Seated()
    at.deal("111m", indicator="1m")
    at.discard(0, "1m")
    assert at.draw(1, "1m") == "wrong_draw"


def test_fleeing_costs_the_penalty_times_the_stake_and_leaving_is_free():
    at = ready(stake=3, quit_penalty=50)
    at.send("player_quit", seat=2)
    assert (at.result["points"], at.result["quit"], at.table.ended) == ([0, 0, -150, 0], 2, True)
    assert at.draw(2, "1m") == at.deal() == "out_of_place"
    at = Seated()
    at.send("player_quit", seat=2)
    assert (at.result["points"], at.result["deal"]) == ([0, 0, 0, 0], 0)


def test_a_dissolved_table_voids_its_deal():
    at = ready()
    at.send("match_ended")
    assert at.result["void"]
    assert at.send("settled", points=[1, -1, 0, 0]) == "wrong_settlement"
