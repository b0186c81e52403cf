"""An alert is raised once when something goes wrong, and cleared when it has passed."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tests.events.seal.stores import seal
from tests.service.api.calling import note, played, seqs_of, started
from workers.jobs.alerts import watch
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild
from workers.queue import work

MORNING = datetime(2026, 3, 1, tzinfo=UTC)


@pytest.fixture
def play(api):
    """`play("..F", room=, server=)` sends a short match for each mark, faulty for an F, and watches."""
    numbers = count()

    def send(marks, room="r1", server=None):
        events = []
        for mark, number in zip(marks, numbers, strict=False):
            match, at = f"m{number}", (MORNING + timedelta(minutes=number)).isoformat()
            events.append(started(match, room, at=at, **({"server": server} if server else {})))
            events.append(
                {"match": match, "seq": 2, "type": "passed", "seat": 0} if mark == "F" else note(match, 2)
            )
        api.send(events)
        watch(api.database)

    return send


def standing(api):
    return {(a["kind"], a["room"], a["server"], a["code"]) for a in api.read("/v1/status")["alerts"]}


def execute(api, statement):
    with api.database.connection() as connection:
        connection.execute(statement)


IN_ROOM, IN_BUILD = (
    ("finding_rate", "r1", None, "out_of_place"),
    ("finding_rate", None, "2.0", "out_of_place"),
)


def test_a_bad_release_raises_one_alert_for_the_build_and_one_for_the_room_until_it_is_withdrawn(api, play):
    play("." * 40, server="1.0")
    assert standing(api) == set()
    play("F" * 10, server="2.0")
    play("F" * 5, server="2.0")
    assert standing(api) == {IN_ROOM, IN_BUILD}
    assert standing(api.as_role("viewer", ["r1"])) == {IN_ROOM}
    assert standing(api.as_role("viewer", ["r2"])) == set()
    texts = [alert["text"] for alert in api.read("/v1/status", lang="zh")["alerts"]]
    assert "服务器版本 2.0 最近 10 局中有 10 局出现 out_of_place，此前 40 局中只有 0 局。" in texts

    play("." * 25, server="2.1")
    watch(api.database)
    assert standing(api) == set()
    assert [bool(alert["cleared_at"]) for alert in api.every("/v1/alerts", limit=1)] == [True, True]

    play("F" * 25, server="2.1")
    assert IN_ROOM in standing(api)
    rebuild(api.database, lambda done: None)
    assert IN_ROOM in standing(api) and list(check_projections(api.database)) == []


def test_a_steady_background_raises_nothing_under_a_new_build_either(api, play):
    for server in "1.0", "1.1", "1.2":
        play("..F.F....F" * 5, server=server)
    assert api.every("/v1/alerts") == []


def test_a_rooms_own_background_is_no_jump_among_cleaner_rooms(api, play):
    play("F.F." * 10, server="1.0")
    play("." * 200, room="r2", server="1.0")
    play("F.F." * 10, server="2.0")
    assert api.every("/v1/alerts") == []


def test_a_jump_is_seen_when_a_whole_window_of_it_arrives_at_once(api, play, monkeypatch):
    monkeypatch.setattr("projections.alerts.jumps.MATCHES_READ", 30)
    play("." * 30 + "F" * 35)
    assert standing(api) == {IN_ROOM}


def test_a_build_on_trial_beside_the_old_one_keeps_its_alert(api, play):
    play("." * 60, server="1.0")
    for _ in range(6):
        play("F", server="2.0")
        play("." * 22, server="1.0")
    assert IN_BUILD in standing(api)


def test_workers_that_watch_at_once_raise_one_alert(api):
    api.post("/v1/events", started("m"))
    with api.database.connection() as connection:
        work.set_aside(connection, work.claim_work(connection, 1)[0], "KeyError: 'HR'")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(watch, [api.database] * 4))
    assert [(alert["kind"], alert["count"]) for alert in api.every("/v1/alerts")] == [("set_aside", 1)]
    api.post("/v1/matches/m/retry")
    api.score()
    watch(api.database)
    assert standing(api) == set()


def test_a_match_that_stops_inside_a_deal_is_abandoned_and_one_between_deals_is_not(api, monkeypatch):
    inside, between = (played(match, room=match, deals=2, start=MORNING) for match in ("inside", "between"))
    cut = seqs_of(inside, "dealt")[1] + 3
    api.send(inside[:cut] + between[: seqs_of(between, "dealt")[1] - 1])
    watch(api.database)
    assert standing(api) == set()
    monkeypatch.setattr("projections.alerts.stalled.ABANDONED_AFTER", timedelta(0))
    watch(api.database)
    assert standing(api) == {("abandoned", "inside", None, None)}
    api.send(inside)
    watch(api.database)
    assert standing(api) == set()


def test_a_lag_is_raised_with_no_worker_alive_and_reaches_only_a_feed_that_asks(api, tmp_path):
    api.post("/v1/events", started("m"))
    assert standing(api) == set()
    for queue in "work", "unsealed":
        execute(api, f"UPDATE {queue} SET queued_at = now() - interval '5 minutes'")
    assert {kind for kind, *_ in standing(api)} == {"scoring_lag", "seal_lag"}
    api.score()
    seal(api.database, tmp_path)
    assert standing(api) == set()
    seal(api.database, tmp_path)
    assert api.read("/v1/feed")["items"] == []
    items = api.read("/v1/feed", types="alert")["items"]
    assert [item["status"] for item in items if item["kind"] == "seal_lag"] == ["raised", "cleared"]
