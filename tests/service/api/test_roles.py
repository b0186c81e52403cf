"""Every route, with every role. A new route needs its row here."""

import re

import pytest

from tests.events.seal.stores import seal
from tests.service.api.calling import played, problem

ROLES = ("server", "viewer", "auditor", "operator")
NO_KEY = None
EVERY_ROLE = set(ROLES)
SERVERS = {"server", "operator"}
READERS = {"viewer", "auditor", "operator"}
AUDITORS = {"auditor", "operator"}
OPERATORS = {"operator"}
BUT_VIEWERS = EVERY_ROLE - {"viewer"}

WHO_MAY = {
    "GET /healthz": NO_KEY,
    "GET /openapi.json": NO_KEY,
    "GET /metrics": READERS,
    "GET /v1/me": EVERY_ROLE,
    "GET /v1/status": READERS,
    "GET /v1/status/waiting": READERS,
    "GET /v1/status/set-aside": READERS,
    "POST /v1/events": SERVERS,
    "GET /v1/events/schema": EVERY_ROLE,
    "POST /v1/verify": EVERY_ROLE,
    "POST /v1/imports": OPERATORS,
    "GET /v1/export": AUDITORS,
    "POST /v1/archive": OPERATORS,
    "GET /v1/archive/files": OPERATORS,
    "GET /v1/matches": READERS,
    "GET /v1/matches/<match>": READERS,
    "GET /v1/matches/<match>/events": READERS,
    "GET /v1/matches/<match>/state": READERS,
    "GET /v1/matches/<match>/audit": READERS,
    "GET /v1/matches/<match>/explain": READERS,
    "GET /v1/matches/<match>/what-if": READERS,
    "POST /v1/matches/<match>/retry": OPERATORS,
    "GET /v1/findings": READERS,
    "GET /v1/findings/counts": READERS,
    "GET /v1/players": READERS,
    "GET /v1/players/<player>/ledger": READERS,
    "PUT /v1/players/<player>/name": OPERATORS,
    "DELETE /v1/players/<player>/name": OPERATORS,
    "GET /v1/rooms": READERS,
    "GET /v1/rooms/<room>": READERS,
    "PUT /v1/rooms/<room>": OPERATORS,
    "GET /v1/rooms/<room>/rewards": READERS,
    "POST /v1/keys": OPERATORS,
    "GET /v1/keys": OPERATORS,
    "DELETE /v1/keys/<id>": OPERATORS,
    "GET /v1/looks": OPERATORS,
    "GET /v1/matches/<match>/last-seq": EVERY_ROLE,
    "GET /v1/players/<player>/fairness": READERS,
    "GET /v1/rooms/<room>/fairness": READERS,
    "GET /v1/feed": EVERY_ROLE,
    "GET /v1/checkpoint": EVERY_ROLE,
    "GET /v1/checkpoint/consistency": EVERY_ROLE,
    "GET /v1/matches/<match>/evidence": READERS,
    "GET /": NO_KEY,
    "GET /pages/<path:name>": NO_KEY,
    "GET /v1/matches/<match>/deals": READERS,
    "GET /v1/matches/<match>/frames": READERS,
    "POST /v1/matches/<match>/shares": BUT_VIEWERS,
    "GET /v1/matches/<match>/shares": BUT_VIEWERS,
    "DELETE /v1/matches/<match>/shares/<id>": BUT_VIEWERS,
    "GET /shared/<token>/deals": NO_KEY,
    "GET /shared/<token>/frames": NO_KEY,
    "POST /v1/disputes": BUT_VIEWERS,
    "GET /v1/disputes/<id>/reply": EVERY_ROLE,
    "PUT /v1/disputes/<id>/player": AUDITORS,
    "GET /v1/disputes": READERS,
    "GET /v1/disputes/<id>": READERS,
    "POST /v1/disputes/<id>/notes": AUDITORS,
    "POST /v1/disputes/<id>/uphold": OPERATORS,
    "POST /v1/disputes/<id>/reject": OPERATORS,
    "POST /v1/disputes/<id>/reverse": OPERATORS,
    "POST /v1/rescores": AUDITORS,
    "GET /v1/rescores": READERS,
    "GET /v1/rescores/<id>": READERS,
    "GET /v1/rescores/<id>/changes": READERS,
    "GET /v1/rescores/<id>/left-alone": AUDITORS,
    "GET /v1/rescores/<id>/reversal": AUDITORS,
    "POST /v1/rescores/<id>/cancel": AUDITORS,
    "POST /v1/rescores/<id>/approve": OPERATORS,
    "POST /v1/rescores/<id>/reverse": OPERATORS,
    "POST /v1/expiries": OPERATORS,
    "GET /v1/expiries": OPERATORS,
    "GET /v1/expiries/<id>": OPERATORS,
    "GET /v1/expiries/<id>/matches": OPERATORS,
    "POST /v1/expiries/<id>/approve": OPERATORS,
    "POST /v1/expiries/<id>/cancel": OPERATORS,
    "GET /v1/rooms/<room>/statements": READERS,
    "POST /v1/rooms/<room>/statements": OPERATORS,
    "GET /v1/rooms/<room>/statements/<number>": READERS,
    "PUT /v1/rooms/<room>/statement-schedule": OPERATORS,
    "GET /v1/rooms/<room>/prizes": READERS,
    "PUT /v1/rooms/<room>/prizes": OPERATORS,
    "DELETE /v1/rooms/<room>/prizes": OPERATORS,
    "GET /v1/rooms/<room>/grants": READERS,
    "POST /v1/rooms/<room>/grants": OPERATORS,
    "POST /v1/rooms/<room>/grants/<id>/reverse": OPERATORS,
    "GET /v1/rooms/<room>/collusion": AUDITORS,
    "POST /v1/inferences": AUDITORS,
    "GET /v1/inferences/<id>": AUDITORS,
    "GET /v1/alerts": READERS,
    "GET /v1/options": EVERY_ROLE,
    "GET /v1/rules": EVERY_ROLE,
    "GET /v1/rules/<rule>": EVERY_ROLE,
    "GET /shared/rules/<rule>": NO_KEY,
}
# Closed to a key that is limited to rooms.
WHOLE_STORE = {"GET /metrics", "PUT /v1/players/<player>/name", "DELETE /v1/players/<player>/name"}
WHOLE_STORE |= {"POST /v1/archive", "GET /v1/archive/files"}
KEYED = [route for route, roles in WHO_MAY.items() if roles]

# Any other id in a path is one that nothing has.
IDS = {"match": "closed-match", "room": "r1", "player": "a"}


@pytest.fixture(scope="module")
def open_deal():
    started, dealt, *_ = played("open-match", "wuhan", seed=5)
    return [started | {"meta": {"seed": "secret-seed"}}, dealt]


@pytest.fixture(scope="module")
def api(module_api, open_deal, tmp_path_factory):
    module_api.send(played("closed-match", fault="wrong_settlement") + open_deal)
    seal(module_api.database, tmp_path_factory.mktemp("seal"))
    return module_api


@pytest.fixture(scope="module")
def clients(api):
    return {role: api.as_role(role) for role in ROLES}


def call(client, route, **ids):
    method, rule = route.split()
    return client.request(
        method, re.sub(r"<(?:\w+:)?(\w+)>", lambda name: (IDS | ids).get(name[1], "1"), rule)
    )


def test_every_route_has_its_row(api):
    rules = api.app.url_map.iter_rules()
    assert {f"{method} {rule.rule}" for rule in rules for method in rule.methods - {"HEAD"}} == WHO_MAY.keys()


@pytest.mark.parametrize("route", WHO_MAY)
def test_a_route_is_open_to_its_roles_and_no_others(api, clients, route):
    keyless = call(api.with_key(None), route)
    if WHO_MAY[route] is NO_KEY:
        assert keyless.status_code != 401 and keyless.status_code < 500
        assert " /v1/" not in route
        return
    problem(keyless, 401)
    statuses = {role: call(client, route).status_code for role, client in clients.items()}
    assert {role for role, status in statuses.items() if status != 403} == WHO_MAY[route]
    assert all(status != 401 and status < 500 for status in statuses.values()), statuses


@pytest.mark.parametrize("route", KEYED)
def test_a_key_for_other_rooms_learns_nothing_of_these(api, route):
    answer = call(api.as_role("operator", ["elsewhere"]), route)
    if route in WHOLE_STORE:
        problem(answer, 403)
    elif "<match>" in route or "<room>" in route:
        assert answer.status_code in (403, 404, 422)
    else:
        assert answer.status_code != 403 and answer.status_code < 500
        assert not re.search("(closed|open)-match", answer.text) and '"r1"' not in answer.text


@pytest.mark.parametrize("route", [route for route in KEYED if route.startswith("GET ")])
def test_no_route_shows_an_open_deal_to_a_viewer_or_a_server(clients, open_deal, route):
    dealt = open_deal[1]
    for role in ("viewer", "server"):
        tiles = re.findall(
            r'"([1-9][mps]|[ESWNCFP])\\?"', (text := call(clients[role], route, match="open-match").text)
        )
        assert "secret-seed" not in text
        # The indicator, and the wild that it names, are face up.
        assert route.endswith("/schema") or len(set(tiles) - {dealt["indicator"]}) <= 2
