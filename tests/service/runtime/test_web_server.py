"""Clients that stall hold up no other, and are dropped; clients that are only slow are served."""

import json
import select
import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from service.runtime.web_server import THREADS
from tests.faults.parts import stalled_clients
from tests.running import Http, Service
from tests.service.api.calling import ndjson, note, started

SILENCE = 6


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("web") / "data", env={"PAIPU_SILENCE_SECONDS": SILENCE})
    try:
        yield service.start()
    finally:
        service.stop()


def connect(stack, service, request):
    client = stack.enter_context(socket.create_connection(("127.0.0.1", service.port), 120))
    client.sendall(f"{request}\r\nHost: paipu\r\nAuthorization: Bearer {service.key}\r\n\r\n".encode())
    return client


def test_others_are_answered_while_200_stall_and_a_slow_body_outlasts_them(service):
    body = ndjson([started("slow")])

    def slowly():
        for part in range(4):
            time.sleep(SILENCE / 3)
            yield body[part * len(body) // 4 : (part + 1) * len(body) // 4]

    with stalled_clients(service, 200) as clients:
        with Http(service.url, service.key) as other:
            assert other.post("/v1/events", json=started("prompt")).ok and other.is_healthy()
        assert not select.select(clients[-THREADS:], [], [], 0)[0], (
            "it was answered only once they were dropped"
        )
        assert service.http.post("/v1/events", data=slowly()).json()["stored"] == 1
        answers = [client.makefile("rb").read()[:12] for client in clients]
    assert set(answers[::3]) == {b""} and set(answers[1::3] + answers[2::3]) == {b"HTTP/1.1 408"}
    assert service.log().count("dropping a client") == 200 and "Traceback" not in service.log()


def test_callers_that_are_slow_to_close_delay_nobody(service):
    with ExitStack() as stack:
        # gunicorn's own worker would spend two seconds on each, with its loop stopped.
        clients = [connect(stack, service, "GET /v1/me HTTP/1.1\r\nConnection: close") for _ in range(60)]
        for client in clients:
            client.settimeout(30)
        began = time.monotonic()
        assert all(client.makefile("rb").read().startswith(b"HTTP/1.1 200") for client in clients)
        assert service.http.is_healthy() and time.monotonic() - began < 60


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_readers_that_pause_take_no_turn_and_get_their_whole_export(service, format):
    events = [started("big"), *(note("big", seq) | {"meta": {"x": "x" * 2000}} for seq in range(2, 3000))]
    assert service.http.post("/v1/events", json=events).ok
    path, headers = f"/v1/export?match=big&format={format}", {"Authorization": f"Bearer {service.key}"}
    with ExitStack() as stack:
        paused = []
        for _ in range(THREADS + 1):
            reader = stack.enter_context(closing(HTTPConnection("127.0.0.1", service.port, timeout=60)))
            reader.request("GET", path, headers=headers)
            paused.append(reader.getresponse())
        whole = service.http.get(path).content
        assert len(whole) > 6_000_000 and paused[0].read() == whole


def test_requests_sent_in_one_packet_are_each_answered(service):
    with ExitStack() as stack:
        first = f"GET /v1/me HTTP/1.1\r\nHost: paipu\r\nAuthorization: Bearer {service.key}\r\n\r\n"
        client = connect(stack, service, f"{first}GET /v1/me HTTP/1.1\r\nConnection: close")
        assert client.makefile("rb").read().count(json.dumps("operator").encode()) >= 2
