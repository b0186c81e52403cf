"""An open deal's cards reach only auditors and operators, and each look is recorded."""

import json

import pytest

from events.games import GAME_NAMES
from service.access.open_deals import WITHHELD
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
    stray = {"match": "m", "type": "settled"}
    twice = [*record[:second], stray, *record[second - 1 :]]
    twice = [event | {"seq": seq} for seq, event in enumerate(twice, 1)]
    api.send(twice[: second + 3])
    assert problem(viewer.get("/v1/matches/m/state", seq=second), 403)["closed_through"] == second - 1
    assert viewer.read("/v1/matches/m/events", limit=1000)["items"][-1]["seq"] == second - 1
    found = {finding["seq"]: finding["message"] for finding in viewer.every("/v1/findings")}
    assert found == {second + 1: WITHHELD, second + 2: WITHHELD}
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
