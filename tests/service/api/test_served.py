"""The API under gunicorn, in two processes, with real workers."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.api import limits
from tests.processes import eventually
from tests.running import Http, Service
from tests.service.api.calling import ndjson, note, played, problem, segment, started


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("api") / "data", "--api-workers=2")
    try:
        yield service.start()
    finally:
        service.stop()


def samples(served):
    with Http(served.url, served.key) as fresh:
        families = text_string_to_metric_families(fresh.get("/metrics").text)
    return {(s.name, *sorted(s.labels.values())): s.value for family in families for s in family.samples}


def test_a_match_sent_live_is_scored_and_sealed_under_an_awkward_id(served):
    name = "/房间%2F//1"
    record = played(name, fault="wrong_settlement")
    for event in record:
        assert served.http.post("/v1/events", json=event).json() == {"stored": 1, "repeated": 0}
    served.drain()
    audit = served.http.get(f"/v1/matches/{segment(name)}/audit", headers={"X-Request-Id": "find-me"}).json()
    assert (audit["match"], audit["verdict"], audit["verified_through"]) == (name, "faulty", len(record))
    assert samples(served)["paipu_findings", "wrong_settlement"] == 1
    [line] = [json.loads(line) for line in served.log().splitlines() if "find-me" in line]
    assert (line["request_id"], line["status"]) == ("find-me", 200)
    assert served.key not in served.log()


def test_any_process_gives_the_counts_of_all(served):
    def post(seq):
        with Http(served.url, served.key) as fresh:
            return fresh.post("/v1/events", json=note("counted", seq)).status_code

    served.http.post("/v1/events", json=started("counted"))
    before = samples(served)
    with ThreadPoolExecutor(8) as clients:
        assert set(clients.map(post, range(2, 102))) == {200}
    for _ in range(6):
        after = samples(served)
        for series in [("paipu_events_stored_total",), ("paipu_requests_total", "/v1/events", "200", "POST")]:
            assert after[series] - before[series] == 100
    assert {("paipu_backlog",), ("paipu_backlog_age_seconds",), ("paipu_seal_lag_seconds",)} < after.keys()


def test_a_chunked_body_is_read_whole_or_refused(served):
    def post(*chunks):
        return served.http.post(
            "/v1/events", data=iter(chunks), headers={"Content-Type": "application/x-ndjson"}
        )

    assert post(ndjson([started("chunked")]), ndjson([note("chunked", 2)])).json()["stored"] == 2
    assert post(ndjson([note("chunked", 3)]), b" " * limits.MAX_EVENTS_BYTES).status_code == 413


def test_without_its_database_the_api_asks_for_a_retry_and_then_recovers(postgres, api):
    name = psycopg.conninfo.conninfo_to_dict(api.database.url)["dbname"]
    api.post("/v1/events", started("m"))
    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        for answer in (api.post("/v1/events", note("m", 2)), api.with_key(None).get("/healthz")):
            assert name not in problem(answer, 503)["detail"] and answer.headers["Retry-After"]
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    eventually(lambda: api.post("/v1/events", note("m", 2)).status_code == 200)


@pytest.mark.parametrize(("known", "status"), [(True, 413), (False, 401)])
def test_a_client_that_sends_everything_before_it_reads_still_hears_the_refusal(served, known, status):
    headers = {"Authorization": f"Bearer {served.key if known else 'unknown'}"}
    with closing(HTTPConnection(served.url.removeprefix("http://"), timeout=60)) as connection:
        connection.request("POST", "/v1/events", b" " * (limits.MAX_EVENTS_BYTES + 1), headers)
        assert json.load(connection.getresponse())["status"] == status
    assert "Traceback" not in served.log()
