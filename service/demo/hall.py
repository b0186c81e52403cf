"""The demo's simulated hall: a week of play, some planted faults, and a dispute to settle in each game."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from random import Random
from typing import Any

from events.games import GAME_NAMES
from projections.games import game_named
from projections.games.game import Plan
from projections.games.simulator import simulate

PLAYERS = [f"player-{number}" for number in range(1, 13)]
MATCHES_PER_GAME = 24
# Every fifth match has a planted fault.
FAULT_EVERY = 5
# Last night, in each game's room, the server took this much from one player, who owed less.
COMPLAINANT = "player-7"
OVERCHARGE = 300


def room_of(game: str) -> str:
    return str(66 + 22 * GAME_NAMES.index(game))


def week_of(game: str, evening: datetime) -> Iterator[list[dict[str, Any]]]:
    random, faults = Random(f"demo {game}"), game_named(game).faults
    for number in range(1, MATCHES_PER_GAME + 1):
        fault = faults[number // FAULT_EVERY % len(faults)] if number % FAULT_EVERY == 0 else None
        start = evening - timedelta(days=2 + number % 6, minutes=random.randrange(600))
        yield simulate(
            game,
            number,
            Plan(random.randint(2, 6), {}, fault),
            match=f"sim-demo-{game}-{number}",
            room=room_of(game) if number % 4 else "lobby",
            players=random.sample(PLAYERS, 4),
            start=start,
        ).events
    yield _overcharged(game, evening - timedelta(days=1))


def _overcharged(game: str, start: datetime) -> list[dict[str, Any]]:
    """A legal match, but for one `settled` that takes too much from the player in seat 0."""
    players = [COMPLAINANT, *PLAYERS[:3]]
    plan = Plan(3, {}, interruptions=False)
    for seed in count():
        match = f"sim-demo-{game}"
        events = simulate(
            game, seed, plan, match=match, room=room_of(game), players=players, start=start
        ).events
        for event in events:
            points = list(event.get("points") or ())
            if points and -OVERCHARGE < points[0] < 0:
                points[points.index(max(points))] += OVERCHARGE + points[0]
                event["points"] = [-OVERCHARGE, *points[1:]]
                return events
    raise AssertionError("count() has no end")
