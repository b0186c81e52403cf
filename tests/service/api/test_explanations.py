"""Explanations and "why wouldn't it let me?", on stored matches."""

import pytest

from projections.games.game import Plan
from projections.games.simulator import simulate


def stored(service, events):
    assert service.http.post("/v1/events", json=events).status_code == 200
    return f"/v1/matches/{events[0]['match']}"


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


@pytest.mark.parametrize("kind", ["tribute_paid", "tribute_returned"])
def test_one_card_during_the_exchange_asks_about_a_tribute_or_a_return(service, kind):
    events = simulate("guandan", 1, Plan(4, {}, interruptions=False)).events
    route, move = stored(service, events), first(events, kind)
    query = {"seq": move["seq"] - 1, "seat": move["seat"], "cards": move["card"]}
    answer = service.http.get(f"{route}/what-if", params=query).json()
    assert (answer["allowed"], answer["move"]["type"], answer["move"]["to"]) == (True, kind, move["to"])
    assert not service.http.get(f"{route}/what-if", params=query | {"to": move["seat"]}).json()["allowed"]
    refused = service.http.get(f"{route}/what-if", params=query | {"move": "chow", "lang": "zh"})
    assert (refused.status_code, refused.json()["field"]) == (422, "move")
    assert "本游戏没有" in refused.json()["detail"]


def test_a_win_and_its_late_payment_are_both_explained_with_what_the_server_paid(service):
    events = simulate("wuhan", 2, Plan(2, {"stake": 2}, interruptions=False)).events
    settled = first(events, "settled")
    place = events.index(settled)
    assert (events[place - 1]["type"], events[place + 1]["type"]) == ("won", "dealt")
    events[place : place + 2] = (
        events[place + 1],
        settled | {"points": [each // 2 for each in settled["points"]]},
    )
    route = stored(service, [event | {"seq": seq} for seq, event in enumerate(events, 1)])
    win, payment = (
        service.http.get(f"{route}/explain", params={"seq": seq}).json() for seq in (place, place + 2)
    )
    assert "is owed" in win["text"] and "is owed" in payment["text"]
    assert (win["code"], payment["code"], payment["rules"][0]) == (None, "wrong_settlement", "W24")
