"""What a view shows, and what it must not give away."""

import pytest

from tests.projections.games.guandan.seated import Seated, hands


def seen(seated, seats):
    return {**seated.view(seats), "hands": None}


@pytest.mark.parametrize("seats", [(), (1,)])
@pytest.mark.parametrize("order", [[0, 1, 2], [0, 2]])
def test_the_same_events_look_the_same_whoever_holds_the_big_jokers(seats, order):
    tables = [Seated(start={"order": order}) for _ in range(2)]
    tables[0].deal(hands("S3", "", "", "HR HR SA"))
    tables[1].deal(hands("S3 HR HR", "", "", "SA"))
    assert tables[0].view()["tribute"]["refused"] and not tables[0].view(seats)["tribute"]["refused"]
    assert seen(tables[0], seats) == seen(tables[1], seats)
    for events in (
        [("tribute_refused", {})],
        [("played", {"seat": 0, "cards": ["S3"]})],
        [
            ("tribute_paid", {"seat": 3, "to": 0, "card": "SA"}),
            ("tribute_returned", {"seat": 0, "to": 3, "card": "S3"}),
        ],
    ):
        pair = [Seated(start={"order": order}) for _ in tables]
        for seated, dealt in zip(pair, tables, strict=True):
            seated.deal(dealt.events[0].hands)
        for type_, fields in events:
            for seated in pair:
                seated.log(type_, **fields)
            assert seen(pair[0], seats) == seen(pair[1], seats)


def test_a_spectator_sees_a_refusal_once_the_server_has_made_it():
    seated = Seated(start={"order": [0, 1, 2]})
    seated.deal(hands("", "", "", "HR HR"))
    seated.log("tribute_refused")
    assert (seated.view(())["tribute"]["refused"], seated.view(())["turn"]) == (True, 0)


@pytest.mark.parametrize(
    ("cards", "kind", "laid_out"),
    [
        ("H7 S7 C9 D6 S5", None, "S5 D6 S7 H7 C9"),
        ("S2 C3 D4 S5 SA", None, "SA S2 C3 D4 S5"),
        ("SK CK S3 C3 D3", None, "S3 C3 D3 SK CK"),
        ("S5 C5 SK CK H7", None, "SK CK H7 S5 C5"),
        ("S5 C5 D5 H7 H7", "full_house", "S5 C5 D5 H7 H7"),
        ("S6 H7 S4 C4 S5 C5", None, "S4 C4 S5 C5 S6 H7"),
        ("H7 S9 C9 D9", None, "S9 C9 D9 H7"),
        ("S3 SK", None, "SK S3"),
    ],
)
def test_a_play_is_laid_out_as_it_is_read(cards, kind, laid_out):
    seated = Seated("77")
    seated.deal()
    seated.play(0, cards, kind)
    assert seated.view()["trick"][0]["laid_out"] == laid_out.split()
