"""Replay follows the table after a fault, so that one fault gives one finding."""

from tests.projections.games.wuhan.seated import Seated, ready


def test_a_deal_inside_a_deal_abandons_it_with_no_settlement():
    at = ready()
    assert at.deal("1m", dealer=0) == "out_of_place"
    assert at.discard(0, "1m") is None
    assert (at.table.deal, at.table.settlements) == (2, [])


def test_play_goes_on_from_the_seat_that_moved_out_of_turn():
    at = ready()
    assert at.draw(3, "1m") == "out_of_turn"
    assert at.discard(3, "1m") is at.draw(0, "2m") is None


def test_a_draw_out_of_turn_is_of_the_kind_that_was_due():
    at = Seated()
    at.deal("C", front="1p", back="9p 8p")
    at.kong(0, "red", "C")
    assert at.draw(2, "9p") == "out_of_turn"
    assert at.view["drawn"]["replacement"]
    assert (at.view["wall"][0], at.view["wall"][-1]) == ("1p", "8p")


def test_a_hand_that_lacked_a_tile_is_unknown_and_keeps_its_size():
    at = Seated()
    at.deal()
    assert at.discard(0, "1m") == "not_held"
    assert (at.view["hands"][0], at.view["hand_sizes"][0]) == (None, 13)
    at.throw(1, "2m")
    assert at.claim(0, "pung", "22m") is at.discard(0, "3m") is None
    at.draw(1, "4m")
    assert at.discard(1, "5m") == "not_held"


def test_an_unknown_hand_cannot_play_more_than_it_has():
    at = Seated()
    at.deal()
    assert at.kong(0, "concealed", "1m") == "not_held"
    for tile in ("2m", "3m", "4m"):
        at.draw(0, "9p")
        assert at.kong(0, "concealed", tile) is None
    at.draw(0, "9p")
    assert at.kong(0, "concealed", "5m") == "not_held"


def test_after_a_bad_deal_a_win_is_judged_on_its_moment_and_opening_and_the_servers_points_stand():
    at = Seated()
    assert at.deal("11111m", front="9p") == "bad_deal"
    at.discard(0, "7p")
    at.claim(2, "pung", "77p")
    at.discard(2, "1p")
    at.throw(3, "1m")
    at.win(2)
    at.send("settled", points=[-1, -2, 6, -3])
    assert at.codes == ["bad_deal"]
    assert (at.result["points"], at.result["winner"], at.result["patterns"]) == ([-1, -2, 6, -3], 2, [])
    assert "deal 1: the shape of seat 2's win, and so its points" in at.table.unchecked
    assert at.deal("11111m", dealer=1) == "bad_deal"
    at.discard(1, "1m")
    assert at.win(2) == "false_win"


def test_after_a_wrong_draw_the_seat_holds_the_tile_and_copies_are_not_counted():
    at = Seated()
    at.deal("1111m", front="9p")
    at.discard(0, "1m")
    assert at.draw(1, "1m") == "wrong_draw"
    assert at.discard(1, "1m") is at.throw(2, "1m") is None


def test_an_illegal_meld_or_kong_counts_as_declared():
    at = Seated()
    at.deal("9m", "", "19p 2p 3p 123m 456p 7p 55m")
    at.discard(0, "9m")
    assert at.claim(2, "pung", "19p") == "illegal_claim"
    assert at.kong(2, "wild", "2p") == "illegal_kong"
    at.draw(2, "8p")
    at.discard(2, "3p")
    at.throw(3, "9p")
    assert at.win(2) is None
    assert at.view["multipliers"][2] == 4


def test_a_false_win_draws_the_deal_excuses_its_result_and_frees_the_dealer():
    at = ready()
    at.throw(2, "2p")
    assert at.win(1) == "false_win"
    assert at.send("settled", points=[-1, 3, -1, -1]) is None
    assert (at.result["points"], at.result["winner"]) == ([0, 0, 0, 0], None)
    assert at.send("settled") == "out_of_place"
    assert at.deal(dealer=3) is None


def test_endless_illegal_kongs_still_give_a_table_and_a_score():
    at = ready(others=("", "C", ""))
    at.draw(2, "1m")
    for _ in range(200):
        at.kong(2, "wild", "1m")
        at.draw(2, "1m")
    at.kong(2, "red", "C")
    at.draw(2, "9p")
    at.discard(2, "9p")
    assert at.win(1) is None
    assert at.result["points"][2] == -300
    assert at.view["tiles_left"] == 0
