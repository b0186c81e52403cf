"""Players' ledgers and names, and rooms with their rewards."""

import csv
import io

import openpyxl
import pytest

from events.store.shorthand import in_full
from tests.service.api.calling import played, problem


@pytest.fixture(scope="module")
def api(module_api):
    module_api.send(played("one", deals=3, fault="wrong_settlement", players=["a", "b", "c", "=1+1"]))
    module_api.send(played("two", seed=2, room="r2", players="aefg"))
    return module_api


def totals(api, match, figure):
    settlements = api.read(f"/v1/matches/{match}/audit")["settlements"]
    return [sum(settlement[figure][seat] for settlement in settlements) for seat in range(4)]


def test_the_balance_is_what_was_paid_and_the_due_what_the_rules_give(api):
    ledger, entries = api.read("/v1/players/b/ledger"), api.every("/v1/players/b/ledger", limit=1)
    assert ledger["balance"] == totals(api, "one", "paid")[1] == sum(entry["points"] for entry in entries)
    assert ledger["due"] == totals(api, "one", "points")[1] != ledger["balance"]
    assert api.every("/v1/players/b/ledger", limit=2, order="newest") == entries[::-1]


def test_a_key_s_rooms_filter_the_ledger_s_sums_and_entries(api):
    ledger = api.as_role("viewer", ["r2"]).read("/v1/players/a/ledger")
    assert ledger == api.read("/v1/players/a/ledger", room="r2")
    assert ledger["balance"] == totals(api, "two", "paid")[0] != api.read("/v1/players/a/ledger")["balance"]
    assert {entry["match"] for entry in ledger["items"]} == {"two"}


def test_a_player_or_room_with_no_entries_gives_zeros(api):
    ledger, rewards = api.read("/v1/players/nobody/ledger"), api.read("/v1/rooms/nowhere/rewards")
    assert (ledger["balance"], ledger["due"], ledger["items"], ledger["next"]) == (0, 0, [], None)
    assert (rewards["house"], rewards["items"]) == (0, [])


def test_a_room_s_rewards_and_its_house_sum_to_zero(api):
    points = {item["player"]: item["points"] for item in api.every("/v1/rooms/r1/rewards", limit=3)}
    assert points == dict(zip(["a", "b", "c", "=1+1"], totals(api, "one", "paid"), strict=True))
    assert sum(points.values()) + api.read("/v1/rooms/r1/rewards")["house"] == 0
    assert api.every("/v1/rooms/r1/rewards", since="2026-01-02") == []


def test_rewards_download_whole_with_the_house_and_text_as_text(api):
    answer = api.get("/v1/rooms/r1/rewards", format="csv", limit=1)
    assert answer.headers["Content-Disposition"].endswith("rewards-r1.csv")
    rows = list(csv.DictReader(io.StringIO(answer.data.decode("utf-8-sig"))))
    assert [row["player"] or row["account"] for row in rows] == ["'=1+1", "a", "b", "c", "house"]
    assert sum(int(row["points"]) for row in rows) == 0
    sheet = openpyxl.load_workbook(io.BytesIO(api.get("/v1/rooms/r1/rewards", format="xlsx").data)).active
    assert (sheet["B2"].value, sheet["B2"].data_type, sheet["D2"].value) == (
        "=1+1",
        "s",
        int(rows[0]["points"]),
    )


def test_a_room_s_days_follow_its_time_zone(api):
    assert api.every("/v1/rooms/r2/rewards", since="2026-01-02") == []
    assert api.put("/v1/rooms/r2", {"time_zone": "Pacific/Auckland"}).json["time_zone"] == "Pacific/Auckland"
    assert len(api.every("/v1/rooms/r2/rewards", since="2026-01-02")) == 4
    assert "Asia/Shanghai" in problem(api.put("/v1/rooms/r2", {"time_zone": "Asia/Shangai"}), 422)["detail"]


def test_rooms_are_listed_once_they_have_a_match_or_a_setting(api):
    for room in ("r0", "r1"):
        api.put(f"/v1/rooms/{room}", {"time_zone": "Asia/Shanghai"})
    assert [item["room"] for item in api.every("/v1/rooms", limit=1)] == ["r0", "r1", "r2"]
    assert [item["room"] for item in api.as_role("viewer", ["r2"]).every("/v1/rooms")] == ["r2"]


def test_a_room_outside_the_key_s_is_refused(api):
    operator = api.as_role("operator", ["r2"])
    problem(operator.get("/v1/rooms/r1"), 403)
    problem(operator.get("/v1/rooms/r1/rewards"), 403)
    problem(operator.put("/v1/rooms/r1", {"time_zone": "UTC"}), 403)


def test_a_name_is_set_found_and_erased_without_a_trace(api):
    for player, name in [("b", "Old name"), ("b", "王小明"), ("e", "王大力")]:
        assert api.put(f"/v1/players/{player}/name", {"name": name}).status_code == 200
    assert api.read("/v1/players/b/ledger")["name"] == "王小明"
    assert [item["player"] for item in api.every("/v1/players", name="王", limit=1)] == ["e", "b"]
    outsider = api.as_role("viewer", ["r2"])
    assert outsider.every("/v1/players") == [{"player": "e", "name": "王大力"}]
    assert outsider.read("/v1/players/b/ledger")["name"] is None

    assert api.delete("/v1/players/b/name").status_code == 204
    assert api.every("/v1/matches", player="王小明") == []
    assert api.read("/v1/matches/one")["names"] == [None] * 4
    with api.database.connection() as connection:
        lines = connection.execute("SELECT line FROM events UNION ALL SELECT line FROM decisions").fetchall()
    assert not any("王".encode() in in_full(line) for (line,) in lines)


@pytest.mark.parametrize("name", ["", "  ", "a\0", "a\x1b[2J", "x" * 129, 5, None])
def test_a_name_is_one_line_of_text(api, name):
    assert problem(api.put("/v1/players/a/name", {"name": name}), 422)["field"] == "name"
