"""What explanations, views and the other answers of the game say."""

from projections.games.guandan import GAME
from tests.projections.games.guandan.seated import Seated, hands


def test_a_play_is_told_with_its_readings_its_wilds_and_what_it_had_to_beat():
    seated = Seated("77")
    seated.deal()
    seated.play(0, "SA CA DA S2 C2")
    seated.play(1, "S5 C5 SK CK H7")
    text, rules = seated.told()
    assert text.startswith("Seat 1 played a full house of 5s or a full house of Ks, which doesn't beat")
    assert "In a full house of Ks, the wild stands for a K." in text
    assert "It had to beat a full house of As from seat 0." in text
    assert {"G4", "G6", "G11"} <= rules
    assert "三带二（三张K）压不过三带二（三张A）：牌型相同，但点数并不更大。" in seated.told("zh")[0]


def test_a_wild_in_a_straight_flush_stands_for_a_card_of_that_suit():
    seated = Seated("77")
    seated.deal()
    seated.play(0, "S9 H7 SJ SQ SK", "straight_flush")
    assert "the wild stands for ♠10." in seated.told()[0]
    assert "逢人配当黑桃10" in seated.told("zh")[0]


def test_a_tribute_is_told_with_who_owed_what_to_whom():
    seated = Seated("55", start={"order": [0, 1, 2]})
    seated.deal(hands("HR HR", "", "", "SB SA"))
    seated.pay(3, 0, "SA")
    assert (
        "Seat 3 came last, and owes seat 0 its highest card, wilds excepted: a small joker."
        in seated.told()[0]
    )


def test_after_a_double_down_neither_payer_is_said_to_be_last():
    seated = Seated("55", start={"order": [0, 2]})
    seated.deal(hands("HR HR", "SK", "", "SB SA"))
    seated.pay(3, 0, "SB")
    assert seated.told()[0].startswith("Seat 3 paid a small joker to seat 0. Seat 3 lost a double-down, and")
    assert "3号位被双下，应向" in seated.told("zh")[0]


def test_a_refusal_with_no_event_is_told_at_the_lead():
    seated = Seated("55", start={"order": [0, 1, 2]})
    seated.deal(hands("S9", "", "", "HR HR"))
    seated.play(0, "S9")
    text, rules = seated.told("zh")
    assert text.startswith("3号位抓到了两张大王，抗贡，无需进贡。 本局由0号位先出牌。")
    assert "G20" in rules


def test_a_settlement_is_told_step_by_step_beside_what_the_server_paid():
    seated = Seated("Q9", start={"lasts": [0, 2, 0, 0]}, preset="next_lead")
    settlement = seated.finish(0, 2)
    seated.log("settled", points=[3, -5, 3, -3])
    assert [(*line.rules, line.text) for line in GAME.explain_settlement(settlement, "en")] == [
        ("G16", "Seat 0 went out first and its partner second: a double-down for seats 0 and 2."),
        ("G21", "That result is worth 3 levels in this room."),
        ("G22", "Seat 1 was last for 3 deals running, which drops its team 1 level."),
        ("G21", "A level never goes below 2 or above the goal, A."),
        ("G21", "Seats 0 and 2 go from level Q to level A."),
        ("G22", "Seats 1 and 3 go from level 9 to level 8."),
        (
            "G24",
            "The winners really rose 2 levels and the losers really dropped 1 level:"
            " each winner gets 3, and each loser loses 3.",
        ),
        ("G24", "The rules give +3 to seat 0, -3 to seat 1, +3 to seat 2, -3 to seat 3."),
        ("G24", "The server paid +3 to seat 0, -5 to seat 1, +3 to seat 2, -3 to seat 3."),
        ("G24", "Seat 1 is owed 2 more."),
    ]


def test_a_seat_sees_its_own_hand_the_trick_and_the_sizes():
    seated = Seated()
    seated.deal(hands("S9 HR", "SK", "", ""))
    seated.play(0, "S9")
    seated.passes(1)
    view = seated.view([0])
    assert (view["hands"][0][0], view["hands"][1:]) == ("HR", [None] * 3)
    assert (view["turn"], view["hand_sizes"], view["wild"]) == (2, [26, 27, 27, 27], "H2")
    assert [(move["seat"], move["pass"]) for move in view["trick"]] == [(0, False), (1, True)]
    assert view["to_beat"]["readings"] == [{"kind": "single", "rank": "9", "size": 1}]
    assert seated.view([])["hands"] == [None] * 4


def test_the_final_table_stays_in_view_beside_the_new_levels():
    seated = Seated()
    seated.finish(1, 3)
    view = seated.view()
    assert (view["in_deal"], view["turn"], view["order"]) == (False, None, [1, 3])
    assert (view["level"], view["owner"], view["levels"]) == ("2", 0, ["2", "6"])
    assert view["trick"][-1]["cards"] == ["S3", "C3", "D3"]


def test_redacting_drops_meta_and_other_seats_hands():
    event = {"type": "dealt", "hands": [["S2"], ["S3"], None, ["S5"]], "level": "2", "meta": {"seed": 1}}
    assert GAME.redact(event, [1]) == {"type": "dealt", "hands": [None, ["S3"], None, None], "level": "2"}
    assert event["hands"][0] == ["S2"]
