"""`paipu archive`, and a running service, against a real S3 server."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest

from events.store.database import Database
from tests.events.store.archive.archived import PLAY, Store
from tests.processes import environment, eventually
from tests.records import lines_of, match_of, overpaid, rows, written
from tests.running import Http, Service
from tests.service.api.calling import note

LONG_AGO = datetime(2020, 3, 5, 13, tzinfo=UTC)
WRONG, WRONG_SEQ = overpaid(match_of(seed=5, match="wrong", room="old", start=LONG_AGO))
OLD = [*WRONG, *match_of("wuhan", 6, match="tiles", room="old", start=LONG_AGO)]
READS = [
    *(
        f"/v1/matches/wrong{part}"
        for part in ("", "/events", "/state?seq=40", "/audit", "/evidence", "/deals")
    ),
    f"/v1/matches/wrong/explain?seq={WRONG_SEQ}",
    "/v1/matches/tiles/frames?seq=20",
    "/v1/export?room=old",
    "/v1/rooms/old/fairness",
    "/v1/rooms/old/collusion",
]
# Runs `paipu`, and kills it as soon as a function has returned for the first time.
DYING = """
import os, pkgutil, signal, sys
from service.cli import main
owner, _, name = sys.argv.pop(1).rpartition(".")
real = getattr(owner := pkgutil.resolve_name(owner), name)
setattr(owner, name, lambda *given: (real(*given), os.kill(os.getpid(), signal.SIGKILL)))
main()
"""


def post(service, route, body):
    answer = service.http.post(route, json=body)
    assert answer.ok, answer.text
    return answer.json()


def once_ready(service, route):
    return eventually(lambda: (found := service.http.get(route).json())["status"] == "ready" and found)


@pytest.fixture(scope="module")
def served(s3, tmp_path_factory):
    """A service whose old matches are archived. `before` has its answers from when they were rows."""
    service = Service(tmp_path_factory.mktemp("archive") / "data", env=s3.new_archive()).start()
    try:
        post(service, "/v1/events", OLD + match_of(seed=7, match="new", start=datetime.now(UTC)))
        service.drain()
        service.before = [service.http.get(route) for route in READS]
        done = service.run("archive", "--before=2021-01-01", "--json")
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout).items() >= {"matches": 2, "events": len(OLD), "left": 0}.items()
        yield service
    finally:
        service.stop()


def test_readers_see_no_change(served):
    for route, before in zip(READS, served.before, strict=True):
        assert (before.status_code, served.http.get(route).content) == (200, before.content), route
    assert post(served, "/v1/events", WRONG[5:9]) == {"stored": 0, "repeated": 4}
    conflict = served.http.post("/v1/events", json=note("wrong", 6))
    assert (conflict.status_code, conflict.json()["field"]) == (409, "type")


def test_a_file_is_a_record(served, s3, paipu, tmp_path):
    [key], [listed] = (
        s3.keys(served.env["PAIPU_ARCHIVE_URL"]),
        served.http.get("/v1/archive/files").json()["items"],
    )
    s3.client.download_file("paipu", key, file := tmp_path / listed["name"])
    assert key.endswith(listed["name"]) and file.stat().st_size == listed["size"]
    plain = written(tmp_path / "plain.jsonl", OLD)
    reports = [sorted(paipu("verify", "--json", path).stdout.splitlines()) for path in (file, plain)]
    assert reports[0] == reports[1] != []
    assert json.loads(served.run("import", "--json", file).stdout)["repeated"] == len(OLD)


def test_a_restored_store_reads_the_archive_and_says_that_it_needs_it(served, paipu, tmp_path):
    backup = json.loads(served.run("backup", "--json", tmp_path / "backup").stdout)
    assert (backup["archived_matches"], backup["archived_events"], backup["archive_files"]) == (
        2,
        len(OLD),
        1,
    )
    restored = paipu("restore", tmp_path / "backup", "--data", tmp_path / "data")
    assert "2 archived matches" in restored.stdout and "PAIPU_ARCHIVE_URL is not set" in restored.stderr
    unset = paipu("check", "--json", "--data", tmp_path / "data")
    assert unset.returncode == 1 and {f["kind"] for f in json.loads(unset.stdout)["faults"]} == {
        "archive_unset"
    }
    assert paipu("check", "--data", tmp_path / "data", env=served.env).returncode == 0


def test_workers_rescore_and_infer_and_a_dispute_is_upheld(served):
    inference = post(served, "/v1/inferences", {"room": "old"})["id"]
    assert len(once_ready(served, f"/v1/inferences/{inference}")["results"]) == 2
    rescoring = post(served, "/v1/rescores", {"room": "old"})["id"]
    result = once_ready(served, f"/v1/rescores/{rescoring}")["result"]
    assert (result["changed"], result["left_alone"]) == (1, 0)
    case = post(served, "/v1/disputes", {"match": "wrong", "seq": WRONG_SEQ, "text": "Too much"})["id"]
    post(served, f"/v1/disputes/{case}/uphold", {})
    ledger = served.http.get(f"/v1/players/{WRONG[0]['players'][0]}/ledger").json()
    assert ledger["balance"] == ledger["due"]


def test_live_play_goes_on_while_the_archive_is_frozen(served, s3):
    def state(_):
        with Http(served.url, served.key) as http:
            return http.get("/v1/matches/wrong/state")

    live, late = match_of(seed=8, match="live", start=datetime.now(UTC)), note("wrong", len(WRONG) + 1)
    with s3.frozen(), ThreadPoolExecutor(30) as threads:
        answers = threads.map(state, range(30))
        assert post(served, "/v1/events", [late, *live])["stored"] == len(live) + 1
        assert {(a.status_code, a.json()["cause"]) for a in answers} == {(503, "archive_unreachable")}
        rescoring = post(served, "/v1/rescores", {"matches": ["tiles"]})["id"]
        once_ready(served, "/v1/rescores/" + post(served, "/v1/rescores", {"matches": ["new"]})["id"])
        eventually(lambda: served.http.get(f"/v1/rescores/{rescoring}").json().get("waits_for"))
        status = served.drain()
        assert (status["waiting_for_archive"], status["set_aside"]) == (1, 0)
        assert status["archive"]["trouble"]["cause"] == "archive_unreachable"
        assert served.http.get("/v1/matches/live/audit").json()["verified_through"] == len(live)
        assert served.http.get("/v1/export?room=old").status_code == 503
        refused = served.run("archive", "--before=2021-01-01", env={"PAIPU_SILENCE_SECONDS": 2})
        assert refused.returncode == 2 and "can't reach its archive" in refused.stderr
    assert once_ready(served, f"/v1/rescores/{rescoring}")["result"]["left_alone"] == 0
    eventually(
        lambda: served.http.get("/v1/matches/wrong/audit").json().get("verified_through") == late["seq"]
    )
    post(served, "/v1/archive", {"before": "2021-01-01"})
    eventually(lambda: served.http.get("/v1/status").json()["archive"]["asked"]["finished_at"])
    assert len(s3.keys(served.env["PAIPU_ARCHIVE_URL"])) == 2
    assert served.run("check").returncode == 0


def test_kills_in_the_middle_of_packing_and_archiving_lose_nothing(s3, new_database, paipu, tmp_path):
    with new_database() as url, closing(Database(url)) as database:
        Store(database, tmp_path).fill()
        env = s3.new_archive() | {"PAIPU_DATABASE_URL": url, "PAIPU_DATA": tmp_path}
        for function in (
            "events.store.packing.write_packs",
            "events.store.packing._drop_rows",
            "events.store.archive.writing.note_draft",
            "events.store.archive.bucket.Bucket.put",
            "events.store.archive.drafts.read_back",
            "events.store.archive.drafts._point_into",
        ):
            command = [sys.executable, "-c", DYING, function, "archive", "--before=2100-01-01"]
            assert subprocess.run(command, env=environment(env)).returncode == -signal.SIGKILL, function
        assert paipu("archive", "--before=2100-01-01", env=env).returncode == 0
        assert len(s3.keys(env["PAIPU_ARCHIVE_URL"])) == 1
        assert rows(database, "SELECT count(file_no), (SELECT count(*) FROM events) FROM packs") == [(3, 0)]
        exported = paipu("export", env=env, text=False).stdout.splitlines()
        assert set(exported) >= set(lines_of(event for events in PLAY.values() for event in events))
        assert paipu("check", env=env).returncode == 0


@pytest.fixture(params=["embedded", "outside"])
def database_env(request, new_database):
    with new_database() as url:
        yield {"PAIPU_DATABASE_URL": url} if request.param == "outside" else {}


def test_with_no_service_it_scores_and_seals_first(paipu, tmp_path, database_env):
    env = {"PAIPU_DATA": tmp_path / "data", "PAIPU_ARCHIVE_URL": (tmp_path / "旧 牌谱").as_uri()}
    env |= database_env
    paipu("import", "--no-wait", written(tmp_path / "old.jsonl", OLD), env=env)
    refused = paipu("archive", "--before=soon", env=env)
    assert refused.returncode == 2 and "before: 'soon' is not a date" in refused.stderr
    done = paipu("archive", "--before=2021-01-01", env=env)
    assert done.returncode == 0 and f"{len(OLD):,} events of 2 matches" in done.stdout
    assert len(list((tmp_path / "旧 牌谱").iterdir())) == 1
