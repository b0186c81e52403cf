"""One event for each HTTP request, beside a bare Flask route."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice

from tests.benchmarks.measuring import medians, peer
from tests.benchmarks.peers import bare_route
from tests.benchmarks.results import Result
from tests.benchmarks.rig import drain, sql, stored_events

CLIENTS = 8
EVENTS_PER_REQUEST_SENT = 40
MOST_REQUESTS = 12_000


def measure(rig):
    each = min(rig.events // EVENTS_PER_REQUEST_SENT, MOST_REQUESTS) // CLIENTS
    matches = list(islice(rig.record(rig.events).by_match(), each))
    shares = [list(islice(chain(*matches[client::CLIENTS]), each)) for client in range(CLIENTS)]
    alone, bare, scored = medians(
        rig.few_rounds, lambda: _api(rig, shares), lambda: _bare(rig, shares), lambda: _service(rig, shares)
    )
    work, beside = f"one event a request, {CLIENTS} clients", "a bare Flask route"
    yield Result("http.api", work, alone, "requests/s", beside, bare, at_least=0.7)
    work = "the same, with workers scoring and sealing on the same cores"
    yield Result("http.service", work, scored, "requests/s", beside, bare, at_least=0.7)


def _api(rig, shares):
    with rig.database() as url, rig.api(url) as connect:
        rate = _rate(connect, shares)
        assert stored_events(url) == sum(map(len, shares))
    return rate


def _service(rig, shares):
    with rig.database() as url, rig.worker(url), rig.api(url) as connect:
        rate = _rate(connect, shares)
        drain(url)
        assert stored_events(url) == sum(map(len, shares))
    return rate


def _bare(rig, shares):
    with rig.database(migrated=False) as url:
        sql(url, bare_route.TABLE)
        with rig.api(url, peer("bare_route")) as connect:
            rate = _rate(connect, shares)
        assert sql(url, "SELECT count(*) FROM lines") == [(sum(map(len, shares)),)]
    return rate


def _rate(connect, shares):
    def send(lines):
        with connect() as client:
            for line in lines:
                client.post("/v1/events", line)

    # These have the server open its connections to PostgreSQL.
    opening = [lines[: len(lines) // 10] for lines in shares]
    timed = [lines[len(lines) // 10 :] for lines in shares]
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(send, opening))
        began = time.perf_counter()
        list(clients.map(send, timed))
        seconds = time.perf_counter() - began
    return sum(map(len, timed)) / seconds
