"""Schemathesis on a running service: no request gets a 5xx, and every answer is as /openapi.json says.

For a longer hunt: FUZZ_EXAMPLES=200 FUZZ_SEED=2 tests/run tests/service/api/test_schemathesis.py --timeout=0
"""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from events.games import GAME_NAMES
from tests.processes import eventually
from tests.records import match_of, overpaid
from tests.service.api.calling import ndjson

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 6))
SEED = int(os.environ.get("FUZZ_SEED", 1))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
PLAYERS = ["a", "b", "c", "d"]
# Generated text is next to never one of these, and a request that has one gets no further than a 422.
LEFT_OUT = {"after", "since", "until", "to", "code", "rule", "cards", "name", "key", "day", "zone", "players"}
LEFT_OUT |= {"option", "move", "collusion", "other_player", "types"}


class Store:
    """Makes, through the API, what a route needs in order to succeed."""

    def __init__(self, service):
        self.service = service

    def post(self, path, body=None):
        answer = self.service.http.post(path, json=body)
        assert answer.ok, answer.text
        return answer.json()

    def new_match(self, number):
        """Values by name, for a path, a query or a body. Each route gets a match and a room of its own."""
        match, room, game = f"m{number}", f"r{number}", GAME_NAMES[number % len(GAME_NAMES)]
        events, seq = overpaid(match_of(game, deals=2, match=match, room=room, players=PLAYERS))
        self.post("/v1/events", events)
        real = {"match": match, "matches": [match], "room": room, "game": game, "player": "a", "seq": seq}
        real |= {"rule": "G24", "text": "why?", "before": "1990-01-01"}
        return real | {"from": 1, "number": 1, "time_zone": "Asia/Tokyo", "options": {}, "events": events}

    def prepare(self, path, real):
        match, room, seq, events = map(real.get, ("match", "room", "seq", "events"))
        if path.endswith("/what-if"):
            real["cards"] = events[1]["hands"][0][0]
        elif path.startswith("/v1/disputes/"):
            real["id"] = self.post("/v1/disputes", {"match": match, "seq": seq, "text": "why?"})["id"]
            if path.endswith("/reverse"):
                self.post(f"/v1/disputes/{real['id']}/uphold", {})
        elif path.startswith("/v1/rescores/"):
            real["id"] = self.post("/v1/rescores", {"room": room})["id"]
            job = f"/v1/rescores/{real['id']}"
            eventually(lambda: self.service.http.get(job).json()["status"] == "ready")
            if path.endswith(("/reverse", "/reversal")):
                self.post(f"{job}/approve")
        elif path.startswith("/v1/expiries/"):
            real["id"] = self.post("/v1/expiries", {"before": "1990-01-01"})["id"]
            eventually(lambda: self.service.http.get(f"/v1/expiries/{real['id']}").json()["dry_run"])
        elif path.startswith("/v1/keys/"):
            real["id"] = self.post("/v1/keys", {"role": "viewer"})["id"]
        elif path.startswith("/v1/inferences/"):
            real["id"] = self.post("/v1/inferences", {"room": room})["id"]
        elif "/grants/" in path:
            real["id"] = "sorry"
            self.post(f"/v1/rooms/{room}/grants", {"id": "sorry", "player": "a", "points": 1, "text": "why?"})
        elif "/shares/" in path:
            real["id"] = self.post(f"/v1/matches/{match}/shares", {})["id"]
        elif path.startswith("/shared/"):
            real["token"] = self.post(f"/v1/matches/{match}/shares", {})["token"]
        elif "/statements" in path and not path.endswith("/statements"):
            self.post(f"/v1/rooms/{room}/statements", {})


def with_real_path(case, real):
    case.path_parameters = {name: real[name] for name in case.path_parameters}


def with_real_values(case, real):
    with_real_path(case, real)
    case.query = {name: real.get(name, value) for name, value in case.query.items() if name not in LEFT_OUT}
    if case.path.endswith("/what-if"):
        case.query["cards"] = real["cards"]
    if case.path in ("/v1/events", "/v1/verify", "/v1/imports"):
        case.query = {}
        case.media_type = "application/octet-stream" if "imports" in case.path else "application/json"
        case.body = ndjson(real["events"]) if "imports" in case.path else real["events"]
    elif isinstance(case.body, dict):
        kept = {name: value for name, value in case.body.items() if name == "name" or name not in LEFT_OUT}
        case.body = {name: real.get(name, value) for name, value in kept.items()}


def cases_of(operation, mode, examples):
    cases = []

    @seed(SEED)
    @settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    collect()
    return cases


@schemathesis.serializer("application/x-ndjson")
def as_lines(_, value):
    return value if isinstance(value, bytes) else str(value).encode(errors="surrogatepass")


@pytest.fixture(scope="module")
def service_env(tmp_path_factory):
    return {"PAIPU_ARCHIVE_URL": tmp_path_factory.mktemp("archive").as_uri()}


@pytest.fixture(scope="module")
def operations(service):
    document = service.http.get("/openapi.json").json()
    # The key is never among the things generated: the session sends it.
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    return [
        found.ok() for found in schemathesis.openapi.from_dict(document, config=config).get_all_operations()
    ]


@pytest.fixture(scope="module")
def real_values(service, operations):
    store = Store(service)
    real = {operation.label: store.new_match(number) for number, operation in enumerate(operations)}
    service.drain()
    for operation in operations:
        store.prepare(operation.path, real[operation.label])
    return real


def fuzz(service, operation, cases):
    """The statuses that came, and what was wrong with the answers."""
    statuses, failures = set(), []
    for case in cases:
        response = case.call(base_url=service.url, session=service.http, timeout=120)
        statuses.add(response.status_code)
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as group:
            failures.append(f"{operation.label}: {group.message}")
    return statuses, failures[:1]


def test_with_real_ids_every_route_succeeds_and_answers_as_described(service, operations, real_values):
    failures = []
    for operation in operations:
        cases = cases_of(operation, GenerationMode.POSITIVE, EXAMPLES)
        for case in cases:
            with_real_values(case, real_values[operation.label])
        statuses, found = fuzz(service, operation, cases)
        failures += found if min(statuses) < 300 else [*found, f"{operation.label} gave only {statuses}"]
    assert not failures, "\n\n".join(failures)


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
def test_generated_requests_are_served_or_refused_as_described(service, operations, real_values, mode):
    failures = []
    for operation in operations:
        if operation.path_parameters or operation.query or operation.body:
            cases = cases_of(operation, mode, EXAMPLES)
            # An unknown id ends a request early, so every other one has a real path.
            for case in cases[1::2]:
                with_real_path(case, real_values[operation.label])
            failures += fuzz(service, operation, cases)[1]
    assert not failures, "\n\n".join(failures)
    assert service.drain()["set_aside"] == 0
