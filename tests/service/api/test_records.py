"""Whole records over HTTP: checked, imported and exported."""

import gzip
import io
import json

import pytest

from service.api import limits
from service.usecases import verify
from tests.events.games.guandan.njupt_client import capture, simulated_deals
from tests.service.api.calling import ndjson, note, played, problem, started

FILE = "application/octet-stream"
SHEET = """\
match,seq,type,game,room,players,what,at
m,1,match_started,掼蛋,r1,a|b|c|d,,2026/12/24 21:05
m,2,noted,,,,timeout,
""".encode("gb18030")


def exported(api, **query):
    *events, end = map(json.loads, api.get("/v1/export", **query).text.splitlines())
    assert end == {"end": len(events)}
    return events


def test_verify_reports_each_match_and_stores_nothing(api):
    record = played("bad", fault="wrong_settlement") + played("good", "wuhan")
    reports = api.as_role("server").post("/v1/verify", record).json["items"]
    assert [(report["match"], report["verdict"]) for report in reports] == [
        ("bad", "faulty"),
        ("good", "clean"),
    ]
    assert api.every("/v1/matches") == []


def test_verify_holds_json_to_the_strict_format_and_reads_any_other_type_as_a_file(api):
    loose = ndjson([started("m"), {**note("m", 2), "seq": "２"}])
    refusal = problem(api.post("/v1/verify", data=loose, content_type="application/x-ndjson"), 422)
    assert (refusal["line"], refusal["field"]) == (2, "seq")
    assert (
        api.post("/v1/verify", data=loose, content_type="text/plain").json["items"][0]["verdict"] == "clean"
    )


def test_an_import_takes_a_sheet_as_people_have_it_and_is_safe_to_repeat(api):
    assert problem(api.post("/v1/imports", data=SHEET, content_type="text/csv"), 422)["field"] == "at"
    first, again = (
        api.post("/v1/imports?zone=Asia/Shanghai", data=SHEET, content_type="text/csv") for _ in "12"
    )
    assert (first.json["stored"], first.json["matches"], again.json["repeated"]) == (2, ["m"], 2)
    assert api.read("/v1/matches/m")["started_at"] == "2026-12-24T13:05:00+00:00"


def test_the_files_of_a_form_are_imported_together_or_not_at_all(api):
    def post(second):
        files = [
            (io.BytesIO(gzip.compress(ndjson([started("m")]))), "一.gz"),
            (io.BytesIO(second), "二.jsonl"),
        ]
        return api.post("/v1/imports", data={"file": files})

    refusal = problem(post(ndjson([note("m", 2), {**note("m", 3), "seat": 9}])), 422)
    assert (refusal["source"], refusal["line"], refusal["field"]) == ("二.jsonl", 2, "seat")
    assert exported(api) == []
    assert post(ndjson([note("m", 2)])).json["stored"] == 2


def test_a_form_must_be_whole_and_hold_only_files(api):
    with_text = {"file": (io.BytesIO(SHEET), "a.csv"), "zone": "UTC"}
    assert problem(api.post("/v1/imports", data=with_text), 422)["field"] == "zone"
    cut = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n' + ndjson([started("m")])
    for kind in ("multipart/form-data; boundary=x", "multipart/form-data"):
        problem(api.post("/v1/imports", data=cut, content_type=kind), 422)


def test_a_foreign_log_takes_its_room_and_players_from_the_query(api):
    log = capture(simulated_deals(1), 0)
    answer = api.post("/v1/imports?room=r8&players=w,x,y,z", data=log, content_type=FILE)
    assert answer.json["match_count"] >= 1, answer.text
    assert {(m["room"], *m["players"]) for m in api.every("/v1/matches")} == {("r8", "w", "x", "y", "z")}


def test_an_upload_is_bounded_as_sent_and_as_unpacked(api, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 4096)
    monkeypatch.setattr(limits, "MAX_UPLOAD_UNPACKED", 8192)
    record = ndjson([started("m"), *(note("m", seq) for seq in range(2, 300))])
    problem(api.post("/v1/imports", data=record, content_type=FILE), 413)
    assert (
        "8 KiB"
        in problem(api.post("/v1/imports", data=gzip.compress(record), content_type=FILE), 422)["detail"]
    )


def test_an_import_keeps_to_the_key_s_rooms(api):
    record = ndjson([started("ours"), started("theirs", "r2")])
    problem(api.as_role("operator", ["r1"]).post("/v1/imports", data=record, content_type=FILE), 403)
    assert exported(api) == []


def test_an_export_is_filtered_and_resumes_after_an_event(api):
    one, two = played("one"), played("two", "wuhan", room="r2", players="wxyz")
    api.send(one + two)
    assert exported(api) == one + two
    assert exported(api, limit=7) + exported(api, after="one:7") == one + two
    for query in ({"room": "r2"}, {"game": "wuhan"}, {"player": "w"}, {"match": "two"}):
        assert exported(api, **query) == two
    auditor = api.as_role("auditor", ["r2"])
    assert exported(auditor) == two
    problem(auditor.get("/v1/export", after="one:7"), 404)


@pytest.mark.parametrize("format", ["jsonl", "csv", "tsv", "xlsx"])
def test_an_export_imports_as_the_same_events(api, format):
    record = played("m", players=["=1+1", "b", "c", "d"])
    api.send(record)
    answer = api.post("/v1/imports", data=api.get("/v1/export", format=format).data, content_type=FILE)
    assert (answer.json["stored"], answer.json["repeated"]) == (0, len(record))


def test_verify_refuses_as_soon_as_a_record_passes_its_limit(api, monkeypatch):
    monkeypatch.setattr(verify, "MAX_UPLOAD_MATCHES", 250)
    starts = [started(f"m{number}") for number in range(5000)]
    assert len(api.post("/v1/verify", data=ndjson(starts[:250]), content_type=FILE).json["items"]) == 250
    # The bad last line is never reached.
    too_many = api.post("/v1/verify", data=ndjson([*starts, {"seq": 0}]), content_type=FILE)
    assert "split the record" in problem(too_many, 413)["detail"]


def test_an_upload_takes_options_and_says_when_a_capture_is_stored_under_others(api):
    log = capture(simulated_deals(1)[:1], 0)
    [match] = api.post("/v1/imports?option=stake=7;tax=5", data=log, content_type=FILE).json["matches"]
    assert exported(api, match=match)[0]["options"].items() >= {"stake": 7, "tax": 5}.items()
    again = api.post("/v1/imports?lang=zh", data=log, content_type=FILE).json
    assert (again["stored"], "已按其他选项保存" in again["notices"][-1]) == (0, True)
    assert (
        problem(api.post("/v1/imports?option=steak=7", data=log, content_type=FILE), 422)["field"] == "option"
    )


def test_a_missing_zone_is_said_once_and_a_conflict_in_the_callers_language(api):
    sheet = "match,seq,type,what,at\n" + "".join(
        f"m,{seq},noted,x,2026/12/24 21:05\n" for seq in range(2, 300)
    )
    refusal = problem(api.post("/v1/imports?lang=zh", data=sheet, content_type=FILE), 422)
    assert [(each["needs"], "没有时区" in each["message"]) for each in refusal["errors"]] == [("zone", True)]
    api.send([started("m"), note("m", 2)])
    clash = api.post("/v1/events", note("m", 2, "other"), headers={"Accept-Language": "zh-CN"})
    assert "两者的 what 不同" in problem(clash, 409)["detail"]
