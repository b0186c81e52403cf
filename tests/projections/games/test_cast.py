"""The players of a simulated hall: all play legally, and only what is planted is found."""

from collections import defaultdict
from itertools import islice

import pytest

from events.games import GAME_NAMES
from projections.games.cast import BIASES, Cast
from projections.games.simulator import hall
from tests.benchmarks.fair_play import biased_room, cheating_room, honest_room
from tests.records import report_of


@pytest.mark.parametrize("bias", [None, *BIASES])
def test_cheats_and_biases_break_no_rule_under_any_options(bias):
    cast = Cast(("feeding", "soft_play", "shared_hands"), bias=bias, together=0.8)
    for match in islice(hall(1, players=8, cast=cast), 12):
        assert report_of(match.events)["verdict"] == "clean"
        assert not any("meta" in event for event in match.events[1:])


def test_a_planted_fault_is_still_where_it_is_said_to_be():
    for match in islice(hall(2, players=8, faulty=1, cast=Cast()), 25):
        first = report_of(match.events)["findings"][0]
        assert (first["seq"], first["code"]) == match.fault


def test_friends_always_sit_together_and_some_players_leave_a_bot_to_play():
    matches = [match.events for match in islice(hall(1, ["guandan"], players=8, deals=1, cast=Cast()), 40)]
    apart = defaultdict(set)
    for players in (events[0]["players"] for events in matches):
        for first, second in ("player-5", "player-6"), ("player-7", "player-8"):
            if first in players or second in players:
                apart[first].add((players.index(second) - players.index(first)) % 4)
    assert apart == {"player-5": {1}, "player-7": {2}}
    assert any(event.get("what") == "auto_play" for events in matches for event in events)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_an_honest_room_is_left_alone(game):
    pairs, hands = honest_room(game, 1, 8, 150)
    assert (pairs.verdict, hands.verdict) == ("nothing_found", "ordinary")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "signal", "deals"),
    [("wuhan", "feeding", 20), ("guandan", "soft_play", 60), ("guandan", "shared_hands", 400)],
)
def test_a_pair_that_always_cheats_is_named_and_no_other(game, signal, deals):
    needed, another_named = cheating_room(game, 2, signal, 1.0)
    assert needed <= deals and not another_named


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("bias", BIASES)
def test_a_biased_shuffle_shows_within_200_deals(game, bias):
    assert biased_room(game, 1, bias) <= 200
