"""An open deal's cards reach only auditors and operators, and each look is recorded."""

import json
import re

import pytest

from events.games import GAME_NAMES
from service.access.open_deals import WITHHELD
from tests.records import rows
from tests.service.api.calling import note, played, problem, seqs_of


@pytest.fixture(params=GAME_NAMES)
def record(request):
    return played("m", request.param, deals=2)


@pytest.fixture
def opened(api, record):
    """The `seq` of the second deal, which is stored with its first few moves."""
    seq = seqs_of(record, "dealt")[1]
    api.send(record[: seq + 4])
    return seq


def looks(api, **query):
    return [(look["key"], look["what"], look["seq"]) for look in api.every("/v1/looks", limit=2, **query)][
        ::-1
    ]


def test_a_viewer_gets_no_table_and_no_explanation_of_the_open_deal(api, opened):
    viewer = api.as_role("viewer")
    for part in ("state?", "state?seat=0&", "explain?", "what-if?seat=0&cards={}&"):
        card = api.read("/v1/matches/m/state", seq=2)["hands"][0][0]
        path = f"/v1/matches/m/{part.format(card)}"
        assert viewer.get(f"{path}seq={opened - 1}").status_code == 200
        for seq in (f"seq={opened}", f"seq={opened + 3}", ""):
            assert problem(viewer.get(path + seq), 403)["closed_through"] == opened - 1
    assert looks(api) == []


def test_a_viewer_s_events_stop_before_the_open_deal_and_have_no_meta(api, record, opened):
    viewer = api.as_role("viewer")
    assert "meta" in record[0]
    closed = [
        {name: value for name, value in event.items() if name != "meta"} for event in record[: opened - 1]
    ]
    assert viewer.every("/v1/matches/m/events", limit=40) == closed
    assert viewer.read("/v1/matches/m/events")["withheld_from"] == opened
    api.send(record)
    assert viewer.every("/v1/matches/m/events") == record


def test_a_deal_is_hidden_before_any_worker_has_seen_it(api, record):
    api.post("/v1/events", record[:2])
    problem(api.as_role("viewer").get("/v1/matches/m/events"), 403)


def test_a_deal_that_is_logged_twice_is_hidden_both_times_until_it_is_over(api, record):
    viewer, second = api.as_role("viewer"), seqs_of(record, "dealt")[1]
    strays = [{"match": "m", "type": "settled"}] * 2
    twice = [*record[:second], *strays, *record[second - 1 :]]
    twice = [event | {"seq": seq} for seq, event in enumerate(twice, 1)]
    api.send(twice[: second + 4])
    assert problem(viewer.get("/v1/matches/m/state", seq=second), 403)["closed_through"] == second - 1
    assert viewer.read("/v1/matches/m/events", limit=1000)["items"][-1]["seq"] == second - 1
    found = {finding["seq"]: finding["message"] for finding in viewer.every("/v1/findings")}
    assert found[second + 2] == found[second + 3] == WITHHELD
    assert viewer.read("/v1/rooms/r1/fairness")["deals"] == 1
    api.send(twice)
    assert viewer.get("/v1/matches/m/state", seq=second).status_code == 200


def test_a_deal_beyond_a_gap_is_hidden(api, record):
    second = seqs_of(record, "dealt")[1]
    api.send([*record[: second - 1], *record[second : second + 5]])
    assert api.as_role("viewer").every("/v1/matches/m/events")[-1]["seq"] == second - 1


def test_each_look_at_the_open_deal_is_recorded_and_no_other(api, record, opened):
    auditor, last = api.as_role("auditor"), opened + 4
    auditor.read("/v1/matches/m/state", seq=opened - 1)
    auditor.read("/v1/matches/m/events", limit=opened - 1)
    assert auditor.get("/v1/export", limit=opened - 1).status_code == 200
    assert looks(api) == []
    auditor.read("/v1/matches/m/state", seq=opened, seat=1)
    auditor.read("/v1/matches/m/explain", seq=opened + 1)
    assert auditor.read("/v1/matches/m/events", limit=1000)["items"] == record[:last]
    assert json.loads(api.get("/v1/export", after=f"m:{opened - 1}").text.splitlines()[0])["seq"] == opened
    by_auditor = [
        (auditor.key_id, *look) for look in [("state", opened), ("explain", opened + 1), ("events", last)]
    ]
    assert looks(api) == looks(api, match="m", room="r1") == [*by_auditor, (api.key_id, "export", last)]
    assert looks(api, key=auditor.key_id) == by_auditor
    assert looks(api, match="other") == looks(api.as_role("operator", ["r2"])) == []


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_finding_s_message_is_withheld_from_a_viewer_until_its_deal_is_over(api, game):
    record = played("m", game, fault="not_held")
    [report] = api.post("/v1/verify", record).json["items"]
    finding = report["findings"][0]
    api.send(record[: finding["seq"]])
    viewer = api.as_role("viewer")

    def messages(client):
        listed = client.read("/v1/matches/m/audit")["findings"] + client.read("/v1/findings")["items"]
        return {item["message"] for item in listed}

    assert messages(viewer) == {WITHHELD}
    assert messages(api) == {finding["message"]}
    assert [what for _, what, _ in looks(api)] == ["audit", "findings"]
    api.send(
        [{"match": "m", "seq": finding["seq"] + 1, "type": "match_ended"}, note("m", finding["seq"] + 2)]
    )
    assert messages(viewer) == {finding["message"]}


def falsely_won(record):
    """The first deal's first moves, with a false win among them that the server plays on from."""
    won = {"match": "m", "type": "won", "seat": 2}
    return [event | {"seq": seq} for seq, event in enumerate([*record[:8], won, *record[8:16]], 1)]


@pytest.mark.parametrize("closing", ["match_ended", "dealt"])
def test_a_deal_that_a_false_win_ended_stays_open_until_the_next_deal_or_the_end(api, closing):
    record = played("m", "wuhan", deals=2)
    events, viewer = falsely_won(record), api.as_role("viewer")
    api.send(events[:1])
    link = f"/shared/{api.post('/v1/matches/m/shares').json['token']}"
    for sent in 9, len(events):
        api.send(events[:sent])
        assert problem(viewer.get("/v1/matches/m/state", seq=2), 403)["closed_through"] == 1
        problem(api.get(f"{link}/frames", seq=2), 403)
    assert api.read("/v1/matches/m/audit")["findings"][0]["code"] == "false_win"
    closer = record[1] if closing == "dealt" else {"match": "m", "type": closing}
    api.send([closer | {"seq": len(events) + 1}])
    assert viewer.read("/v1/matches/m/state", seq=2)["hands"][0]
    assert api.read(f"{link}/frames", seq=2)["through"] >= len(events)


@pytest.mark.parametrize("case", [*GAME_NAMES, "false win", "after the end"])
def test_no_route_gives_a_viewer_a_server_or_a_link_a_hidden_card_or_a_seed(api, case):
    record = played("m", case if case in GAME_NAMES else "wuhan")[:16]
    if case == "after the end":
        record.insert(1, {"match": "m", "type": "match_ended"})
    events = falsely_won(record) if case == "false win" else record
    api.send([event | {"seq": seq, "meta": {"seed": "s33d"}} for seq, event in enumerate(events, 1)])
    dispute = api.post("/v1/disputes", {"match": "m", "seq": len(events), "text": "?"}).json["id"]
    token = api.post("/v1/matches/m/shares").json["token"]
    ids = {"match": "m", "room": "r1", "player": "a", "id": dispute, "token": token}
    # No move at this table shows ten cards, and every hand has more.
    hand = re.compile(r'("[0-9A-Za-z]{1,2}",\s*){10}')
    assert hand.search(api.get("/v1/matches/m/events").text)
    paths = [
        re.sub(r"<(?:\w+:)?(\w+)>", lambda name: ids.get(name[1], "1"), rule.rule)
        for rule in api.app.url_map.iter_rules()
        if "GET" in rule.methods and rule.rule.startswith(("/v1/", "/shared/")) and "schema" not in rule.rule
    ]
    for client in api.as_role("viewer"), api.as_role("server"):
        for path in paths:
            for query in {}, {"seq": 3}, {"seat": 1}, {"after": 2}:
                text = client.get(path, **query).text
                assert "s33d" not in text and not hand.search(text), (path, query)


def test_meta_is_withheld_between_deals_until_the_match_is_over_or_has_been_idle_for_a_day(api, record):
    viewer, between = api.as_role("viewer"), record[: seqs_of(record, "dealt")[1] - 1]
    api.send(between)
    assert not any("meta" in event for event in viewer.every("/v1/matches/m/events"))
    assert api.every("/v1/matches/m/events") == between

    rows(api.database, "ALTER TABLE matches DISABLE TRIGGER append_only")
    rows(api.database, "UPDATE matches SET received_at = now() - interval '25 hours'")
    assert viewer.every("/v1/matches/m/events") == between
    # Its own clock says that this too was long ago.
    api.post("/v1/events", note("m", len(between) + 1) | {"at": record[0]["at"]})
    assert "meta" not in viewer.read("/v1/matches/m/events")["items"][0]
    api.score()
    assert "meta" not in viewer.read("/v1/matches/m/events")["items"][0]
    api.send([{"match": "m", "seq": len(between) + 2, "type": "match_ended"}])
    assert "meta" in viewer.read("/v1/matches/m/events")["items"][0]
