"""POST /v1/events: what is stored, what is refused, and how."""

import gzip
import io
import json

import jsonschema
import pytest

from service.api import limits
from tests.service.api.calling import ndjson, note, played, problem, started

NDJSON = "application/x-ndjson"


def stored(api, match="m"):
    answer = api.get(f"/v1/matches/{match}/events", limit=1000)
    return answer.json["items"] if answer.status_code == 200 else []


def test_one_event_an_array_and_lines_are_all_taken_and_repeats_counted(api):
    assert api.post("/v1/events", started("m")).json == {"stored": 1, "repeated": 0}
    assert api.post("/v1/events", note("m", 2)).json == {"stored": 1, "repeated": 0}
    assert api.post("/v1/events", note("m", 2)).json == {"stored": 0, "repeated": 1}
    assert api.post("/v1/events", [note("m", 3), note("m", 2)]).json == {"stored": 1, "repeated": 1}
    lines = api.post("/v1/events", data=ndjson([note("m", 5), note("m", 4)]), content_type=NDJSON)
    assert lines.json == {"stored": 2, "repeated": 0}
    assert stored(api) == [started("m"), *(note("m", seq) for seq in (2, 3, 4, 5))]


def test_stored_bytes_are_served_untouched(api):
    line = rb'{"seq":2,  "match":"m","type":"noted","what":"\u0000","meta":{"z":1.10,"a":1e2,"n":1%s}}' % (
        b"0" * 40
    )
    api.post("/v1/events", data=ndjson([started("m")]) + line, content_type=NDJSON)
    assert line in api.get("/v1/matches/m/events").data


def test_malformed_lines_are_all_named_and_nothing_is_stored(api):
    events = [started("m"), {**note("m", 2), "seat": 7}, {**note("m", 3), "waht": 1}]
    refusal = problem(api.post("/v1/events", data=ndjson(events), content_type=NDJSON), 422)
    assert (refusal["line"], refusal["field"]) == (2, "seat")
    assert [(error["line"], error["field"]) for error in refusal["errors"]] == [(2, "seat"), (3, "waht")]
    assert stored(api) == []


def test_spellings_are_strict(api):
    api.post("/v1/events", started("m"))
    play = {"match": "m", "seq": 2, "type": "played", "seat": 0, "cards": ["h10"]}
    assert "HT" in problem(api.post("/v1/events", play), 422)["detail"]


def test_another_event_at_a_stored_seq_is_a_conflict_that_names_the_field(api):
    api.post("/v1/events", [started("m"), note("m", 2)])
    refusal = problem(api.post("/v1/events", note("m", 2, "other")), 409)
    assert (refusal["field"], refusal["retry"]) == ("what", False)


def test_an_event_before_its_match_may_be_retried(api):
    assert problem(api.post("/v1/events", note("m", 2)), 409)["retry"] is True


def test_a_key_writes_only_to_its_rooms(api):
    api.post("/v1/events", started("theirs", "r2"))
    server = api.as_role("server", ["r1"])
    assert server.post("/v1/events", started("ours")).status_code == 200
    assert server.post("/v1/events", note("ours", 2)).status_code == 200
    for body in (note("theirs", 2), started("new", "r2"), [note("ours", 3), note("theirs", 2)]):
        problem(server.post("/v1/events", body), 403)
    assert [len(stored(api, match)) for match in ("ours", "theirs", "new")] == [2, 1, 0]


def test_a_gzipped_body_is_unpacked_up_to_the_limit(api):
    def post(data):
        return api.post("/v1/events", data=data, content_type=NDJSON, headers={"Content-Encoding": "gzip"})

    packed = gzip.compress(ndjson([started("m")]))
    assert "cut off" in problem(post(packed[:-5]), 422)["detail"]
    assert post(packed).json["stored"] == 1
    assert "unpacks" in problem(post(gzip.compress(b" " * (limits.MAX_EVENTS_BYTES + 1), 1)), 413)["detail"]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        pytest.param(b" " * (limits.MAX_EVENTS_BYTES + 1), NDJSON, id="bytes"),
        pytest.param(b"1\n" * (limits.MAX_EVENTS_IN_BODY + 1), NDJSON, id="lines"),
        pytest.param(b"[" + b"{}," * limits.MAX_EVENTS_IN_BODY + b"{}]", "application/json", id="items"),
    ],
)
def test_a_body_past_a_limit_is_too_large(api, data, kind):
    problem(api.post("/v1/events", data=data, content_type=kind), 413)


def test_a_body_cut_off_between_lines_stores_nothing(api):
    whole = ndjson([started("m"), note("m", 2)])
    cut = {"wsgi.input": io.BytesIO(ndjson([started("m")]))}
    problem(api.post("/v1/events", data=whole, content_type=NDJSON, environ_overrides=cut), 400)
    assert stored(api) == []


def test_another_content_type_or_coding_is_refused_with_the_right_one(api):
    body = json.dumps(started("m"))
    refusal = problem(api.post("/v1/events", data=body, content_type="text/plain"), 415)
    assert "application/json" in refusal["detail"]
    problem(api.post("/v1/events", started("m"), headers={"Content-Encoding": "br"}), 415)


@pytest.mark.parametrize(
    "body",
    [b"", b"null", b"\xff\xfe", b"[" * 100_000, b'{"match":"\\ud800","seq":1e999,"\\udc00":1}', b"9" * 9_000],
    ids=range(6),
)
def test_nonsense_is_a_422(module_api, body):
    for path in ("/v1/events", "/v1/verify", "/v1/keys"):
        problem(module_api.post(path, data=body, content_type="application/json"), 422)


def test_the_json_schema_accepts_real_events_and_no_others(api):
    validator = jsonschema.Draft202012Validator(api.read("/v1/events/schema"))
    assert all(map(validator.is_valid, played("m")[:5]))
    assert not validator.is_valid({**note("m", 2), "seat": 4})


def test_the_intake_answers_as_flasks_own_dispatch_does(api):
    """A trailing slash takes the same route through Flask."""
    api.post("/v1/events", [started("m"), note("m", 2)])
    body = json.dumps(note("m", 2)).encode()
    requests = [
        (200, api, body, {}),
        (200, api, gzip.compress(body), {"Content-Encoding": "gzip"}),
        (401, api.with_key(None), body, {}),
        (401, api.with_key("wrong"), body, {}),
        (403, api.as_role("viewer"), body, {}),
        (403, api.as_role("server", ["elsewhere"]), body, {}),
        (409, api, json.dumps(note("m", 2, "other")), {}),
        (413, api, bytes(limits.MAX_EVENTS_BYTES + 1), {}),
        (415, api, body, {"Content-Type": "text/plain"}),
        (422, api, body[:-1], {}),
    ]
    for status, client, data, headers in requests:
        headers |= {"X-Request-Id": "same", "Accept-Language": "zh"}
        ahead, through = (client.post(f"/v1/events{end}", data=data, headers=headers) for end in ("", "/"))
        assert (ahead.status_code, ahead.data) == (status, through.data)
        assert (ahead.status, sorted(ahead.headers)) == (through.status, sorted(through.headers))
        assert status == 200 or not ahead.json["detail"].isascii()
