"""The demo's simulated hall: a week of play, some planted faults, and a dispute to settle in each game."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count
from random import Random
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from events.games import GAME_NAMES
from events.model.decode import decode_lines
from events.refusals import Conflict
from events.store.database import Database
from events.store.importing import import_batches
from events.store.matches import matches_named
from events.store.selection import Selection, count_matches
from projections.games import game_named
from projections.games.game import Plan
from projections.games.simulator import simulate
from projections.ledger.rooms import DEFAULT_ZONE
from projections.matches.names import set_name

PLAYERS = [f"player-{number}" for number in range(1, 13)]
MATCHES_PER_GAME = 24
# Every fifth match has a planted fault.
FAULT_EVERY = 5
# Last night, in each game's room, the server took this much from one player, who owed less.
COMPLAINANT = "player-7"
OVERCHARGE = 300


def room_of(game: str) -> str:
    return str(66 + 22 * GAME_NAMES.index(game))


def fill(database: Database) -> None:
    """Add the demo's matches that the store lacks. One that holds only other matches is refused."""
    evening = datetime.combine(datetime.now(ZoneInfo(DEFAULT_ZONE)), time(21), ZoneInfo(DEFAULT_ZONE))
    matches = {events[0]["match"]: events for game in GAME_NAMES for events in _week_of(game, evening)}
    with database.connection() as connection:
        stored = matches_named(connection, matches)
        others = count_matches(connection, Selection()) - len(stored)
    if others and not stored:
        raise Conflict(
            "This store holds other matches, and the demo won't mix simulated ones in. "
            "Run `paipu serve` on it, or give the demo another --data."
        )
    missing = [events for match, events in matches.items() if match not in stored]
    if missing and not others:
        with database.connection() as connection:
            for number, player in enumerate(PLAYERS, 1):
                set_name(connection, player, f"模拟玩家{number}")
        lines = (list(map(msgspec.json.encode, events)) for events in missing)
        import_batches(database, (decode_lines(match, "demo", 1) for match in lines))


def _week_of(game: str, evening: datetime) -> Iterator[list[dict[str, Any]]]:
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
