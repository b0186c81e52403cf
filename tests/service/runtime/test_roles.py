"""`paipu api` and `paipu worker` share nothing but a PostgreSQL and a broker."""

import json
import os
import subprocess
from itertools import islice

import pytest

from projections.games.simulator import hall
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.lease import leased
from service.runtime.embedded.postgres import Postgres
from tests.processes import PAIPU, environment, eventually
from tests.running import Http

KEY = "an-operator-key-" + os.urandom(16).hex()


class Role:
    def __init__(self, home, arguments, env):
        home.mkdir()
        self._log = home / "log"
        with self._log.open("wb") as log:
            command = [*PAIPU, *arguments, f"--data={home / 'data'}"]
            self.process = subprocess.Popen(command, env=environment(env), stdout=log, stderr=log)

    def entries(self):
        """Everything that it has printed, which must all be JSON."""
        return [json.loads(line) for line in self._log.read_text().split("\n")[:-1]]

    def said(self, words):
        assert self.process.poll() is None, self._log.read_text()
        return next((entry for entry in self.entries() if words in entry["message"]), None)

    def http(self):
        http = Http(eventually(lambda: self.said("the API starts"))["url"], KEY)
        eventually(http.is_healthy)
        return http


@pytest.fixture
def start_role(tmp_path):
    roles = []

    def start(*arguments, env):
        roles.append(Role(tmp_path / f"machine-{len(roles)}", arguments, env))
        return roles[-1]

    yield start
    for role in roles:
        role.process.kill()
        role.process.wait()


def test_two_apis_and_two_workers_wait_for_the_database_migrate_at_once_and_work_as_one(
    start_role, broker, tmp_path
):
    folder = DataFolder(tmp_path / "database")
    folder.create()
    postgres = Postgres(folder)
    env = {"PAIPU_DATABASE_URL": postgres.url, "PAIPU_BROKER_URL": broker, "PAIPU_ADMIN_KEY": KEY}
    apis = [start_role("api", "--port=0", "--workers=1", env=env) for _ in range(2)]
    workers = [start_role("worker", "--concurrency=1", seal, env=env) for seal in ("--seal", "--no-seal")]
    roles = apis + workers
    eventually(lambda: all(role.said("waiting for the database") for role in roles))

    with leased(postgres), apis[0].http() as one, apis[1].http() as other:
        eventually(lambda: all(worker.said("ready") for worker in workers))
        matches = list(islice(hall(seed=5, deals=1), 6))
        for match in matches:
            assert one.post("/v1/events", json=match.events[::2]).ok
            assert other.post("/v1/events", json=match.events[1::2]).ok
        eventually(lambda: one.get("/v1/status").json()["backlog"] == 0)
        for match in matches:
            audit = one.get(f"/v1/matches/{match.match}/audit").json()
            assert audit == other.get(f"/v1/matches/{match.match}/audit").json()
            assert audit["verified_through"] == match.events[-1]["seq"]
        assert (
            one.get("/v1/checkpoint").json()["checkpoint"] == other.get("/v1/checkpoint").json()["checkpoint"]
        )

        for role in roles:
            role.process.terminate()
        assert [role.process.wait() for role in roles] == [0, 0, 0, 0]
    assert [entry for role in roles for entry in role.entries() if entry["level"] == "error"] == []
    assert [path.parts[-3] for path in tmp_path.glob("*/data/seal")] == ["machine-2"]


@pytest.mark.parametrize(("hops", "seen"), [("0", "127.0.0.1"), ("1", "127.0.0.7")])
def test_a_proxys_headers_are_believed_only_by_a_setting(start_role, database, hops, seen):
    env = {"PAIPU_DATABASE_URL": database.url, "PAIPU_ADMIN_KEY": KEY, "PAIPU_PROXY_HOPS": hops}
    api = start_role("api", "--port=0", "--workers=1", env=env)
    with api.http() as http:
        answer = http.get("/v1/matches/none/audit", headers={"X-Forwarded-For": "127.0.0.9, 127.0.0.7"})
    request_id = answer.headers["X-Request-Id"]
    (entry,) = eventually(lambda: [each for each in api.entries() if each.get("request_id") == request_id])
    assert seen in entry.values()


@pytest.mark.slow
def test_a_role_that_waits_for_its_database_stops_when_told(start_role, tmp_path):
    api = start_role("api", "--port=0", env={"PAIPU_DATABASE_URL": f"host={tmp_path}"})
    eventually(lambda: api.said("waiting for the database"))
    api.process.terminate()
    assert api.process.wait() == 0


@pytest.mark.parametrize("role", ["api", "worker"])
@pytest.mark.slow
def test_a_role_alone_needs_to_be_told_its_database(paipu, role):
    done = paipu(role)
    assert done.returncode == 2
    assert f"paipu {role} needs PAIPU_DATABASE_URL" in done.stderr
