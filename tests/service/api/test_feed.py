"""The feed gives every entry and finding once, whenever it commits."""

from collections import Counter
from datetime import UTC, datetime

import pytest

from events.seal.sealer import restart
from events.store.recording import record_all
from projections.ledger import feed
from projections.ledger.decisions import Adjusted, Change
from tests.events.seal.stores import rows, seal, tamper
from tests.service.api.calling import played, problem, started
from workers.jobs.rebuild import rebuild


@pytest.fixture
def hall(api, tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "LEAVES_PER_READ", 2)
    api.send(played("m1", deals=2) + played("m2", "wuhan", room="r2", deals=3))
    api.send(played("m3", deals=2, fault="wrong_settlement"))
    seal(api.database, tmp_path)
    return api


def follow(api, after="", limit=1000):
    items, page = [], {"next": after, "more": True}
    while page["more"]:
        page = api.read("/v1/feed", after=page["next"], limit=limit)
        assert page["items"] or not page["more"]
        items += page["items"]
    return items, page["next"]


def adjust(connection, match, number=1):
    change = Change(seq=2, at=datetime.now(UTC), due=(5, 0, 0, 0), points=(5, 0, 0, 0))
    about = {"match": match, "room": "r1", "players": tuple("abcd"), "rules_version": 1, "options": {}}
    record_all(
        connection, [(f"match:{match}", number, Adjusted(**about, reason="case:1", changes=(change,)))]
    )


def test_it_holds_just_the_ledgers_entries_and_the_findings(hall):
    items, _ = follow(hall.as_role("server"))
    entries = Counter(
        (i["match"], i["seq"], i["kind"], i["player"], i["points"]) for i in items if "kind" in i
    )
    query = "SELECT match, seq, kind, player, points FROM entries JOIN matches ON no = match_no"
    assert entries == Counter(rows(hall.database, query))
    assert [(i["match"], i["code"]) for i in items if i["type"] == "finding"] == [("m3", "wrong_settlement")]
    assert len({item["id"] for item in items}) == len(items) > 10


@pytest.mark.parametrize("limit", [1, 3, 8])
def test_any_page_size_gives_the_same_items_and_the_same_end(hall, limit):
    assert follow(hall, limit=limit) == follow(hall)


def test_a_key_sees_only_its_rooms(hall):
    items, _ = follow(hall.as_role("server", ["r2"]), limit=2)
    assert items == [item for item in follow(hall)[0] if item["room"] == "r2"] != []


def test_an_empty_feed_gives_a_cursor_to_poll_from(api, tmp_path):
    items, cursor = follow(api)
    assert items == []
    api.send(played("m"))
    seal(api.database, tmp_path)
    assert follow(api, cursor) == follow(api) != ([], cursor)


def test_a_transaction_that_commits_late_is_not_skipped(hall, tmp_path):
    hall.send([started("slow"), started("quick")])
    _, cursor = follow(hall)
    with hall.database.transaction() as slow:
        adjust(slow, "slow")
        with hall.database.connection() as connection:
            adjust(connection, "quick")
        seal(hall.database, tmp_path)
        early, cursor = follow(hall, cursor)
    seal(hall.database, tmp_path)
    late, cursor = follow(hall, cursor)
    assert {item["match"] for item in early} == {"quick"}
    shown = [(i["match"], i["kind"], i["reason"], i["player"], i["points"]) for i in late]
    assert shown == [("slow", "adjustment", "case:1", "a", 5), ("slow", "adjustment", "case:1", None, -5)]
    assert follow(hall, cursor) == ([], cursor)


def test_a_rebuild_changes_nothing(hall):
    before = follow(hall)
    rebuild(hall.database, lambda _: None)
    assert follow(hall) == before


def test_a_cursor_from_lost_history_is_refused_even_once_the_tree_has_grown_past_it(hall, tmp_path):
    hall.send([started("m4"), started("m5")])
    seal(hall.database, tmp_path)
    size, (_, kept) = hall.read("/v1/checkpoint")["size"], follow(hall)
    with hall.database.connection() as connection:
        adjust(connection, "m4")
    seal(hall.database, tmp_path)
    lost = follow(hall, kept)[1], hall.read("/v1/feed", after=kept, limit=1)["next"]
    tamper(hall.database, f"DELETE FROM leaves WHERE position >= {size}")
    restart(hall.database, tmp_path)
    for number in 1, 2, 3:
        for cursor in lost:
            assert "restore" in problem(hall.get("/v1/feed", after=cursor), 409)["detail"]
        with hall.database.connection() as connection:
            adjust(connection, "m5", number)
        seal(hall.database, tmp_path)
    assert [item["match"] for item in follow(hall, kept)[0]] == ["m5"] * 6


@pytest.mark.parametrize("cursor", ["x", "1-1", "-1-0-" + "0" * 16, "9" * 30 + "-0-" + "0" * 16])
def test_what_is_no_cursor_is_refused(api, cursor):
    assert problem(api.get("/v1/feed", after=cursor), 422)["field"] == "after"
