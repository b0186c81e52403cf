import pytest

from tests.events.files.readers.records import respelt


@pytest.mark.parametrize(
    ("written", "card"),
    [
        *((name, "HT") for name in ("h10", "10H", "♥10", "10♡", "♥️10", "红桃10", "红心 10", "Ｈ１０", "th")),
        *(
            ("黑桃A", "SA"),
            ("♣j", "CJ"),
            ("方片2", "D2"),
            ("大王", "HR"),
            ("小王", "SB"),
            ("Big Joker", "HR"),
        ),
    ],
)
def test_a_card_is_read_as_people_write_it(written, card):
    assert respelt("played", seat=0, cards=[written]).clean[0].cards == (card,)
    assert respelt("played", seat=0, cards=f"{written} {written}").clean[0].cards == (card, card)
    assert respelt("tribute_paid", seat=0, to="1", card=written).clean[0].card == card


@pytest.mark.parametrize("written", ["S1", "H11", "X9", "10", "SR", "HB", "", "5m", 5])
def test_what_is_no_card_stays_refused(written):
    assert respelt("played", seat=0, cards=[written]).problem.field.startswith("cards")


@pytest.mark.parametrize("written", ["joker", "BJ", "王"])
def test_a_joker_must_say_which(written):
    assert "either joker" in respelt("played", seat=0, cards=[written]).problem.message


@pytest.mark.parametrize(
    "claim", ["full house 10", "三带二 T", "kind=Full_House; rank=t", {"kind": "三带二", "rank": 10}]
)
def test_a_claim_is_a_kind_and_a_rank(claim):
    found = respelt("played", seat=0, cards="ST", **{"as": claim}).clean[0].claim
    assert (found.kind, found.rank) == ("full_house", "T")


def test_hands_stand_between_bars_and_may_be_unknown():
    dealt = respelt("dealt", hands="♠2♥3 | ? | | d4, d5", level=10).clean[0]
    assert (dealt.hands, dealt.level) == ((("S2", "H3"), None, None, ("D4", "D5")), "T")


def test_options_and_start_take_numbers_and_truth_values_as_text():
    started = respelt(
        "match_started",
        seq=1,
        game="掼蛋",
        room="r",
        players="a b c d",
        options="preset=竞技掼蛋; gains=3,2,1; streaks=TRUE; goal=10",
        start={"levels": [5, "10"], "order": "2 0"},
    ).clean[0]
    options = started.options
    assert (options.preset, options.gains, options.streaks, options.goal) == (
        "competition",
        (3, 2, 1),
        True,
        "T",
    )
    assert (started.start.levels, started.start.order) == (("5", "T"), (2, 0))
