"""The real logs and every case set, from `paipu import` to the audit route and the rooms' rewards."""

import json
from collections import Counter
from datetime import date
from urllib.parse import quote

from service.usecases.statements import close
from tests.records import figures, operator, score_all, send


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
    files += sorted(shared.glob("halls/[gw]*/*.jsonl.gz"))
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
    expected = Counter()
    for report in reports:
        for settlement in report["settlements"]:
            expected.update({name: sum(settlement.get(name, ())) for name in ("points", "tax", "fee")})
        audit = service.http.get(f"/v1/matches/{quote(report['match'], safe='')}/audit").json()
        assert audit.pop("verified_through") > 0
        assert audit == report
    assert rewards_by_room(service) == rewards
    lines = [item for _, items in rewards.values() for item in items]
    posted = [sum(line[name] for line in lines) for name in ("due", "tax", "fee")]
    assert posted == [expected["points"], expected["tax"], expected["fee"]]
    assert all(posted)
    checked = service.run("check")
    assert checked.returncode == 0, checked.stdout


def test_the_payments_and_top_winners_that_version_1_0_0_got_wrong(shared, database):
    for name in "charged-twice", "late-settled", "midnight":
        send(database, map(json.loads, (shared / f"faults/{name}.jsonl").read_text().splitlines()))
    days = [close(operator(database), "mid", day=date(2026, 12, day)) for day in (20, 21)]
    assert [[item["top_winner"] for item in day["items"]] for day in days] == [[0, 0, 0, 0], [0, 1, 0, 1]]
    score_all(database)
    assert figures(database, ["wa", "lc"]) == [(-16, -8), (-88, 12)]
