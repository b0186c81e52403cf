"""Turns, tricks and the end of a deal, and how play goes on after a finding."""

import pytest

from tests.projections.games.guandan.seated import Seated, hands


def dealt(*args, **options):
    seated = Seated(*args, **options)
    seated.deal()
    return seated


@pytest.mark.parametrize(("seat", "code"), [(0, "out_of_turn"), (1, None), (2, None), (3, "out_of_turn")])
def test_a_holder_of_the_shown_card_leads_the_first_deal(seat, code):
    seated, cards = Seated(), hands("", "S9", "S9", "")
    seated.deal(cards, shown="S9")
    assert seated.play(seat, cards[seat][0]) == code


def test_a_pass_does_not_bar_a_later_play_in_the_trick():
    seated = dealt()
    assert [seated.play(0, "S3"), seated.passes(1), seated.play(2, "S4"), seated.passes(3, 0)] == [None] * 4
    assert seated.play(1, "S5") is None


def test_after_a_pass_on_lead_the_next_seat_leads():
    seated = dealt()
    seated.play(0, "SA")
    seated.passes(1, 2, 3)
    assert seated.passes(0) == "pass_on_lead"
    assert seated.play(1, "S3") is None


def test_play_goes_on_from_a_move_out_of_turn_and_the_trick_still_ends():
    seated = dealt()
    seated.play(0, "SA")
    assert seated.passes(3) == "out_of_turn"
    assert seated.play(0, "S3 C3") is None


@pytest.mark.parametrize(("rule", "heir", "other"), [("partner", 2, 1), ("next", 1, 2)])
def test_the_lead_of_a_player_who_is_out_goes_where_the_room_says(rule, heir, other):
    for seat, found in ((heir, []), (other, [("out_of_turn", "G15")])):
        seated = dealt(lead_after_out=rule)
        seated.go_out(0)
        seated.passes(1, 2, 0, 3, 0)
        seated.play(seat, "S3")
        assert [(finding.code, finding.rule) for finding in seated.table.findings] == found


def test_a_seat_that_is_out_does_not_go_out_again():
    seated = dealt()
    seated.go_out(0)
    assert seated.play(0, "S9") == "out_of_turn"
    assert (seated.view()["order"], seated.view()["turn"]) == ([0], 1)


def test_implied_passes_are_supplied_but_the_table_must_still_be_beaten():
    seated = dealt(passes="implied")
    seated.play(0, "S9")
    assert seated.play(3, "SK") is None
    assert seated.play(3, "S3 C3") is None
    assert seated.play(1, "S4") == "does_not_beat"


def test_with_implied_passes_a_play_by_the_heir_is_a_lead():
    seated = dealt(passes="implied")
    seated.go_out(0)
    seated.passes(1)
    assert seated.play(2, "S4") is None


def test_with_implied_passes_a_play_out_of_turn_leads_a_new_trick():
    seated = dealt(passes="implied")
    seated.play(0, "S9")
    seated.passes(1)
    assert seated.play(1, "S3 C3") == "out_of_turn"
    assert [move["seat"] for move in seated.view()["trick"]] == [1]


def test_the_losers_may_play_on_until_an_event_of_another_type():
    seated = Seated()
    seated.finish(0, 2)
    assert [seated.play(1, "S3 C9"), seated.log("noted", what="x"), seated.passes(3, 0)] == [None] * 3
    assert seated.play(0, "S3") == "out_of_place"
    assert seated.log("settled", order=[0, 2, 3, 1]) is None
    assert seated.passes(3) == "out_of_place"


def test_an_illegal_play_replaces_the_table():
    seated = dealt()
    seated.play(0, "SK")
    assert seated.play(1, "S4 C4") == "does_not_beat"
    assert seated.play(2, "S5 C5") is None
    assert seated.play(3, "S5 C9") == "not_a_combination"
    assert seated.play(0, "S3") is None
    assert seated.play(1, "S9", "pair") == "wrong_claim"
    assert seated.play(2, "S8") == "does_not_beat"


def test_a_hand_that_lacked_a_card_is_unknown_from_then_on():
    seated = Seated()
    seated.deal(hands("HR", "HR", "", ""))
    assert seated.play(0, "HR HR") == "not_held"
    assert (seated.view()["hands"][0], seated.view()["hand_sizes"][0]) == (None, 25)
    seated.pass_round()
    assert seated.play(0, "HR") is None
    assert seated.table.unchecked == ["deal 1, unknown hand of seat 0: the cards played after seq 3"]


def test_an_unknown_hand_cannot_play_more_than_it_has_left():
    seated = dealt()
    for _ in range(4):
        seated.play(0, "S3 C3 S4 C4 S5 C5")
        seated.pass_round()
    assert seated.play(0, "S9 C9 D9 H9") == "not_held"
    assert seated.view()["order"] == [0]


def test_a_bad_deal_makes_only_the_hands_concerned_unknown():
    seated, cards = Seated(), hands("HR", "HR", "S3", "")
    cards[2][0] = "HR"
    assert seated.deal(cards) == "bad_deal"
    assert [hand is None for hand in seated.view()["hands"]] == [True, True, True, False]

    seated, cards = Seated(), hands("", "", "", "")
    cards[1].pop()
    assert seated.deal(cards) == "bad_deal"
    assert [hand is None for hand in seated.view()["hands"]] == [False, True, False, False]
    assert seated.view()["hand_sizes"] == [27, 26, 27, 27]


def test_a_deal_inside_a_deal_abandons_it_and_keeps_level_and_tribute():
    seated = dealt("59", start={"order": [1, 0, 3]})
    assert seated.deal() == "out_of_place"
    view = seated.view()
    assert (view["deal"], view["level"], view["tribute"]["payers"]) == (2, "9", [2])
    assert seated.table.settlements == []


def test_nothing_but_a_result_or_a_note_may_follow_the_end_of_the_match():
    seated = dealt()
    seated.log("match_ended")
    assert [seated.deal(), seated.play(0, "S3"), seated.pay(0, 1, "SA")] == ["out_of_place"] * 3
    assert seated.log("player_quit", seat=1) is None
    assert seated.log("settled", points=[0] * 4, levels=["A", "A"], order=[3]) is None
    assert seated.log("settled") == "out_of_place"
    assert [settlement.void for settlement in seated.table.settlements] == [True]


@pytest.mark.parametrize(("seat", "code"), [(0, None), (1, None), (2, "out_of_turn")])
def test_after_passing_on_its_lead_that_seat_or_the_next_may_lead(seat, code):
    seated = Seated()
    seated.deal()
    seated.play(0, "SK")
    assert seated.passes(1, 2, 3, 0) == "pass_on_lead"
    assert seated.play(seat, "C4") == code
    assert seated.view()["turn"] == seat + 1


def test_what_went_unchecked_can_be_said_in_chinese():
    seated = Seated()
    seated.deal()
    assert [line.zh for line in seated.table.unchecked] == [
        "第1局，0、1、2、3号位手牌未知：所出的牌是否在手中"
    ]
