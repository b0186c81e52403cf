"""The routes for disputes, re-scorings and statements."""

import csv
import io
from datetime import UTC, datetime

import openpyxl
import pytest

from tests.records import match_of, overpaid
from tests.service.api.calling import problem
from tests.service.api.test_collusion import feeding_room
from workers.jobs.rescore import rescore_next

PLAYERS = ["=1+1", "b", "c", "d"]


@pytest.fixture
def seq(api):
    """The `settled` of match m that took 50 points too many from the first player."""
    start = datetime(2025, 3, 3, 4, tzinfo=UTC)
    events, seq = overpaid(match_of("wuhan", deals=4, match="m", room="r/1", players=PLAYERS, start=start))
    api.send(events)
    return seq


def shortfall(api):
    ledger = api.read("/v1/players/%3D1%2B1/ledger")
    return ledger["due"] - ledger["balance"]


def ready_job(api, **body):
    answer = api.post("/v1/rescores", body)
    assert (answer.status_code, answer.json["status"]) == (201, "running"), answer.text
    problem(api.get(f"/v1/rescores/{answer.json['id']}/changes"), 409)
    while rescore_next(api.database):
        pass
    return f"/v1/rescores/{answer.json['id']}"


def test_an_auditor_opens_a_case_and_tries_it_and_an_operator_decides(api, seq):
    auditor = api.as_role("auditor")
    opened = auditor.post(
        "/v1/disputes", {"match": "m", "seq": seq, "text": "太多了\0", "player": "=1+1"}
    ).json
    case = f"/v1/disputes/{opened['id']}"
    assert opened["answer"]["explanation"]["zh"] == api.read("/v1/matches/m/explain", seq=seq, lang="zh")
    auditor.post(f"{case}/notes", {"text": "the log agrees"})
    changes = auditor.post(f"{case}/uphold", {"dry_run": True}).json["changes"]
    assert [(change["player"], change["points"]) for change in changes] == [("=1+1", 50), ("b", -50)]
    problem(auditor.post(f"{case}/uphold"), 403)
    assert shortfall(api) == 50
    assert api.post(f"{case}/uphold").json["changes"] == changes
    problem(api.post(f"{case}/uphold"), 409)
    assert shortfall(api) == 0
    steps = api.post(f"{case}/reverse", {"text": "my mistake"}).json["steps"]
    assert [(step["step"], step["key"]) for step in steps] == [
        *((step, auditor.key_id) for step in ("opened", "noted", "dry_run")),
        *((step, api.key_id) for step in ("upheld", "reversed")),
    ]
    assert shortfall(api) == 50


def test_upholding_is_held_to_the_dry_run_that_the_caller_names(api, seq):
    case, other = (api.post("/v1/disputes", {"match": "m", "seq": seq, "text": "x"}).json["id"] for _ in "12")

    def dry_run():
        return api.post(f"/v1/disputes/{case}/uphold", {"dry_run": True}).json["steps"][-1]["version"]

    stale = dry_run()
    api.post(f"/v1/disputes/{other}/uphold", {"points": [1, 2, 3, 4]})
    fresh = dry_run()
    problem(api.post(f"/v1/disputes/{case}/uphold", {"version": stale}), 409)
    assert api.post(f"/v1/disputes/{case}/uphold", {"version": fresh}).json["status"] == "upheld"


def test_points_by_hand_that_do_not_sum_to_zero_come_from_the_house(api, seq):
    case = api.post("/v1/disputes", {"match": "m", "seq": seq, "text": "x"}).json["id"]
    changes = api.post(f"/v1/disputes/{case}/uphold", {"points": [5, 0, 0, 0]}).json["changes"]
    assert (changes[-1]["account"], changes[-1]["after"]) == ("house", -5)
    assert sum(change["points"] for change in changes) == 0


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"match": "m", "text": " \n"}, 422),
        ({"match": "m", "seq": 2}, 422),
        ({"match": "m", "seq": 2, "text": "x", "player": "stranger"}, 422),
        ({"match": "m", "seq": 99999, "text": "x"}, 404),
        ({"match": "none", "seq": 2, "text": "x"}, 404),
    ],
)
def test_a_bad_complaint_opens_no_case(api, seq, body, status):
    problem(api.post("/v1/disputes", body), status)
    assert api.every("/v1/disputes") == []


def test_cases_and_jobs_are_listed_newest_first_within_the_keys_rooms(api, seq):
    cases = [api.post("/v1/disputes", {"match": "m", "void": True, "text": "x"}).json["id"] for _ in range(3)]
    jobs = [ready_job(api, room="r/1").rpartition("/")[2] for _ in range(3)]
    api.post(f"/v1/disputes/{cases[0]}/reject")
    assert [case["id"] for case in api.every("/v1/disputes", limit=1, status="open")] == cases[:0:-1]
    assert [job["id"] for job in api.as_role("auditor", ["r/1"]).every("/v1/rescores", limit=2)] == jobs[::-1]
    outsider = api.as_role("operator", ["elsewhere"])
    assert outsider.every("/v1/disputes") == outsider.every("/v1/rescores") == []
    problem(outsider.post(f"/v1/disputes/{cases[1]}/uphold"), 404)
    problem(outsider.post(f"/v1/rescores/{jobs[0]}/approve"), 404)
    problem(outsider.post("/v1/rescores", {"matches": ["m"]}), 404)
    assert outsider.read(ready_job(outsider))["total"] == 0


def test_a_case_on_an_open_deal_is_a_recorded_look_and_closed_to_a_viewer(api):
    api.send(match_of(match="live")[:9])
    case = api.post("/v1/disputes", {"match": "live", "seq": 2, "text": "x"}).json["id"]
    problem(api.as_role("viewer").get(f"/v1/disputes/{case}"), 403)
    assert [(look["match"], look["what"]) for look in api.every("/v1/looks")] == [("live", "disputes")]


def test_a_server_opens_a_case_once_under_its_ticket_and_reads_only_the_reply(api, seq):
    server, complaint = (
        api.as_role("server", ["r/1"]),
        {"match": "m", "text": "x", "player": "b", "ticket": "T/1"},
    )
    first, again = (
        server.post("/v1/disputes", complaint),
        api.as_role("server").post("/v1/disputes", complaint),
    )
    assert (first.status_code, again.status_code, first.json) == (201, 200, again.json)
    assert first.json.keys() == {"id", "status", "opened_at", "match", "room", "seq", "player", "ticket"}
    assert problem(server.post("/v1/disputes", complaint | {"seq": 2}), 409)["field"] == "seq"
    problem(server.post("/v1/disputes", {"match": "m", "text": "x", "void": True}), 403)
    case, outsider = f"/v1/disputes/{first.json['id']}", api.as_role("server", ["elsewhere"])
    problem(server.get(case), 403)
    problem(outsider.post("/v1/disputes", complaint), 404)
    problem(outsider.get(f"{case}/reply"), 404)
    api.post(f"{case}/uphold")
    reply = server.read(f"{case}/reply", lang="zh")
    assert (reply["status"], reply["points"], "扣回50分" in reply["text"]) == ("upheld", -50, True)
    assert [found["id"] for found in api.every("/v1/disputes", ticket="T/1")] == [first.json["id"]]


def test_a_viewer_gets_no_text_that_staff_wrote(api, seq):
    case = (
        "/v1/disputes/" + api.post("/v1/disputes", {"match": "m", "seq": seq, "text": "too much"}).json["id"]
    )
    api.post(f"{case}/notes", {"text": "a secret"})
    api.post(f"{case}/reject", {"text": "a secret"})
    assert [step["text"] for step in api.as_role("viewer").read(case)["steps"]] == ["too much", None, None]
    assert [step["text"] for step in api.as_role("auditor").read(case)["steps"]][1:] == ["a secret"] * 2


def test_a_case_on_a_collusion_result_holds_it_for_staff_alone_and_without_names(api):
    api.send(feeding_room()[0])
    api.put("/v1/players/a/name", {"name": "老王"})
    result = api.read("/v1/rooms/r1/collusion", player="a")["items"][0]
    named = {name: result[name] for name in ("giver", "taker", "signal")}
    complaint = {"match": feeding_room()[0][0]["match"], "text": "a suspicion", "collusion": named}
    case = api.post("/v1/disputes", complaint).json
    assert (case["collusion"]["p_value"], case["collusion"]["text"].keys()) == (
        result["p_value"],
        {"en", "zh"},
    )
    assert "老王" in result["text"] and "老王" not in str(case["collusion"])
    seen = api.as_role("viewer").read(f"/v1/disputes/{case['id']}")
    assert (seen["collusion"], seen["text"]) == (None, "")
    problem(api.post("/v1/disputes", complaint | {"collusion": named | {"signal": "winking"}}), 422)
    problem(api.as_role("server").post("/v1/disputes", complaint), 403)


def test_a_replay_code_and_a_name_do_for_a_match_and_a_player(api, seq):
    api.put("/v1/players/b/name", {"name": "乙"})
    code = api.read("/v1/matches/m")["code"]
    opened = api.post("/v1/disputes", {"match": code, "void": True, "text": "=x", "player": "乙"}).json
    sheet = api.get("/v1/disputes", match=code, player="乙", format="csv").data.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(sheet))
    assert (row["id"], row["match"], row["player"], row["name"], row["text"]) == (
        opened["id"],
        "m",
        "b",
        "乙",
        "'=x",
    )
    job = api.read(ready_job(api, matches=[code], player="乙"))
    assert (job["selection"], job["total"]) == ({"player": "b", "matches": ["m"]}, 1)


def test_a_rescoring_lists_its_changes_in_every_form_and_posts_on_approval(api, seq):
    api.put("/v1/players/b/name", {"name": "乙"})
    job = ready_job(api, room="r/1", since="2025-03-03", until="2025-03-04")
    assert api.read(job)["result"] == {"changed": 1, "left_alone": 0, "gained": 50, "lost": 50}
    for by in "unit", "match", "player":
        rows = api.every(f"{job}/changes", by=by, limit=1)
        shown = [(row["player"], row["name"], row["difference"]) for row in rows]
        assert shown == [("=1+1", None, 50), ("b", "乙", -50)]
    header, first, _ = csv.reader(
        io.StringIO(api.get(f"{job}/changes", format="csv").data.decode("utf-8-sig"))
    )
    assert (dict(zip(header, first, strict=True))["player"], header[-1]) == ("'=1+1", "name")
    sheet = openpyxl.load_workbook(
        io.BytesIO(api.get(f"{job}/changes", format="xlsx", by="player").data)
    ).active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["E2"].value) == ("=1+1", "s", 50)
    assert (api.post(f"{job}/approve").json["status"], shortfall(api)) == ("approved", 0)
    problem(api.post(f"{job}/approve"), 409)
    problem(api.post(f"{job}/cancel"), 409)
    assert (api.post(f"{job}/reverse").json["status"], shortfall(api)) == ("reversed", 50)


def test_a_match_that_an_override_would_make_illegal_is_reported(api, seq):
    job = ready_job(api, options={"kong_tiles": "skins"})
    assert [(row["match"], row["reason"]) for row in api.every(f"{job}/left-alone")] == [
        ("m", "illegal_play")
    ]
    assert problem(api.post("/v1/rescores", {"options": {"cap": 0}}), 422)["field"] == "options.cap"


def test_statements_are_closed_listed_and_downloaded(api, seq):
    room = "/v1/rooms/r%2F1"
    closed = [api.post(f"{room}/statements", {"day": f"2025-03-0{day}"}).json for day in (3, 4)]
    rewards = api.read(f"{room}/rewards")["items"]
    assert [line["points"] for line in closed[0]["items"]] == [line["points"] for line in rewards]
    assert [statement["number"] for statement in api.every(f"{room}/statements", limit=1)] == [2, 1]
    assert api.read(f"{room}/statements/1") == closed[0]
    lines = list(
        csv.DictReader(io.StringIO(api.get(f"{room}/statements/1", format="csv").data.decode("utf-8-sig")))
    )
    assert (len(lines), sum(int(line["points"]) for line in lines)) == (5, 0)
    in_1_0_0 = ["account", "player", "points", "carried", "matches", "deals", "wins", "quits", "top_winner"]
    assert list(lines[0]) == [*in_1_0_0, "tax", "fee", "prizes", "grants", "name"]
    for number in "0", "3", "x":
        problem(api.get(f"{room}/statements/{number}"), 404)
    schedule = api.put(f"{room}/statement-schedule", {"length": "month", "automatic": True}).json
    assert schedule == api.read(f"{room}/statements")["schedule"] == {"length": "month", "automatic": True}
