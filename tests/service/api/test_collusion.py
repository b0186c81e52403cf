"""Collusion over stored matches: which deals count, who may ask, and how the tallies are kept."""

import json
from functools import cache
from itertools import islice

import pytest
from click.testing import CliRunner

from events.store.migrations import migration_files
from projections.fair_play.collusion import tallies
from projections.games.cast import Cast
from projections.games.simulator import hall
from service.cli import paipu
from service.usecases import collusion
from tests.records import rows, score_all, send
from tests.service.api.calling import note, played, problem, seqs_of
from workers.jobs import tally
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild
from workers.jobs.tally import tally_next

ROOM = "/v1/rooms/r1/collusion"
TALLIED = "SELECT match, seq, away, choices, moves FROM tallies JOIN matches ON no = match_no ORDER BY 1, 2"


@cache
def feeding_room():
    """Matches of 4 deals in which a feeds b."""
    matches = hall(
        1, ["wuhan"], rooms=["r1"], players=list("abcdef"), deals=4, options={}, cast=Cast(("feeding",))
    )
    return [match.events for match in islice(matches, 10)]


def fill(api):
    api.send([event for events in feeding_room() for event in events])


def tally_all(api):
    while tally_next(api.database):
        pass
    return rows(api.database, TALLIED)


@pytest.fixture
def impatient(monkeypatch):
    """A request tallies nothing itself, as when the workers are far behind."""
    monkeypatch.setattr(collusion, "tally_selected", lambda *_: None)


def test_a_feeding_pair_comes_first_with_its_counts_its_moves_and_its_context(api):
    fill(api)
    api.put("/v1/players/a/name", {"name": "老{王}"})
    answer = api.read(ROOM, limit=2)
    first, second = answer["items"]
    assert (answer["verdict"], answer["deals"], answer["behind"]) == ("suspicious", 40, 0)
    assert [first[name] for name in ("giver", "taker", "signal", "suspicious")] == ["a", "b", "feeding", True]
    assert not second["suspicious"] and len(api.every(ROOM, limit=20)) == 30
    assert (
        f"老{{王}} held a tile that b could claim at {first['measures'][0]['pair']['chances']} "
        in first["text"]
    )
    assert "只是线索" in api.read(ROOM, player="老{王}", lang="zh")["items"][0]["text"]

    matches = {events[0]["match"]: events for events in feeding_room()}
    assert len(first["examples"]) == 5
    for example in first["examples"]:
        events = matches[example["match"]]
        move = events[example["seq"] - 1]
        assert (move["type"], events[0]["players"][move["seat"]]) == ("discarded", "a")
    shared = {
        match: events[0]["players"]
        for match, events in matches.items()
        if {"a", "b"} <= {*events[0]["players"]}
    }
    points = sum(
        api.read(f"/v1/matches/{match}/audit")["totals"][seated.index("b")]
        for match, seated in shared.items()
    )
    assert (first["together"]["matches"], first["together"]["taker_points"]) == (len(shared), points)

    assert (
        api.read(ROOM, game="guandan")["verdict"]
        == api.read(ROOM, until="2020-01-01")["verdict"]
        == "too_little"
    )
    for key in api.as_role("viewer"), api.as_role("server"), api.as_role("auditor", ["r2"]):
        problem(key.get(ROOM), 403)
    assert api.as_role("auditor", ["r1"]).read(ROOM)["verdict"] == "suspicious"


def test_open_deals_deals_behind_a_gap_and_voided_matches_are_left_out(api):
    events = played("m", deals=3)
    _, second, third = seqs_of(events, "dealt")
    api.send(events[: second + 20])
    assert api.read(ROOM)["deals"] == 1
    api.send(events[third:])
    assert api.read(ROOM)["deals"] == 1
    api.send(events)
    assert api.read(ROOM)["deals"] == 3
    case = api.post("/v1/disputes", {"match": "m", "seq": 1, "text": "a test", "void": True}).json
    assert api.post(f"/v1/disputes/{case['id']}/uphold", {}).status_code == 200
    assert api.read(ROOM)["deals"] == 0


@pytest.mark.parametrize("game", ["guandan", "wuhan"])
def test_tallies_kept_as_a_match_goes_on_are_those_of_a_rebuild(api, game, monkeypatch):
    monkeypatch.setattr(tally, "DEALS_PER_STEP", 2)
    events = played("m", game, deals=7)
    # Seat 1 leaves a bot to play from the first deal on.
    events.insert(10, note("m", 0, "auto_play") | {"seat": 1})
    events = [event | {"seq": seq} for seq, event in enumerate(events, 1)]
    for start in range(0, 280, 35):
        api.send(events[start : start + 35])
        tally_all(api)
    api.send(events)
    assert list(check_projections(api.database)) == []
    kept = tally_all(api)
    assert len(kept) == len(seqs_of(events, "dealt")) and kept[1][2] == 1 << 1
    rows(api.database, "UPDATE tallies SET choices = '' WHERE seq = 2")
    assert ["`tallies`" in fault.message for fault in check_projections(api.database)] == [True]
    assert rebuild(api.database, lambda _: None) == []
    assert rows(api.database, TALLIED) == kept


def test_an_answer_says_when_it_is_behind_and_a_match_that_fails_holds_up_no_other(
    api, impatient, monkeypatch
):
    api.send(played("bad", "wuhan") + played("good"))
    send(api.database, played("unscored"))
    answer = api.read(ROOM)
    assert (answer["behind"], answer["deals"]) == (3, 0) and "incomplete" in answer["text"]

    real = tallies.tally_deals
    with monkeypatch.context() as patch:
        patch.setattr(
            tallies, "tally_deals", lambda game, *a, **k: real(game, *a, **k) if game != "wuhan" else 1 / 0
        )
        api.score()
        tally_all(api)
    assert [api.read(ROOM)[name] for name in ("behind", "deals")] == [1, 2]
    rebuild(api.database, lambda _: None)
    answer = api.read(ROOM)
    assert (answer["behind"], answer["deals"]) == (0, 3) and "incomplete" not in answer["text"]


def test_a_match_that_was_set_aside_before_it_was_tallied_still_counts_as_behind(api, impatient):
    api.send(played("m"))
    rows(api.database, "UPDATE progress SET error = 'it broke'")
    assert tally_all(api) == []
    rows(api.database, "UPDATE progress SET error = NULL")
    assert api.read(ROOM)["behind"] == 1 and list(check_projections(api.database)) == []


@pytest.mark.parametrize("by", ["a retry", "an event"])
def test_a_match_that_comes_back_from_being_set_aside_is_tallied_though_no_deal_closes(api, impatient, by):
    events = played("m", deals=2)
    in_second_deal = seqs_of(events, "dealt")[1]
    api.send(events[:in_second_deal])
    rows(api.database, "UPDATE progress SET error = 'it broke'")
    assert tally_all(api) == []
    if by == "a retry":
        assert api.post("/v1/matches/m/retry").status_code < 300
        score_all(api.database)
    else:
        api.send([note("m", in_second_deal + 1)])
    assert len(tally_all(api)) == 1
    assert api.read(ROOM)["behind"] == 0 and list(check_projections(api.database)) == []


def test_scoring_does_not_wait_for_a_match_that_is_being_tallied(api):
    events = played("m", deals=2)
    api.send(events[: seqs_of(events, "dealt")[1]])
    with api.database.transaction() as connection:
        assert len(tally.untallied.claim(connection, 1)) == 1
        api.send(events)
        assert tally_next(api.database) == 0
    assert len(tally_all(api)) == 2


def test_the_command_tallies_an_older_store_itself_and_exits_1(api, tmp_path):
    fill(api)
    rows(api.database, "DROP TABLE tallies, untallied; " + migration_files()[10])

    def run(*flags):
        env = {"PAIPU_DATABASE_URL": api.database.url, "PAIPU_DATA": str(tmp_path)}
        return CliRunner().invoke(paipu, ["collusion", "--room", *flags], env=env, catch_exceptions=False)

    done = run("r1")
    assert done.exit_code == 1 and "a → b: feeding" in done.stdout
    assert json.loads(run("r1", "--json").stdout)["items"] == api.read(ROOM, limit=20)["items"]
    assert run("r2").exit_code == 0
    # One player's own deals are read beside the room's latest.
    room, own = (
        json.loads(run("r1", "--json", "--deals", "8", *more).stdout) for more in ([], ["--player", "f"])
    )
    assert room["truncated"] and room["deals"] == 8 < own["deals"]
