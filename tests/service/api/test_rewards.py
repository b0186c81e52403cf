"""Standings, prize plans, the prizes that statements pay, and grants."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from events.seal.sealer import seal_next
from events.store.matches import find_match
from projections.ledger.prizes_otherwise import prizes_otherwise
from tests.records import match_of, payments
from tests.service.api.calling import problem
from workers.jobs.check import check_projections


@pytest.fixture(scope="module")
def api(module_api):
    yield module_api
    assert list(check_projections(module_api.database)) == []


@pytest.fixture
def room(api):
    """A room of the test's own. On the 3rd, a wins 9 and b and c 2 each; b and c's are from Guandan."""
    name = f"room-{len(api.every('/v1/rooms'))}"
    a, b, c, d, e = (f"{name}{letter}" for letter in "abcde")
    api.send(payments(f"{name}/1", [a, b, c, d], {"2025-03-03T20:00": [9, 0, 0, -9]}, name))
    api.send(payments(f"{name}/2", [e, b, c, d], {"2025-03-03T21:00": [-1, 2, 2, -3]}, name, "guandan"))
    return name


def listed(items, name):
    return [(item["player"][-1], item[name]) for item in items]


def close(api, room, day=3):
    answer = api.post(f"/v1/rooms/{room}/statements", {"day": f"2025-03-{day:02}"})
    assert answer.status_code == 200, answer.text
    return answer.json


def sheet(api, path, **query):
    return list(csv.DictReader(io.StringIO(api.get(path, format="csv", **query).data.decode("utf-8-sig"))))


def give(api, room, **changed):
    body = {"id": "sorry/1", "player": f"{room}d", "points": 50, "text": "掉线补偿"} | changed
    return api.post(f"/v1/rooms/{room}/grants", body)


@pytest.mark.parametrize("period", [{}, {"since": "2025-03-03"}])
def test_standings_share_ranks_across_pages_for_one_game_or_both(api, room, period):
    def ranks(**query):
        return listed(api.every(f"/v1/rooms/{room}/rewards", limit=2, **period, **query), "rank")

    give(api, room, player="stranger")
    give(api, room, id="another")
    assert ranks(by="points") == [("a", 1), ("b", 2), ("c", 2), ("e", 4), ("d", 5)]
    assert ranks(by="points", game="guandan") == [("b", 1), ("c", 1), ("e", 3), ("d", 4)]
    assert ranks(by="matches") == [("b", 1), ("c", 1), ("d", 1), ("a", 4), ("e", 4)]
    assert ranks(by="top_winner", game="wuhan") == [("a", 1), ("b", 2), ("c", 2), ("d", 2)]
    assert [row["rank"] for row in sheet(api, f"/v1/rooms/{room}/rewards", by="points")] == [*"12245", ""]


def test_tax_and_fee_are_shown_apart_from_the_rest_of_the_houses_share(api):
    options = {"stake": 100, "tax": 50, "table_fee": 3, "gains": [4, 4, 4]}
    api.send(match_of(deals=1, options=options, room="taxed"))
    statement = api.post("/v1/rooms/taxed/statements").json
    for shown in (
        statement,
        api.read("/v1/rooms/taxed/rewards"),
        api.read("/v1/rooms/taxed/rewards", until="2099-01-01"),
    ):
        assert [shown[part] for part in ("house", "tax", "fee", "rest")] == [52, 40, 12, 0]
        assert {(item["points"], item["tax"], item["fee"]) for item in shown["items"]} == {
            (377, 20, 3),
            (-403, 0, 3),
        }


def test_closing_pays_the_plan_once_and_ties_share_their_places(api, room):
    api.put(f"/v1/rooms/{room}/prizes", {"by": "points", "prizes": [100, 50, 25]})
    with ThreadPoolExecutor(3) as operators:
        first, *others = operators.map(lambda _: close(api, room), range(3))
    assert others == [first, first]
    assert listed(first["awarded"], "points") == [("a", 100), ("b", 37), ("c", 37)]
    assert "75 ÷ 2" in first["awarded"][1]["text"]
    rewards = api.read(f"/v1/rooms/{room}/rewards", since="2025-03-03", until="2025-03-04")
    for shown in first, rewards, api.read(f"/v1/rooms/{room}/rewards"):
        assert (shown["house"], shown["prizes"]) == (-174, 174)
        assert [(item["points"], item["prizes"]) for item in shown["items"][:2]] == [(9, 100), (2, 37)]
    ledger = api.read(f"/v1/players/{room}a/ledger", lang="zh")
    prize = ledger["items"][-1]
    assert (ledger["balance"], ledger["due"]) == (109, 100)
    assert (prize["kind"], prize["match"], prize["seq"], prize["points"]) == ("prize", None, None, 100)
    assert "排名第 1" in prize["text"]
    assert close(api, room, 4)["items"] == []


def test_a_plan_changes_no_closed_period_and_ranks_one_game_among_those_who_played_enough(api, room):
    before = close(api, room, 2)
    plan = {"by": "points", "prizes": [10, 6, 4, 2], "game": "guandan", "min_matches": 2}
    assert api.put(f"/v1/rooms/{room}/prizes", plan).json == api.read(f"/v1/rooms/{room}/prizes")
    api.send(
        payments(
            f"{room}/3", [f"{room}{p}" for p in "abde"], {"2025-03-03T22:00": [9, -9, 0, 0]}, room, "guandan"
        )
    )
    assert close(api, room, 2) == before
    assert listed(close(api, room)["awarded"], "points") == [("e", 10), ("d", 6), ("b", 4)]
    assert api.delete(f"/v1/rooms/{room}/prizes").status_code == 204
    assert close(api, room, 4)["plan"] is None


@pytest.mark.parametrize(
    ("by", "differences"),
    [
        ("points", [("a", 100, 0), ("d", 0, 100)]),
        ("top_winner", [("a", 33, 0), ("d", 0, 33)]),
        ("matches", []),
    ],
)
def test_a_correction_says_which_closed_prizes_would_have_gone_otherwise(api, room, by, differences):
    api.put(f"/v1/rooms/{room}/prizes", {"by": by, "prizes": [100]})
    close(api, room, 2), close(api, room, 4)
    with api.database.connection() as connection:
        found = prizes_otherwise(connection, [(find_match(connection, f"{room}/1").no, 2, (-18, 0, 0, 18))])
    assert [(row["player"][-1], row["paid"], row["would_be"]) for row in found] == differences
    assert all((row["statement"], row["first_day"]) == (2, "2025-03-03") for row in found)


def test_a_grant_is_paid_once_and_reversed_once(api, room):
    def account():
        ledger = api.read(f"/v1/players/{room}d/ledger")
        return ledger["balance"], ledger["due"], api.read(f"/v1/rooms/{room}/rewards")["house"]

    with ThreadPoolExecutor(3) as retries:
        answers = list(retries.map(lambda _: give(api, room).json, range(3)))
    assert sorted(answer["repeated"] for answer in answers) == [False, True, True]
    assert problem(give(api, room, points=51), 409)["field"] == "points"
    assert account() == (38, 50, -50)
    path = f"/v1/rooms/{room}/grants/sorry%2F1/reverse"
    assert [api.post(path).json["repeated"], api.post(path).json["repeated"]] == [False, True]
    assert give(api, room).json["status"] == "reversed"
    assert account() == (-12, 0, 0)
    entries = api.every(f"/v1/players/{room}d/ledger", limit=1)[2:]
    assert [(e["kind"], e["points"], e["cause"]) for e in entries] == [
        ("grant", 50, None),
        ("grant", -50, "reversal"),
    ]
    problem(api.post(f"/v1/rooms/{room}/grants/other/reverse"), 404)


def test_grants_are_listed_newest_first_and_an_id_is_its_rooms_own(api, room):
    for name in "123":
        give(api, room, id=name)
    assert not give(api, f"{room}-annex", id="1").json["repeated"]
    assert [item["id"] for item in api.every(f"/v1/rooms/{room}/grants", limit=2)] == ["3", "2", "1"]
    assert api.every(f"/v1/rooms/{room}/grants", player=f"{room}a") == []


@pytest.mark.parametrize("bad", [{"points": 0}, {"points": -5}, {"points": 1.5}, {"text": " "}, {"id": ""}])
def test_a_bad_grant_is_refused_by_its_field(api, bad):
    assert problem(give(api, "r", **bad), 422)["field"] == next(iter(bad))


def test_a_key_of_other_rooms_pays_nothing_and_sees_no_award(api, room):
    give(api, room)
    outsider = api.as_role("operator", ["elsewhere"])
    problem(give(outsider, room, id="mine"), 403)
    problem(outsider.put(f"/v1/rooms/{room}/prizes", {"by": "wins", "prizes": [1]}), 403)
    ledger = outsider.read(f"/v1/players/{room}d/ledger")
    assert (ledger["known"], ledger["balance"], ledger["items"]) == (False, 0, [])


def test_the_feed_and_the_sheets_hold_prizes_and_grants_and_balance(api, room, tmp_path):
    api.put(f"/v1/rooms/{room}/prizes", {"by": "points", "prizes": [100]})
    api.put(f"/v1/players/{room}a/name", {"name": "老王"})
    close(api, room)
    give(api, room, player=f"{room}a", text="=1+1")
    while seal_next(api.database, tmp_path):
        pass
    server = api.as_role("server", [room])
    items = server.read("/v1/feed", types="entry", limit=1000)["items"]
    awards = [(item["kind"], item["player"], item["points"]) for item in items if item["match"] is None]
    assert awards == [
        ("prize", f"{room}a", 100),
        ("prize", None, -100),
        ("grant", f"{room}a", 50),
        ("grant", None, -50),
    ]
    assert len({item["id"] for item in items}) == len(items)
    assert {item["type"] for item in server.read("/v1/feed", types="finding,alert")["items"]} == {"finding"}
    assert problem(server.get("/v1/feed", types="entries"), 422)["field"] == "types"

    lines = sheet(api, f"/v1/rooms/{room}/statements/1")
    assert (lines[0]["name"], lines[0]["prizes"], lines[-1]["prizes"]) == ("老王", "100", "-100")
    entries = sheet(api, f"/v1/players/{room}a/ledger", limit=1)
    assert [(row["kind"], row["points"]) for row in entries] == [
        ("server", "9"),
        ("prize", "100"),
        ("grant", "50"),
    ]
    assert (entries[0]["at"], entries[2]["text"]) == ("2025-03-03T20:00:00+08:00", "'=1+1")
