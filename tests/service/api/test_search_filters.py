"""Finding two players together, a sitting and a server's build; and lists as sheets."""

import csv
import io

import openpyxl
import pytest

from tests.service.api.calling import started

# Each match's room, players and other fields. They start in this order, and each has one finding.
MATCHES = {
    "one": ("r1", "abcd", {"sitting": "eve", "server": "v1"}),
    "two": ("r1", "acbe", {"sitting": "eve", "server": "v2"}),
    "three": ("r2", "aefg", {"sitting": "eve", "server": "v2"}),
    "=four": ("r1", "bcde", {}),
}


@pytest.fixture(scope="module")
def api(module_api):
    for hour, (match, (room, players, more)) in enumerate(MATCHES.items(), 14):
        start = started(match, room, players, at=f"2026-03-01T{hour}:00:00Z", **more)
        module_api.send([start, {"match": match, "seq": 2, "type": "passed", "seat": 0}])
    module_api.put("/v1/players/e/name", {"name": "老王"})
    return module_api


def found(api, route="/v1/matches", **query):
    return [item["match"] for item in api.every(route, limit=1, **query)]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ({"player": "a", "other_player": "b"}, ["two", "one"]),
        ({"player": "a", "other_player": "老王"}, ["three", "two"]),
        ({"player": "a", "other_player": "老王", "room": "r1"}, ["two"]),
        ({"player": "a", "other_player": "a"}, []),
        ({"other_player": "g"}, ["three"]),
        ({"sitting": "eve"}, ["three", "two", "one"]),
        ({"sitting": "eve", "room": "r1"}, ["two", "one"]),
        ({"server": "v2"}, ["three", "two"]),
        ({"server": "v2", "player": "b"}, ["two"]),
    ],
)
def test_each_filter_narrows_the_matches(api, query, matches):
    assert found(api, **query) == matches
    assert found(api.as_role("viewer", ["r2"]), **query) == [match for match in matches if match == "three"]


def test_a_sitting_is_of_one_room_and_leads_from_match_to_match(api):
    places = [api.read(f"/v1/matches/{match}/deals")["sitting"] for match in MATCHES]
    assert places == [
        {"id": "eve", "place": 1, "count": 2, "previous": None, "next": "two"},
        {"id": "eve", "place": 2, "count": 2, "previous": "one", "next": None},
        {"id": "eve", "place": 1, "count": 1, "previous": None, "next": None},
        None,
    ]


def test_findings_are_filtered_and_counted_by_build(api):
    assert found(api, "/v1/findings", server="v2") == ["three", "two"]
    counts = api.every("/v1/findings/counts", by="server", limit=1)
    assert [(count["value"], count["count"]) for count in counts] == [("v2", 2), ("", 1), ("v1", 1)]


def test_findings_can_be_dated_in_a_named_zone(api):
    day = {"since": "2026-03-01", "until": "2026-03-02"}
    assert found(api, "/v1/findings", **day) == ["two", "one"]
    assert len(found(api, "/v1/findings", **day, time_zone="America/New_York")) == 4
    assert api.get("/v1/findings", time_zone="../etc").status_code == 422


@pytest.mark.parametrize("route", ["/v1/matches", "/v1/findings"])
def test_a_sheet_has_every_row_of_the_key_s_rooms_and_no_formula(api, route):
    viewer = api.as_role("viewer", ["r1"])
    lines = list(
        csv.DictReader(io.StringIO(viewer.get(route, format="csv", limit=1).data.decode("utf-8-sig")))
    )
    assert [(line["match"], line["server"]) for line in lines] == [
        ("'=four", ""),
        ("two", "v2"),
        ("one", "v1"),
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(viewer.get(route, format="xlsx").data)).active
    assert sheet.max_row == 4 and not any(cell.data_type == "f" for row in sheet.rows for cell in row)
