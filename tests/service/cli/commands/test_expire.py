"""`paipu expire` on archived matches, with real workers, and across a backup and a restore."""

import json
from datetime import UTC, datetime

from tests.processes import eventually
from tests.records import match_of, written


def test_a_file_goes_with_its_last_match_and_the_store_stays_sound(paipu, start_service, tmp_path):
    archive = tmp_path / "archive"
    archive.mkdir()
    env = {"PAIPU_ARCHIVE_URL": archive.as_uri()}
    service = start_service(env=env)

    def run(*words, data=service.data, code=0, env=env):
        done = paipu(*words, "--data", data, env=env)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def figures(outcome):
        return [outcome[name] for name in ("matches", "files", "lingering", "undeleted_files")]

    def dry_run(*flags, **how):
        return json.loads(run("expire", "--before", "2025-01-01", "--json", *flags, **how))

    start = datetime(2024, 3, 5, tzinfo=UTC)
    played = [event for room in "ab" for event in match_of(deals=1, match=room, room=room, start=start)]
    service.http.post("/v1/events", json=played).raise_for_status()
    service.drain()
    run("archive", "--before", "2025-01-01")
    [file] = archive.rglob("*.zst")

    first = dry_run("--room", "a")
    assert figures(first["dry_run"]) == [1, 0, 1, 0]
    run("expire", "approve", first["id"], "--no-wait")
    result = eventually(lambda: service.http.get(f"/v1/expiries/{first['id']}").json()["result"])
    assert result == first["dry_run"] and file.exists()
    assert json.loads(run("import", file, written(tmp_path / "log.jsonl", played), "--json"))["stored"] == 0
    assert [service.http.get(f"/v1/matches/{match}/state").status_code for match in "ab"] == [410, 200]
    service.drain()
    run("backup", tmp_path / "backup")

    restored = tmp_path / "restored"
    run("restore", tmp_path / "backup", data=restored)
    inherited = dry_run(data=restored)
    assert figures(inherited["dry_run"]) == [1, 0, 1, 0] and inherited["dry_run"]["inherited_files"] == 1
    assert "lingers" in run("expire", "approve", inherited["id"], data=restored) and file.exists()
    for command in "rebuild", "check":
        run(command, data=restored)

    service.stop()
    second = dry_run()
    assert figures(second["dry_run"]) == [1, 1, 0, 0]
    unreached = json.loads(run("expire", "approve", second["id"], "--json", code=1, env={}))
    assert figures(unreached["result"]) == [1, 0, 1, 1] and file.exists()
    run("expire", "approve", dry_run()["id"])
    assert not file.exists()
    run("check")
