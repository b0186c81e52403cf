"""What a running service says while its servers are in trouble, and that it goes on afterwards."""

import json
from contextlib import closing

import psutil
import psycopg
import pytest

from tests.faults.parts import NO_PGBOUNCER, Disk, frozen, is_gone
from tests.faults.relay import socket_of
from tests.faults.stage import staged
from tests.processes import eventually
from tests.records import match_of
from tests.running import Service
from tests.service.api.calling import note, started

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with staged(tmp_path_factory.mktemp("outages") / "stage", silence=4, processes=1) as stage:
        yield stage


def post(service, events):
    def answered():
        answer = service.http.post("/v1/events", json=events)
        assert answer.status_code in (200, 503), answer.text
        return answer.ok

    eventually(answered)


def assert_scored(service, events):
    assert service.drain()["set_aside"] == 0
    audit = eventually(lambda: service.http.get(f"/v1/matches/{events[0]['match']}/audit"))
    assert audit.json()["verified_through"] == len(events)


def test_a_worker_that_freezes_in_a_transaction_is_replaced_and_its_work_is_done(stage):
    service, events = stage.service, match_of(match="frozen", deals=1)
    blocked = "SELECT FROM pg_locks WHERE NOT granted AND locktype = 'relation'"
    with psycopg.connect(stage.database_url) as holder:
        holder.execute("LOCK entries IN SHARE MODE")
        post(service, events)
        eventually(lambda: holder.execute(blocked).rowcount)
        [worker] = psutil.Process(service.pid("worker")).children()
        with frozen([worker]):
            holder.commit()
            assert_scored(service, events)
            assert is_gone(worker)


def test_the_api_and_the_workers_go_on_after_both_servers_fail_over_and_say_so(stage):
    stage.to_database.go_silent()
    stage.to_broker.go_silent()
    post(stage.service, events := match_of(match="failover", deals=1))
    assert_scored(stage.service, events)
    lines = [json.loads(line) for line in stage.service.log().splitlines()]
    assert len({line["pid"] for line in lines if "has gone silent, though" in line["message"]}) >= 2


def test_every_write_works_behind_pgbouncer(stage):
    if not stage.pooled_url:
        pytest.skip(NO_PGBOUNCER)
    service = stage.service
    stage.to_database.target = socket_of(stage.pooled_url)
    with psycopg.connect(stage.database_url, autocommit=True) as admin:
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    first, *rest = events = match_of(match="pooled", deals=1)
    post(service, first)
    assert {service.http.post("/v1/events", json=event).status_code for event in rest} == {200}
    assert_scored(service, events)
    assert service.run("check").returncode == 0
    stage.to_database.target = socket_of(stage.database_url)


def test_a_full_disk_is_named_by_writes_health_and_status(stage):
    if not stage.disk.mounted:
        pytest.skip("only root can mount a small disk")
    service = stage.service
    events = [started("full"), *(note("full", seq) | {"meta": {"x": "x" * 999}} for seq in range(2, 400))]
    with stage.disk.full():
        for answer in (service.http.post("/v1/events", json=events), service.http.get("/healthz")):
            assert (answer.status_code, answer.json()["cause"]) == (503, "disk_full"), answer.text
        assert "disk is full" in service.http.get("/v1/status").text
        said = service.run("status")
        assert "disk is full" in said.stdout + said.stderr
    post(service, events)
    assert_scored(service, events)


def test_a_full_disk_is_still_named_once_it_has_stopped_the_embedded_server(tmp_path):
    with closing(Disk(tmp_path / "disk")) as disk:
        if not disk.mounted:
            pytest.skip("only root can mount a small disk")
        service = Service(disk.path / "data")
        try:
            service.start()
            with disk.full():
                psutil.Process(service.pid("postgres")).kill()
                for answer in (
                    service.http.post("/v1/events", json=started("m")),
                    service.http.get("/healthz"),
                ):
                    assert (answer.status_code, answer.json()["cause"]) == (503, "disk_full"), answer.text
                said = service.run("status")
                assert "disk is full" in said.stdout + said.stderr and "Traceback" not in said.stderr
            post(service, events := match_of(match="afterwards", deals=1))
            assert_scored(service, events)
        finally:
            service.stop()
