"""The real logs and every case set, from `paipu import` to the audit route and the rooms' rewards."""

import json
from urllib.parse import quote


def every(service, path):
    page = {"next": None}
    while True:
        page = service.http.get(path, params={"limit": 500, "after": page["next"]}).json()
        yield from page["items"]
        if not page["next"]:
            return


def rewards_by_room(service):
    paths = [f"/v1/rooms/{quote(room['room'], safe='')}/rewards" for room in every(service, "/v1/rooms")]
    return {path: (service.http.get(path).json()["house"], list(every(service, path))) for path in paths}


def test_the_audits_are_the_reports_the_rooms_balance_and_a_restart_loses_nothing(shared, start_service):
    files = [*sorted(shared.glob("data/*/*/*.jsonl.gz")), *sorted(shared.glob("data/*/*/captures/client-*"))]
    service = start_service()
    imported = service.run("import", *files, "--json")
    assert imported.returncode == 0, imported.stderr
    assert service.drain()["set_aside"] == 0
    rewards = rewards_by_room(service)
    assert len(rewards) > 10
    assert all(house + sum(item["points"] for item in items) == 0 for house, items in rewards.values())

    service.kill()
    service.start()
    reports = list(map(json.loads, service.run("verify", *files, "--json").stdout.splitlines()))
    assert len(reports) == json.loads(imported.stdout)["matches"] > 6000
    for report in reports:
        audit = service.http.get(f"/v1/matches/{quote(report['match'], safe='')}/audit").json()
        assert audit.pop("verified_through") > 0
        assert audit == report
    assert rewards_by_room(service) == rewards
    checked = service.run("check")
    assert checked.returncode == 0, checked.stdout
