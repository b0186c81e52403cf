"""Fairness over stored matches: which deals count, and who may ask."""

from collections import Counter
from random import Random

import pytest

from events.model.decode import load
from projections.fair_play import closed_deals
from projections.fair_play.deals.sample import luck_by_deal
from projections.games import game_named
from tests.projections.fair_play.deals.dealing import dealt, match_of_deals
from tests.records import renumbered, rows
from tests.service.api.calling import played, problem, seqs_of

ROOM = "/v1/rooms/r1/fairness"


def observed(api):
    items = api.every(ROOM, limit=25)
    return {(i["player"], i["game"], i["prize"]): i["observed"] for i in items if i["player"]}


def replayed(*matches):
    """The same totals, from an unbroken replay."""
    totals = Counter()
    for started, *events in (list(map(load, events)) for events in matches):
        for deal in luck_by_deal(started.game, game_named(started.game).table(started), events):
            for luck in deal:
                if luck.seat is not None:
                    totals[started.players[luck.seat], started.game, luck.prize] += luck.amount
    return dict(totals)


@pytest.mark.parametrize("older_rules", [False, True])
def test_the_totals_are_an_unbroken_replays_however_the_deals_are_paged(api, monkeypatch, older_rules):
    monkeypatch.setattr(closed_deals, "MATCHES_PER_READ", 2)
    games = ["guandan", "wuhan", "guandan"]
    matches = [played(f"m{seed}", game, seed=seed, deals=4) for seed, game in enumerate(games)]
    api.send([event for events in matches for event in events])
    if older_rules:
        rows(
            api.database,
            "UPDATE summaries SET rules_version = 0; UPDATE deals SET carry = '{}' WHERE seq > 1",
        )
    assert observed(api) == replayed(*matches)
    deals = sum(len(seqs_of(events, "dealt")) for events in matches)
    assert api.read(ROOM)["deals"] == api.read("/v1/players/a/fairness")["hands"] == deals


def test_an_open_deal_is_not_counted_until_it_closes(api):
    events = played("m", deals=2)
    second = seqs_of(events, "dealt")[1]
    api.send(events[:5])
    assert api.read(ROOM)["verdict"] == "no_deals"
    api.send(events[: second + 3])
    assert observed(api) == replayed(events[: second - 1])
    api.send(events)
    assert observed(api) == replayed(events)
    assert api.every("/v1/looks") == []


def test_a_last_deal_that_goes_on_after_a_false_win_is_not_counted(api):
    started, deal = match_of_deals("m", "wuhan", "abcd", [dealt("wuhan", Random(1))])[:2]
    move = {"match": "m", "seat": deal["dealer"]}
    discard = move | {"type": "discarded", "tile": deal["hands"][deal["dealer"]][0]}
    api.send(renumbered([started | {"options": {"deals": 1}}, deal, move | {"type": "won"}, discard]))
    assert api.read("/v1/matches/m/audit")["ended"]
    assert api.read(ROOM)["verdict"] == "no_deals"
    api.send([{"match": "m", "seq": 5, "type": "match_ended"}])
    assert api.read(ROOM)["deals"] == 1


def test_voided_matches_bad_deals_and_unknown_hands_are_left_out(api):
    random = Random(1)
    known, short = dealt("guandan", random), dealt("guandan", random)
    known["hands"][1:] = [None] * 3
    short["hands"][0].pop()
    api.send(match_of_deals("one-hand", "guandan", "abcd", [known]))
    api.send(match_of_deals("bad", "guandan", "abcd", [short]) + played("test-table"))
    assert api.read(ROOM)["hands"] == 5
    case = api.post("/v1/disputes", {"match": "test-table", "seq": 1, "text": "a test", "void": True}).json
    assert api.post(f"/v1/disputes/{case['id']}/uphold", {}).status_code == 200
    assert [api.read(ROOM)[name] for name in ("deals", "hands", "players")] == [1, 1, 1]


def test_a_planted_bias_shows_in_its_own_room_game_and_period_and_to_its_own_keys(api):
    random, events = Random(2), []
    for number in range(60):
        for room, day, favoured in ("r1", "01", None), ("r1", "02", 0), ("r2", "02", None):
            deals, at = [dealt("guandan", random, favoured)], f"2026-03-{day}T12:00:00Z"
            events += match_of_deals(f"{room}-{day}-{number}", "guandan", "abcd", deals, room=room, at=at)
    api.send(events)
    assert api.read(ROOM, since="2026-03-02")["verdict"] == "unusual"
    assert api.read(ROOM, until="2026-03-02")["verdict"] == "ordinary"
    assert api.read(ROOM, game="wuhan")["verdict"] == "no_deals"
    player = "/v1/players/a/fairness"
    assert "玩家 a 在 60 手牌中" in api.read(player, room="r1", since="2026-03-02", lang="zh")["text"]
    assert api.read(player, among=50)["comparisons"] == 200

    limited = api.as_role("viewer", ["r2"])
    assert (api.read(player)["hands"], limited.read(player)["hands"]) == (180, 60)
    assert limited.read(player, room="r1")["verdict"] == "no_deals"
    problem(limited.get(ROOM), 403)
