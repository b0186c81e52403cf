"""Evidence, checkpoints, `check`, `backup` and `restore`, as commands beside a running service."""

import itertools
import json
import subprocess
from contextlib import closing

import pytest

from events.store.database import Database
from tests.events.seal.stores import tamper
from tests.processes import PAIPU, environment, eventually
from tests.service.api.calling import played, started


def send(service, events):
    assert service.http.post("/v1/events", json=events).ok
    service.drain()


def ok(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def saved(service, tmp_path_factory):
    """A folder with the checkpoint of the store before any play, and the bundles of two matches."""
    folder = tmp_path_factory.mktemp("saved")
    answer = service.http.get("/v1/checkpoint")
    (folder / "first.json").write_bytes(answer.content)
    (folder / "key").write_text(answer.json()["public_key"] + "\r\n", "utf-8-sig")
    send(service, played("干净") + played("faulty", "wuhan", deals=2, fault="wrong_settlement"))
    (folder / "clean.json").write_text(ok(service.run("evidence", "干净")))
    (folder / "faulty.json").write_bytes(service.http.get("/v1/matches/faulty/evidence").content)
    return folder


def test_a_bundle_gives_the_report_of_its_record_with_the_key_in_any_form(service, saved, paipu):
    record = paipu("verify", "-", "--json", input=json.dumps(played("干净")))
    for key in service.http.get("/v1/checkpoint").json()["public_key"], saved / "key", saved / "first.json":
        assert ok(paipu("verify", saved / "clean.json", "--key", key, "--json")) == ok(record)
    faulty = paipu("verify", "-", "--key", saved / "key", input=(saved / "faulty.json").read_text())
    assert faulty.returncode == 1
    assert "the evidence holds" in faulty.stdout and "wrong_settlement" in faulty.stdout


def test_a_bundle_without_a_trusted_key_or_a_key_without_a_bundle_exits_2(saved, paipu, tmp_path):
    bundle = json.loads((saved / "clean.json").read_text())
    pretty = json.dumps(bundle, indent=1, sort_keys=True)
    short = json.dumps(bundle | {"events": bundle["events"][:-1]})
    for arguments, piped, words in [
        ([saved / "clean.json"], None, "give --key"),
        (["-"], pretty, "give --key"),
        (["-", "--key", saved / "key"], short, "doesn't hold"),
        (["-", "--key", saved / "key"], json.dumps(played("m")), "not an evidence bundle"),
        ([saved / "clean.json", "--key", ""], None, "not a public key"),
        ([tmp_path / "none", "--key", saved / "key"], None, "No such file"),
    ]:
        done = paipu("verify", *arguments, input=piped)
        assert (done.returncode, done.stdout) == (2, "")
        assert words in done.stderr


def test_an_older_checkpoint_is_checked_against_a_newer_with_the_public_key(service, saved, paipu):
    older = saved / "older.txt"
    older.write_text(ok(service.run("checkpoint", "show")))
    send(service, played("later"))
    proof = ok(service.run("checkpoint", "prove", older))
    verify = "checkpoint", "verify", older, "-", "--key", saved / "key"
    assert "nothing was rewritten" in ok(paipu(*verify, input=proof))
    bad = json.loads(proof)
    bad["proof"].pop()
    assert paipu(*verify, input=json.dumps(bad)).returncode == 2


def test_check_passes_then_names_the_match_that_a_superuser_changed(service, saved):
    assert json.loads(ok(service.run("check", "--json"))).items() >= {"faults": [], "ok": True}.items()
    # A match in play is in rows, however long these tests take.
    send(service, played("未完")[:9])
    where = "seq = 3 AND match_no = (SELECT no FROM matches WHERE match = '未完')"
    with closing(Database(service.database_url)) as database:
        tamper(database, f"UPDATE events SET line = line || ' ' WHERE {where}")
        plain, as_json = service.run("check"), service.run("check", "--json")
        tamper(database, f"UPDATE events SET line = btrim(line, ' ') WHERE {where}")
    assert (plain.returncode, as_json.returncode) == (1, 1)
    assert plain.stdout.startswith("未完: changed")
    assert [fault["match"] for fault in json.loads(as_json.stdout)["faults"]] == ["未完"]


def test_a_backup_of_a_running_service_serves_again_on_an_empty_machine(
    service, saved, paipu, start_service, tmp_path
):
    viewer = service.http.post("/v1/keys", json={"role": "viewer"}).json()["key"]
    assert service.http.put("/v1/rooms/r1", json={"time_zone": "Asia/Tokyo"}).ok
    service.drain()
    paths = "/v1/players/a/ledger", "/v1/rooms/r1", "/v1/feed", "/v1/matches", "/v1/matches/faulty/evidence"
    before = [service.http.get(path).json() for path in paths]
    file, data = tmp_path / "backup", tmp_path / "data"
    ok(service.run("backup", file))
    assert file.stat().st_mode & 0o777 == 0o600
    send(service, played("lost"))
    lost_cursor = service.http.get("/v1/feed").json()["next"]

    (tmp_path / "cut").write_bytes(file.read_bytes()[:-40])
    cut = paipu("restore", tmp_path / "cut", "--data", data)
    assert cut.returncode == 2 and "cut off" in cut.stderr
    assert "new origin" in ok(paipu("restore", file, "--data", data))
    again = start_service(data=data)
    assert again.key == service.key
    assert [again.http.get(p, headers={"Authorization": f"Bearer {viewer}"}).json() for p in paths] == before
    send(again, played("new", seed=2))
    assert again.http.get("/v1/feed", params={"after": lost_cursor}).status_code == 409
    ok(paipu("verify", "-", "--key", saved / "key", input=again.http.get("/v1/matches/new/evidence").text))
    ok(again.run("check"))
    refused = again.run("restore", file)
    assert refused.returncode == 2 and "not empty" in refused.stderr


def test_a_backup_never_replaces_another_kind_of_file(service, tmp_path):
    (tmp_path / "record").write_text("precious")
    assert service.run("backup", tmp_path / "record").returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_second_worker_with_an_empty_folder_leaves_the_seal_to_the_first(service, tmp_path):
    origin, log = service.http.get("/v1/checkpoint").json()["origin"], tmp_path / "log"
    env = environment({"PAIPU_DATABASE_URL": service.database_url, "PAIPU_BROKER_URL": service.broker_url})
    command = [*PAIPU, "worker", "--concurrency=1", f"--data={tmp_path / 'data'}"]
    numbers = itertools.count()

    def has_stood_aside():
        send(service, [started(f"shared {next(numbers)}")])
        return "leaving the seal" in log.read_text()

    with log.open("w") as output, subprocess.Popen(command, env=env, stderr=output) as worker:
        try:
            eventually(has_stood_aside, 180)
        finally:
            worker.terminate()
    assert service.http.get("/v1/checkpoint").json()["origin"] == origin
    assert list((tmp_path / "data" / "seal").iterdir()) == []


def test_a_worker_refuses_loudly_until_the_seal_is_restarted(service, saved):
    (service.data / "seal" / "checkpoint.json").unlink()
    assert service.http.post("/v1/events", json=played("held up")).ok
    eventually(lambda: "sealing has stopped" in service.log())
    assert service.run("check").returncode == 1
    assert "new origin" in ok(service.run("checkpoint", "restart", "--yes"))
    service.drain()
    ok(service.run("check"))
