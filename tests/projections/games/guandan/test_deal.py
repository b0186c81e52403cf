"""Turns, tricks and the end of a deal, and how play goes on after a finding."""

import pytest

from tests.projections.games.guandan.sitting import Sitting, hands


def dealt(*args, **options):
    sitting = Sitting(*args, **options)
    sitting.deal()
    return sitting


@pytest.mark.parametrize(("seat", "code"), [(0, "out_of_turn"), (1, None), (2, None), (3, "out_of_turn")])
def test_a_holder_of_the_shown_card_leads_the_first_deal(seat, code):
    sitting, cards = Sitting(), hands("", "S9", "S9", "")
    sitting.deal(cards, shown="S9")
    assert sitting.play(seat, cards[seat][0]) == code


def test_a_pass_does_not_bar_a_later_play_in_the_trick():
    sitting = dealt()
    assert [sitting.play(0, "S3"), sitting.passes(1), sitting.play(2, "S4"), sitting.passes(3, 0)] == [
        None
    ] * 4
    assert sitting.play(1, "S5") is None


def test_after_a_pass_on_lead_the_next_seat_leads():
    sitting = dealt()
    sitting.play(0, "SA")
    sitting.passes(1, 2, 3)
    assert sitting.passes(0) == "pass_on_lead"
    assert sitting.play(1, "S3") is None


def test_play_goes_on_from_a_move_out_of_turn_and_the_trick_still_ends():
    sitting = dealt()
    sitting.play(0, "SA")
    assert sitting.passes(3) == "out_of_turn"
    assert sitting.play(0, "S3 C3") is None


@pytest.mark.parametrize(("rule", "heir", "other"), [("partner", 2, 1), ("next", 1, 2)])
def test_the_lead_of_a_player_who_is_out_goes_where_the_room_says(rule, heir, other):
    for seat, found in ((heir, []), (other, [("out_of_turn", "G15")])):
        sitting = dealt(lead_after_out=rule)
        sitting.go_out(0)
        sitting.passes(1, 2, 0, 3, 0)
        sitting.play(seat, "S3")
        assert [(finding.code, finding.rule) for finding in sitting.table.findings] == found


def test_a_seat_that_is_out_does_not_go_out_again():
    sitting = dealt()
    sitting.go_out(0)
    assert sitting.play(0, "S9") == "out_of_turn"
    assert (sitting.view()["order"], sitting.view()["turn"]) == ([0], 1)


def test_implied_passes_are_supplied_but_the_table_must_still_be_beaten():
    sitting = dealt(passes="implied")
    sitting.play(0, "S9")
    assert sitting.play(3, "SK") is None
    assert sitting.play(3, "S3 C3") is None
    assert sitting.play(1, "S4") == "does_not_beat"


def test_with_implied_passes_a_play_by_the_heir_is_a_lead():
    sitting = dealt(passes="implied")
    sitting.go_out(0)
    sitting.passes(1)
    assert sitting.play(2, "S4") is None


def test_with_implied_passes_a_play_out_of_turn_leads_a_new_trick():
    sitting = dealt(passes="implied")
    sitting.play(0, "S9")
    sitting.passes(1)
    assert sitting.play(1, "S3 C3") == "out_of_turn"
    assert [move["seat"] for move in sitting.view()["trick"]] == [1]


def test_the_losers_may_play_on_until_an_event_of_another_type():
    sitting = Sitting()
    sitting.finish(0, 2)
    assert [sitting.play(1, "S3 C9"), sitting.log("noted", what="x"), sitting.passes(3, 0)] == [None] * 3
    assert sitting.play(0, "S3") == "out_of_place"
    assert sitting.log("settled", order=[0, 2, 3, 1]) is None
    assert sitting.passes(3) == "out_of_place"


def test_an_illegal_play_replaces_the_table():
    sitting = dealt()
    sitting.play(0, "SK")
    assert sitting.play(1, "S4 C4") == "does_not_beat"
    assert sitting.play(2, "S5 C5") is None
    assert sitting.play(3, "S5 C9") == "not_a_combination"
    assert sitting.play(0, "S3") is None
    assert sitting.play(1, "S9", "pair") == "wrong_claim"
    assert sitting.play(2, "S8") == "does_not_beat"


def test_a_hand_that_lacked_a_card_is_unknown_from_then_on():
    sitting = Sitting()
    sitting.deal(hands("HR", "HR", "", ""))
    assert sitting.play(0, "HR HR") == "not_held"
    assert (sitting.view()["hands"][0], sitting.view()["hand_sizes"][0]) == (None, 25)
    sitting.pass_round()
    assert sitting.play(0, "HR") is None
    assert sitting.table.unchecked == ["deal 1, unknown hand of seat 0: the cards played after seq 3"]


def test_an_unknown_hand_cannot_play_more_than_it_has_left():
    sitting = dealt()
    for _ in range(4):
        sitting.play(0, "S3 C3 S4 C4 S5 C5")
        sitting.pass_round()
    assert sitting.play(0, "S9 C9 D9 H9") == "not_held"
    assert sitting.view()["order"] == [0]


def test_a_bad_deal_makes_only_the_hands_concerned_unknown():
    sitting, cards = Sitting(), hands("HR", "HR", "S3", "")
    cards[2][0] = "HR"
    assert sitting.deal(cards) == "bad_deal"
    assert [hand is None for hand in sitting.view()["hands"]] == [True, True, True, False]

    sitting, cards = Sitting(), hands("", "", "", "")
    cards[1].pop()
    assert sitting.deal(cards) == "bad_deal"
    assert [hand is None for hand in sitting.view()["hands"]] == [False, True, False, False]
    assert sitting.view()["hand_sizes"] == [27, 26, 27, 27]


def test_a_deal_inside_a_deal_abandons_it_and_keeps_level_and_tribute():
    sitting = dealt("59", start={"order": [1, 0, 3]})
    assert sitting.deal() == "out_of_place"
    view = sitting.view()
    assert (view["deal"], view["level"], view["tribute"]["payers"]) == (2, "9", [2])
    assert sitting.table.settlements == []


def test_nothing_but_a_result_or_a_note_may_follow_the_end_of_the_match():
    sitting = dealt()
    sitting.log("match_ended")
    assert [sitting.deal(), sitting.play(0, "S3"), sitting.pay(0, 1, "SA")] == ["out_of_place"] * 3
    assert sitting.log("player_quit", seat=1) is None
    assert sitting.log("settled", points=[0] * 4, levels=["A", "A"], order=[3]) is None
    assert sitting.log("settled") == "out_of_place"
    assert [settlement.void for settlement in sitting.table.settlements] == [True]


@pytest.mark.parametrize(("seat", "code"), [(0, None), (1, None), (2, "out_of_turn")])
def test_after_passing_on_its_lead_that_seat_or_the_next_may_lead(seat, code):
    sitting = Sitting()
    sitting.deal()
    sitting.play(0, "SK")
    assert sitting.passes(1, 2, 3, 0) == "pass_on_lead"
    assert sitting.play(seat, "C4") == code
    assert sitting.view()["turn"] == seat + 1


def test_what_went_unchecked_can_be_said_in_chinese():
    sitting = Sitting()
    sitting.deal()
    assert [line.zh for line in sitting.table.unchecked] == [
        "第1局，0、1、2、3号位手牌未知：所出的牌是否在手中"
    ]
