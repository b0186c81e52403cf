"""Findings across matches: filters, paging and counts."""

import pytest

from tests.service.api.calling import started

# Each is a match whose every move comes before any deal: its room, its players, and the moves' times.
MATCHES = {
    "one": ("r1", "abcd", ["2026-03-01T15:10:00Z", "2026-03-01T15:40:00Z", "2026-03-01T16:00:00Z"]),
    "two": ("r2", "aefg", ["2026-03-01T15:40:00Z"]),
}


@pytest.fixture(scope="module")
def api(module_api):
    for match, (room, players, times) in MATCHES.items():
        moves = [
            {"match": match, "seq": n, "type": "passed", "seat": 1, "at": at} for n, at in enumerate(times, 2)
        ]
        module_api.send([started(match, room, players), *moves])
    bad_deal = {"type": "dealt", "hands": [["S2"], None, None, None], "at": "2026-03-02T20:00:00Z"}
    module_api.send([{"match": "two", "seq": 3, **bad_deal}])
    module_api.put("/v1/players/e/name", {"name": "老王"})
    return module_api


def found(api, **query):
    return " ".join(f"{item['match']}:{item['seq']}" for item in api.every("/v1/findings", limit=2, **query))


def counted(api, by, **query):
    return [
        (item["value"], item["count"]) for item in api.every("/v1/findings/counts", by=by, limit=2, **query)
    ]


@pytest.mark.parametrize(
    ("query", "findings"),
    [
        ({}, "two:3 one:4 two:2 one:3 one:2"),
        ({"code": "bad_deal"}, "two:3"),
        ({"rule": "g1"}, "two:3"),
        ({"room": "r1"}, "one:4 one:3 one:2"),
        ({"player": "老王"}, "two:3 two:2"),
        ({"player": "a", "since": "2026-03-01T15:40:00Z", "until": "2026-03-02"}, "two:2 one:3"),
    ],
)
def test_findings_meet_every_condition_newest_first(api, query, findings):
    assert found(api, **query) == findings


def test_a_finding_says_where_it_was_and_whose_move(api):
    [finding] = api.read("/v1/findings", room="r2", code="out_of_place", lang="zh")["items"]
    assert (finding["room"], finding["game"], finding["seat"], finding["player"]) == ("r2", "guandan", 1, "e")
    assert not finding["message"].isascii()


def test_counts_put_the_commonest_first(api):
    assert counted(api, "code") == [("out_of_place", 4), ("bad_deal", 1)]
    assert counted(api, "rule", code="bad_deal") == [("G1", 1)]
    assert counted(api, "room") == [("r1", 3), ("r2", 2)]
    assert counted(api, "player") == [("a", 5), *((p, 3) for p in "bcd"), *((p, 2) for p in "efg")]
    assert api.read("/v1/findings/counts", by="player", limit=1)["total"] == 5


def test_hours_and_days_are_those_of_the_room_s_zone(api):
    days = [(f"2026-03-0{day}T00:00:00+08:00", count) for day, count in [(3, 1), (2, 1), (1, 3)]]
    assert counted(api, "day") == days
    api.put("/v1/rooms/r1", {"time_zone": "Asia/Kolkata"})
    hours = [("2026-03-01T21:00:00+05:30", 2), ("2026-03-01T20:00:00+05:30", 1)]
    assert counted(api, "hour", room="r1") == hours


def test_a_key_s_rooms_filter_the_list_and_the_counts(api):
    viewer = api.as_role("viewer", ["r2", "r7"])
    assert found(viewer, player="a") == "two:3 two:2"
    assert found(viewer, room="r1") == ""
    assert counted(viewer, "room") == [("r2", 2)]
    assert viewer.read("/v1/findings/counts", by="day")["total"] == 2
