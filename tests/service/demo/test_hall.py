"""The demo, and the story that it is filled for: a player lost 300 points, and it should have been less."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.processes import eventually
from tests.records import match_of, written
from tests.running import Service


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("demo") / "data", command="demo").start()
    yield service
    assert service.stop() == 0


def read(demo, path, **query):
    answer = demo.http.get(path, params=query)
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_the_demo_prints_a_link_that_signs_in_and_has_simulated_matches_of_both_games(demo):
    assert f"{demo.url}/#key={demo.key}" in demo.output()
    matches = read(demo, "/v1/matches", limit=100)["items"]
    assert all(match["match"].startswith("sim-") for match in matches)
    assert {(match["game"], match["verdict"]) for match in matches} == {
        (game, verdict) for game in ("guandan", "wuhan") for verdict in ("clean", "faulty")
    }


@pytest.mark.parametrize("room", ["66", "88"])
def test_support_finds_explains_corrects_and_proves_last_nights_overcharge(demo, room, paipu, tmp_path):
    demo.drain()
    # Midnight may have passed since the demo was filled; its other matches are older still.
    since = datetime.now(ZoneInfo("Asia/Shanghai")).date() - timedelta(days=2)
    match = read(demo, "/v1/matches", player="模拟玩家7", room=room, since=str(since))["items"][0]["match"]
    audit = read(demo, f"/v1/matches/{match}/audit")
    [finding] = audit["findings"]
    [wrong] = [s for s in audit["settlements"] if s.get("paid", s["points"]) != s["points"]]
    assert (finding["code"], wrong["paid"][0]) == ("wrong_settlement", -300)
    explained = read(demo, f"/v1/matches/{match}/explain", seq=finding["seq"], lang="zh")
    assert finding["rule"] in explained["rules"] and "300" in explained["text"]

    before = read(demo, "/v1/players/player-7/ledger")["balance"]
    complaint = {
        "match": match,
        "seq": finding["seq"],
        "player": "player-7",
        "text": "It should have been less.",
    }
    case = demo.http.post("/v1/disputes", json=complaint).json()["id"]
    for dry_run in True, False:
        assert demo.http.post(f"/v1/disputes/{case}/uphold", json={"dry_run": dry_run}).ok
    assert read(demo, "/v1/players/player-7/ledger")["balance"] == before + 300 + wrong["points"][0]

    demo.drain()
    (tmp_path / "bundle.json").write_text(json.dumps(read(demo, f"/v1/matches/{match}/evidence")))
    key = read(demo, "/v1/checkpoint")["public_key"]
    checked = paipu("verify", tmp_path / "bundle.json", "--key", key, "--json")
    assert (checked.returncode, json.loads(checked.stdout)["findings"]) == (1, [finding])
    assert demo.run("check").returncode == 0


def test_real_workers_run_a_rescoring_and_close_a_scheduled_statement(demo):
    job = demo.http.post("/v1/rescores", json={"room": "lobby", "options": {"stake": 2}}).json()["id"]
    eventually(lambda: read(demo, f"/v1/rescores/{job}")["status"] == "ready")
    assert read(demo, f"/v1/rescores/{job}/changes")["items"]
    assert demo.http.post("/v1/rooms/lobby/statements", json={"day": "2025-01-15", "length": "month"}).ok
    assert demo.http.put("/v1/rooms/lobby/statement-schedule", json={"automatic": True}).ok
    eventually(lambda: len(read(demo, "/v1/rooms/lobby/statements")["items"]) > 2)


def test_a_room_has_paid_its_prizes_and_got_a_bad_release(demo):
    assert sum(prize["points"] for prize in read(demo, "/v1/rooms/cup/statements/1")["awarded"]) > 0
    alerts = {(alert["room"], alert["server"], alert["code"]) for alert in read(demo, "/v1/status")["alerts"]}
    assert alerts == {("cup", None, "wrong_settlement"), (None, "2.4.0", "wrong_settlement")}


def test_a_cheating_pair_is_there_to_be_found(demo):
    done = demo.run("collusion", "--room", "teahouse", "--json")
    named = {
        (pair["giver"], pair["taker"]) for pair in json.loads(done.stdout)["items"] if pair["suspicious"]
    }
    assert (done.returncode, named) == (1, {("guest-1", "guest-2")})


def test_a_restart_adds_no_match(demo):
    before = read(demo, "/v1/matches", limit=100)
    demo.stop()
    assert read(demo.start(), "/v1/matches", limit=100) == before


@pytest.mark.slow
def test_the_demo_never_fills_a_store_that_holds_other_matches(paipu, tmp_path):
    data = f"--data={tmp_path / 'data'}"
    events = match_of()
    paipu("import", written(tmp_path / "r.jsonl", events), data)
    refused = paipu("demo", data, "--port=0")
    assert (refused.returncode, "holds other matches" in refused.stderr) == (2, True)
    assert paipu("export", data).stdout.count("\n") == len(events) + 1
