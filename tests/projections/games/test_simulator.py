"""Simulated matches as whole records, for any game."""

from datetime import UTC, datetime
from itertools import islice

import pytest

from events.games import GAME_NAMES
from events.model.decode import load
from projections.games import game_named
from projections.games.game import Plan
from projections.games.simulator import hall, simulate


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_match_is_labelled_numbered_and_timed(game):
    start = datetime(2026, 3, 1, 23, 59, tzinfo=UTC)
    match = simulate(game, 1, Plan(2), room="88", players="abcd", start=start)
    events = [load(event) for event in match.events]
    assert match.match.startswith("sim-")
    assert (events[0].meta, events[0].room, events[0].at) == ({"simulated": True}, "88", start)
    assert [(event.match, event.seq) for event in events] == [
        (match.match, n + 1) for n in range(len(events))
    ]
    assert [event.at for event in events] == sorted(event.at for event in events)


def test_matches_that_differ_in_any_way_have_different_ids():
    changes = [{}, {"room": "88"}, {"players": "abcd"}, {"start": datetime(2027, 1, 1, tzinfo=UTC)}]
    ids = {
        simulate("wuhan", s, Plan(d), **change).match for s in (1, 2) for d in (1, 2) for change in changes
    }
    assert len(ids) == 16


def test_a_hall_mixes_games_and_notes_and_says_where_its_faults_are():
    matches = list(islice(hall(1, rooms=["88"], players=5, faulty=0.5), 40))
    assert {match.events[0]["game"] for match in matches} == set(GAME_NAMES)
    assert {match.events[0]["room"] for match in matches} == {"88"}
    assert 5 < sum(match.fault is not None for match in matches) < 35
    notes = {event["what"] for match in matches for event in match.events if event["type"] == "noted"}
    assert notes == {"timeout", "auto_play", "manual_play", "disconnected", "reconnected"}
    for match in matches:
        started, *rest = map(load, match.events)
        table = game_named(started.game).table(started)
        table.replay(rest)
        assert next(((found.seq, found.code) for found in table.findings), None) == match.fault


def test_a_hall_without_tribute_plants_only_the_other_faults():
    matches = islice(hall(1, ["guandan"], faulty=1, deals=1, options={"tribute": False}), 60)
    planted = {match.fault[1] for match in matches}
    assert planted == set(game_named("guandan").faults) - {"wrong_tribute", "wrong_return"}


def test_a_fault_of_another_game_is_refused():
    with pytest.raises(ValueError, match="pass_on_lead"):
        simulate("wuhan", 1, Plan(1, fault="pass_on_lead"))
