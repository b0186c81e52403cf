"""`paipu serve` starts everything, restarts what dies, and stops everything."""

import json
import os
import signal
import socket
import stat
from contextlib import suppress
from datetime import UTC, datetime

import psutil
import pytest
import redis

from events.seal.sealer import open_seal
from projections.games.simulator import hall
from service.runtime.embedded.addresses import broker_url, opened_database
from tests.processes import eventually

PARTS = ("api", "worker", "postgres", "broker")
MATCHES = hall(seed=11, deals=1, start=datetime(2026, 1, 1, tzinfo=UTC))


def post_a_match(service):
    """A new match, once it has been stored and verified."""
    match = next(MATCHES)

    def stored():
        with suppress(OSError):
            return service.http.post("/v1/events", json=match.events).ok

    eventually(stored)
    service.drain()
    assert is_verified(service, match)
    return match


def is_verified(service, match):
    def audit():
        answer = service.http.get(f"/v1/matches/{match.match}/audit")
        return answer.status_code != 503 and answer.json()

    return eventually(audit)["verified_through"] == match.events[-1]["seq"]


def descendants(service):
    return psutil.Process(service.process.pid).children(recursive=True)


def living(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive


def test_it_says_where_it_is_and_where_the_key_is_but_not_the_key(service):
    output = service.output()
    key_file = service.data / output.partition("operator key  in ")[2].splitlines()[0]
    assert f"paipu is serving at http://127.0.0.1:{service.port}" in output
    assert key_file.read_text().strip() == service.key
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    assert service.key not in output + service.log()
    assert "{" not in output


def test_only_the_api_listens_on_the_network_and_only_on_loopback(service):
    ports = set()
    for process in descendants(service):
        with suppress(psutil.Error):
            ports |= {tuple(each.laddr) for each in process.net_connections("tcp") if each.status == "LISTEN"}
    assert ports == {("127.0.0.1", service.port)}


def test_a_second_serve_on_the_folder_is_refused(service):
    done = service.run("serve", "--port=0")
    assert done.returncode == 2
    assert f"already serving {service.data} at {service.url}" in done.stderr
    assert service.http.is_healthy()


@pytest.mark.slow
def test_a_port_in_use_is_refused_before_anything_is_started(paipu, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = paipu("serve", "--port", port, "--data", tmp_path)
    assert done.returncode == 2
    assert done.stderr == f"Error: Port {port} is already in use on 127.0.0.1. Choose another with --port.\n"
    assert not (tmp_path / "postgres").exists()


def test_commands_find_the_servers_of_a_running_serve(service):
    with opened_database(service.data) as database:
        assert database.url == service.database_url
    assert broker_url(service.data) == service.broker_url
    assert service.http.is_healthy()


def test_a_path_holds_long_chinese_ids_and_a_longer_one_gets_a_problem_document(service):
    assert (
        service.http.get("/v1/findings", params={"room": "汉" * 128, "player": "🀄" * 128}).status_code == 200
    )
    answer = service.http.get("/v1/matches/" + "x" * 9000)
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.json()["status"] == answer.status_code in (400, 414)


@pytest.mark.parametrize("part", [*PARTS, "keeper"])
def test_whatever_is_killed_is_restarted_and_nothing_is_lost(service, part):
    before = post_a_match(service)
    name = "postgres" if part == "keeper" else part
    process = psutil.Process(service.pid(name))
    family = [process, *process.children(recursive=True)]
    (process.parent() if part == "keeper" else process).kill()
    eventually(lambda: service.pid(name) not in (None, process.pid))
    eventually(lambda: not living(family))
    post_a_match(service)
    assert is_verified(service, before)


def test_every_line_of_the_log_is_json_and_a_request_has_its_id(service):
    request_id = service.http.get("/v1/matches/none/audit").headers["X-Request-Id"]
    eventually(lambda: request_id in service.log())
    entries = [json.loads(line) for line in service.log().splitlines()]
    assert request_id in {entry.get("request_id") for entry in entries}
    assert {"gunicorn", "celery", "service"} <= {entry["logger"].partition(".")[0] for entry in entries}


def test_a_signal_stops_everything_and_a_restart_loses_nothing(start_service):
    service = start_service()
    match, key = post_a_match(service), service.key
    for sent in (signal.SIGTERM, signal.SIGINT):
        processes = descendants(service)
        assert service.stop(sent) == 0
        assert living(processes) == []
        assert list(service.data.glob("run/*.pid")) == []
        assert "Traceback" not in service.output()
        assert "did not stop in time" not in service.log()
        assert broker_url(service.data) is None
        service.start()
        assert service.key == key
        assert is_verified(service, match)


def test_a_request_under_way_is_answered_before_the_stop(start_service):
    service = start_service()
    body = json.dumps(next(MATCHES).events).encode()
    head = (
        f"POST /v1/events HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {service.key}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", service.port)) as client, client.makefile("rb") as answer:
        client.sendall(head.encode())
        assert answer.readline().startswith(b"HTTP/1.1 100")
        service.process.terminate()
        eventually(lambda: "Handling signal: term" in service.log())
        client.sendall(body)
        assert b"HTTP/1.1 200" in answer.read()
    assert service.process.wait() == 0


def test_after_a_kill_of_paipu_nothing_lingers_and_the_next_start_recovers(start_service):
    service = start_service()
    first = post_a_match(service)
    processes = descendants(service)
    service.kill()
    eventually(lambda: not living(processes))

    service.start()
    second = post_a_match(service)
    # Frozen, these can't notice that paipu is gone, and they still hold the port.
    orphans = psutil.Process(service.pid("api")).children()
    for orphan in orphans:
        orphan.suspend()
    service.kill()
    service.start()
    assert orphans
    assert living(orphans) == []
    assert is_verified(service, first)
    assert is_verified(service, second)
    post_a_match(service)


def test_serve_may_start_and_stop_during_another_command(start_service, tmp_path):
    with opened_database(tmp_path / "data") as database, database.connection() as connection:
        service = start_service(data=tmp_path / "data")
        post_a_match(service)
        assert service.stop() == 0
        assert connection.execute("SELECT count(*) FROM matches").fetchone()[0] > 0


def test_outside_servers_are_used_and_left_running(start_service, database, broker):
    key = "an-operator-key-" + os.urandom(16).hex()
    env = {"PAIPU_DATABASE_URL": database.url, "PAIPU_BROKER_URL": broker, "PAIPU_ADMIN_KEY": key}
    service = start_service(env=env)
    post_a_match(service)
    with opened_database(service.data) as found:
        assert found.url == database.url
    assert (service.pid("postgres"), service.pid("broker")) == (None, None)
    assert service.stop() == 0
    assert not (service.data / "postgres").exists()
    assert redis.from_url(broker.replace("redis+socket", "unix")).ping()
    with database.connection() as connection:
        assert connection.execute("SELECT count(*) FROM matches").fetchone()[0] > 0


def test_a_start_warns_when_the_folder_cannot_seal_the_store(start_service, database, broker, tmp_path):
    open_seal(database, tmp_path / "another machine")
    service = start_service(env={"PAIPU_DATABASE_URL": database.url, "PAIPU_BROKER_URL": broker})
    assert "doesn't have the key that seals this store" in service.output()


@pytest.mark.slow
def test_an_outside_database_that_is_down_is_reported(paipu, tmp_path):
    done = paipu("serve", "--port=0", "--data", tmp_path, env={"PAIPU_DATABASE_URL": f"host={tmp_path}"})
    assert done.returncode == 2
    assert "can't reach the database" in done.stderr
    assert list(tmp_path.glob("run/*.pid")) == []
