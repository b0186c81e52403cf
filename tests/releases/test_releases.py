"""What each released version stored must open, whole, in this one. Never change a release's folder.

Its keys were made for this test and guard nothing.
"""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest

from tests.processes import eventually
from tests.running import Http

RELEASES = sorted(
    (path.parent for path in Path(__file__).parent.glob("*/known.json")),
    key=lambda folder: tuple(map(int, folder.name.split("."))),
)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param, json.loads((request.param / "known.json").read_text("utf-8"))


@pytest.fixture
def restored(paipu, start_service, release, tmp_path):
    """The release's store, served, with a copy of its archive or else an empty one."""
    folder, _ = release
    if (folder / "archive").exists():
        shutil.copytree(folder / "archive", tmp_path / "archive")
    env = {"PAIPU_ARCHIVE_URL": (tmp_path / "archive").as_uri()}
    done = paipu("restore", folder / "store.backup", "--data", tmp_path / "data", env=env)
    assert done.returncode == 0, done.stderr
    service = start_service(data=tmp_path / "data", env=env)
    service.drain()
    return service


def as_far_as(known, answer):
    """The answer less the fields that were added since."""
    if isinstance(known, dict) and isinstance(answer, dict):
        return {name: as_far_as(known[name], answer[name]) for name in known if name in answer}
    if isinstance(known, list) and isinstance(answer, list) and len(known) == len(answer):
        return list(map(as_far_as, known, answer))
    return answer


def assert_whole(service, known):
    for command in "check", "rebuild", "check":
        done = service.run(command)
        assert done.returncode == 0, done.stdout + done.stderr
        for path, answer in known["answers"].items():
            assert as_far_as(answer, service.http.get(path).json()) == answer, path
    assert as_far_as(known["feed"], service.http.get("/v1/feed?limit=1000").json()["items"]) == known["feed"]


def matches_in(service, place):
    with psycopg.connect(service.database_url) as connection:
        query = f"SELECT match FROM matches WHERE no IN (SELECT match_no FROM {place})"
        return {match for (match,) in connection.execute(query)}


def test_the_first_release_and_this_one_are_pinned():
    assert (RELEASES[0].name, RELEASES[-1].name) == ("1.0.0", version("paipu"))


def test_its_evidence_still_holds(paipu, release):
    folder, known = release
    checked = paipu("verify", folder / "evidence.json", "--key", known["public_key"], "--json")
    assert checked.returncode == 1, checked.stderr
    assert [finding["code"] for finding in json.loads(checked.stdout)["findings"]] == ["wrong_settlement"]


def test_its_store_opens_whole_and_can_be_worked_on(restored, release):
    _, known = release
    assert_whole(restored, known)
    with Http(restored.url, known["viewer_key"]) as viewer:
        assert viewer.get("/v1/me").json()["role"] == "viewer"
    # The first pin has none of these.
    if "room_key" in known:
        with (
            Http(restored.url, known["room_key"]) as of_room,
            Http(restored.url, known["revoked_key"]) as revoked,
        ):
            assert of_room.get("/v1/me").json()["rooms"] == ["r"]
            assert revoked.get("/v1/me").status_code == 401
        assert restored.http.get("/v1/matches/live").json()["verified_through"] == known["queued_through"]
        assert restored.http.get("/v1/rooms/odd/statements").json()["schedule"]["automatic"]
        assert (
            as_far_as(known["alert"], restored.http.get("/v1/alerts").json()["items"][-1]) == known["alert"]
        )
    assert restored.http.post(f"{known['ready_job']}/approve").json()["status"] == "approved"
    ledger = restored.http.get("/v1/players/甲/ledger?room=r").json()
    assert ledger["balance"] == ledger["due"]


def test_its_store_is_packed_and_archived_and_reads_the_same(paipu, restored, release, tmp_path):
    folder, known = release
    bundle = json.loads((folder / "evidence.json").read_text("utf-8"))

    def assert_the_same():
        assert_whole(restored, known)
        evidence = restored.http.get("/v1/matches/wuhan/evidence")
        assert evidence.json()["events"] == bundle["events"]
        (tmp_path / "evidence.json").write_bytes(evidence.content)
        checked = paipu("verify", tmp_path / "evidence.json", "--key", known["public_key"], "--json")
        assert checked.returncode == 1, checked.stderr
        again = restored.http.post("/v1/events", json=[json.loads(line) for line in bundle["events"]])
        assert again.json() == {"stored": 0, "repeated": len(bundle["events"])}

    # The workers do this unasked. A match in play, or with a gap, waits until it has been idle for an hour.
    eventually(lambda: matches_in(restored, "events") <= {"live", "gap"})
    assert matches_in(restored, "packs WHERE frame IS NOT NULL") >= {"guandan", "wuhan"}
    assert_the_same()

    archived = restored.run("archive", "--before", "2026-04-01")
    assert archived.returncode == 0, archived.stdout + archived.stderr
    assert not matches_in(restored, "events") | matches_in(restored, "packs WHERE frame IS NOT NULL")
    assert_the_same()

    reports = paipu("verify", tmp_path / "archive", "--json").stdout.splitlines()
    assert {json.loads(report)["match"] for report in reports} >= {"guandan", "wuhan", "live"}
    assert restored.http.post(f"{known['ready_job']}/approve").json()["status"] == "approved"
