"""What holds for every route: paths, queries, cursors, errors, request ids and rates."""

import logging

import pytest
from flask import Flask

from service.api import limits
from service.api.gate import Gate
from service.api.paging import cursor_at
from tests.service.api.calling import Api, played, problem, segment, started

IDS = ["a/b", "/a", "a/", "a//b", "a%2Fb", "100%", "房间/一", "a b+c", "?#&", "../x", "events", "\ufffd"]


@pytest.fixture(scope="module")
def api(module_api):
    module_api.send([started(name, name, [name, "x", "y", "z"]) for name in IDS])
    module_api.send(played("m", fault="wrong_settlement"))
    return module_api


def get_routes(api):
    """Each GET operation of the OpenAPI document that a key opens: its path, and its query's names."""
    for path, operations in api.read("/openapi.json")["paths"].items():
        if operations.get("get", {}).get("security"):
            parameters = operations["get"].get("parameters", ())
            yield path, [parameter["name"] for parameter in parameters if parameter.get("in") == "query"]


def filled(path, value="m"):
    return "/".join(value if part.startswith("{") else part for part in path.split("/"))


@pytest.mark.parametrize("name", IDS)
def test_an_id_in_a_path_is_decoded_once(api, name):
    assert api.read(f"/v1/matches/{segment(name)}/events")["items"][0]["match"] == name
    assert api.read(f"/v1/players/{segment(name)}/ledger")["player"] == name
    assert api.read(f"/v1/rooms/{segment(name)}")["room"] == name


@pytest.mark.parametrize("path", ["a/b", "%00", "%ff", "%ed%a0%80", "%2e%2e", "x" * 129, "/m", "%"])
def test_what_is_no_id_is_not_found_and_never_redirected(api, path):
    problem(api.get(f"/v1/matches/{path}/events"), 404)


def test_a_request_without_a_good_key_is_told_how_to_send_one(api):
    for key in (None, "wrong", "é"):
        for path in ("/v1/status", "/v1/nowhere"):
            answer = api.with_key(key).get(path)
            problem(answer, 401)
            assert answer.headers["WWW-Authenticate"].startswith("Bearer")


def test_a_wrong_method_is_told_the_right_ones(api):
    answer = api.delete("/v1/events")
    assert "POST" in problem(answer, 405)["detail"]
    assert answer.headers["Allow"] == "POST"


def test_an_unknown_or_repeated_parameter_is_refused_by_name(api):
    refusal = problem(api.get("/v1/matches?palyer=a&room=a&room=b"), 422)
    assert [error["field"] for error in refusal["errors"]] == ["palyer", "room"]
    assert '"player"' in refusal["detail"]
    assert problem(api.get("/v1/status?x=1"), 422)["field"] == "x"


def test_a_body_s_faults_come_together_under_their_fields(api):
    refusal = problem(api.post("/v1/keys", {"role": "veiwer", "rooms": ["r", ""]}), 422)
    assert [error["field"] for error in refusal["errors"]] == ["role", "rooms[1]"]
    assert problem(api.post("/v1/keys", {"role": "viewer", "room": "r"}), 422)["field"] == "room"
    problem(api.post("/v1/keys", data="role=viewer", content_type="text/plain"), 415)


@pytest.mark.parametrize("limit", ["0", "-1", "1.5", "x", str(limits.MAX_PAGE + 1), "9" * 5000])
def test_a_page_size_is_bounded(api, limit):
    assert problem(api.get("/v1/matches", limit=limit), 422)["field"] == "limit"


@pytest.mark.parametrize(
    "cursor",
    [
        "?",
        "牌",
        "AAAA",
        cursor_at(3),
        cursor_at(["2026-01-01T00:00:00", 1]),
        cursor_at(["2026-01-01T00:00:00Z", 2**64]),
    ],
)
def test_a_bad_cursor_is_a_422(api, cursor):
    assert problem(api.get("/v1/matches", after=cursor), 422)["field"] == "after"


def test_no_parameter_of_any_route_can_cause_a_500(api):
    times = ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"]
    positions = [2**61, -1, "\0", ["\0", 1], ["a", 2**61], *times, *([at, 2**61, 2**61] for at in times)]
    values = ["", "%00", "%ed%a0%80", "-1", "9" * 18, "9" * 30, "0001-01-01", "m:1", "%25", *times]
    for path, names in get_routes(api):
        for name in names:
            for value in [*values, *map(cursor_at, positions)] if name == "after" else values:
                others = "&seat=0" if path.endswith("what-if") and name != "seat" else ""
                answer = api.get(f"{filled(path)}?{name}={value}{others}")
                assert answer.status_code != 500, (path, name, value)


def test_a_sane_request_id_is_returned_and_logged_and_any_other_replaced(api, caplog):
    caplog.set_level(logging.INFO, "service.api")
    answer = api.request("GET", "/v1/matches/none", headers={"X-Request-Id": "abc-1"})
    assert answer.headers["X-Request-Id"] == answer.json["request_id"] == "abc-1"
    [line] = caplog.records
    assert (line.request_id, line.status, line.path, line.key) == (
        "abc-1",
        404,
        "/v1/matches/none",
        api.key_id,
    )
    assert (
        api.request("GET", "/v1/me", headers={"X-Request-Id": "a\x1b[2J"}).headers["X-Request-Id"].isalnum()
    )


def test_an_event_post_is_logged_only_if_it_fails(api, caplog):
    caplog.set_level(logging.INFO, "service.api")
    api.post("/v1/events", started("quiet"))
    api.post("/v1/events", {})
    assert [line.status for line in caplog.records] == [422]


def test_a_failure_is_logged_and_its_cause_kept_from_the_caller(new_database, caplog):
    with new_database() as url:
        api = Api(url)
        with api.database.connection() as connection:
            connection.execute("DROP TABLE names")
        answer = api.get("/v1/players")
        api.database.close()
    assert "names" not in problem(answer, 500)["detail"]
    [line] = [line for line in caplog.records if line.exc_info]
    assert line.request_id == answer.json["request_id"]


def test_each_key_has_its_own_rate(new_database, monkeypatch):
    monkeypatch.setenv("PAIPU_RATE_LIMIT", "2")
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    now = 0.0
    with new_database() as url:
        api = Api(url)
        assert [api.get("/v1/me").status_code for _ in range(3)] == [200, 200, 429]
        assert api.get("/v1/me").headers["Retry-After"] == "1"
        assert api.as_role("viewer").get("/v1/me").status_code == 200
        now = 0.5
        assert [api.get("/v1/me").status_code for _ in range(2)] == [200, 429]
        api.database.close()


def test_a_route_that_names_no_role_keeps_the_app_from_starting():
    app = Flask(__name__)
    app.add_url_rule("/v1/forgotten", "forgotten", lambda: "")
    with pytest.raises(TypeError, match="/v1/forgotten"):
        Gate(app, None, None)
