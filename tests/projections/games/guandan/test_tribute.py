"""Tribute, its return and its refusal. The level is 5 throughout."""

import pytest

from tests.projections.games.guandan.seated import UNKNOWN, Seated, hands

# Seat 3 has a wild, and a level card above its ace.
ORDINARY = hands("HR HR S3 S3 SK", "SB SB", "", "H5 S5 SA")


def after(order, cards=ORDINARY, **options):
    seated = Seated("55", start={"order": order}, **options)
    seated.deal(cards)
    return seated


@pytest.mark.parametrize(
    ("seat", "to", "card", "reason"),
    [
        (3, 0, "S5", None),
        (3, 0, "SA", "not_highest"),
        (3, 0, "H5", "wild_paid"),
        (3, 0, "HR", "tribute_not_held"),
        (3, 2, "S5", "wrong_receiver"),
        (1, 0, "SB", "wrong_payer"),
    ],
)
def test_the_last_player_pays_the_first_its_highest_card_but_a_wild(seat, to, card, reason):
    seated = after([0, 1, 2])
    assert seated.pay(seat, to, card) == (reason and "wrong_tribute")
    assert [found.reason for found in seated.table.findings] == [reason] * bool(reason)


def test_tribute_is_due_between_partners_too():
    assert after([1, 0, 2]).pay(3, 1, "S5") is None


def test_the_payer_leads_and_may_play_the_card_returned():
    for seat, card, code in ((3, "S3", None), (0, "S5", "out_of_turn")):
        seated = after([0, 1, 2])
        assert [seated.pay(3, 0, "S5"), seated.give_back(0, 3, "S3")] == [None, None]
        assert seated.play(seat, card) == code


def test_the_first_move_is_at_fault_while_anything_is_owed():
    assert after([0, 1, 2]).play(3, "SA") == "wrong_tribute"
    seated = after([0, 1, 2])
    seated.pay(3, 0, "S5")
    assert seated.passes(1) == "wrong_return"
    assert seated.give_back(0, 3, "S3") == "out_of_place"


def test_after_a_wrong_tribute_the_card_has_moved_and_anyone_leads():
    seated = after([0, 1, 2])
    seated.pay(3, 0, "H5")
    seated.give_back(0, 3, "S3")
    seated.play(0, "H5")
    assert seated.codes() == ["wrong_tribute"]


def test_a_tribute_not_held_makes_both_hands_unknown():
    seated = after([0, 1, 2])
    seated.pay(3, 0, "HR")
    assert [hand is None for hand in seated.view()["hands"]] == [True, False, False, True]
    assert seated.view()["hand_sizes"] == [28, 27, 27, 26]
    assert "unknown hands of seats 0, 3: the cards played after seq 3" in seated.table.unchecked[-1]


@pytest.mark.parametrize(
    ("rule", "card", "code"),
    [("any", "SK", None), ("low", "S3", None), ("low", "SK", "wrong_return"), ("low", "S5", "wrong_return")],
)
def test_a_low_return_is_two_to_ten_and_not_of_the_level(rule, card, code):
    seated = after([0, 1, 2], return_card=rule)
    seated.pay(3, 0, "S5")
    assert seated.give_back(0, 3, card) == code


def test_a_hand_with_no_low_card_may_return_any():
    high = ["HR", *[suit + rank for rank in "JQK" for suit in "SHCD"] * 2, "SA", "SA"]
    seated = after([0, 1, 2], [high, None, None, None], return_card="low")
    seated.pay(3, 0, "CA")
    assert seated.give_back(0, 3, "SK") is None


@pytest.mark.parametrize(
    ("variant", "cards", "to_first", "leaders"),
    [
        ("by_size", ("SA", "SB"), {3}, {3}),
        ("by_size", ("SA", "CA"), {1, 3}, {1, 3}),
        ("by_size_then_seat", ("SA", "SB"), {3}, {3}),
        ("by_size_then_seat", ("SA", "CA"), {1}, {1}),
        ("by_seat", ("SA", "SB"), {1}, {3}),
        ("by_seat", ("SA", "CA"), {1}, {1}),
        ("any", ("SA", "SB"), {1, 3}, {1, 3}),
    ],
)
def test_double_tribute_is_paired_and_led_as_the_variant_says(variant, cards, to_first, leaders):
    card_of = dict(zip((1, 3), cards, strict=True))
    for payer in (1, 3):
        for leader in range(4):
            seated = after([0, 2], UNKNOWN, double_tribute=variant)
            assert seated.pay(payer, 0, card_of[payer]) is None
            assert seated.give_back(0, payer, "S3") is None
            assert seated.pay(payer ^ 2, 2, card_of[payer ^ 2]) == (
                None if payer in to_first else "wrong_tribute"
            )
            assert seated.give_back(2, payer ^ 2, "S3") is None
            may_lead = leader in leaders or payer not in to_first
            assert seated.play(leader, "S9") == (None if may_lead else "out_of_turn")


def test_after_a_wrong_payment_the_second_is_not_blamed_for_the_pairing():
    seated = after([0, 2])
    assert seated.pay(3, 0, "SA") == "wrong_tribute"
    assert seated.pay(1, 2, "SB") is None
    assert seated.pay(1, 2, "SB") == "out_of_place"


def test_both_big_jokers_between_the_payers_refuse_with_or_without_an_event():
    split = hands("S9", "HR", "", "HR")
    assert after([0, 2], split).play(0, "S9") is None
    assert after([0, 2], split).play(1, "HR") == "out_of_turn"
    assert after([0, 2], split).pay(1, 0, "HR") == "wrong_tribute"
    seated = after([0, 2], split)
    assert seated.log("tribute_refused") is None
    assert seated.log("tribute_refused") == "out_of_place"
    assert seated.pay(1, 0, "HR") == "wrong_tribute"


def test_after_a_wrong_refusal_nothing_is_owed():
    seated = after([0, 1, 2])
    assert seated.log("tribute_refused") == "wrong_tribute"
    assert seated.play(1, "SB") is None


def test_an_unknown_payer_may_have_refused_unless_a_big_joker_is_seen_elsewhere():
    assert after([0, 1, 2], [None, ORDINARY[1], None, None]).play(0, "S3") is None
    assert after([0, 1, 2], [ORDINARY[0], None, None, None]).play(0, "S3") == "wrong_tribute"


def test_without_tribute_none_may_be_paid_and_anyone_leads():
    seated = after([0, 1, 2], tribute=False)
    assert seated.pay(3, 0, "S5") == "out_of_place"
    assert seated.play(1, "SB") is None


def test_a_return_must_be_held_and_may_be_the_tribute_itself():
    for card, code in (("S5", None), ("SB", "wrong_return")):
        seated = after([0, 1, 2])
        seated.pay(3, 0, "S5")
        assert seated.give_back(0, 3, card) == code
