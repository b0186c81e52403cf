"""Simulated matches of any game, as whole records: the same seed gives the same events."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import sha256
from random import Random
from typing import Any

from events.games import GAME_NAMES
from projections.games import game_named
from projections.games.cast import Cast, Seating
from projections.games.game import Plan

START = datetime(2026, 1, 1, 12, tzinfo=UTC)
MOST_DEALS = 8
SECONDS_BETWEEN_MATCHES = 60
SECONDS_BETWEEN_DEALS = 15
SECONDS_TO_TIME_OUT = 20
# The chance that a move is delayed by one of the mishaps: what is noted, and what is noted when it is over.
MISHAP_CHANCE = 0.003
MISHAPS = (
    (("timeout",), ()),
    (("timeout", "auto_play"), ("manual_play",)),
    (("disconnected",), ("reconnected",)),
)


@dataclass(frozen=True, slots=True)
class Simulated:
    """A match's events as JSON objects, with the `seq` and code of its planted fault."""

    match: str
    events: list[dict[str, Any]]
    fault: tuple[int, str] | None


def simulate(
    game: str,
    seed: int,
    plan: Plan,
    *,
    match: str | None = None,
    room: str | None = None,
    players: Sequence[str] | None = None,
    start: datetime | None = None,
) -> Simulated:
    """Have bots play one match. Raises ValueError for a fault that they can't plant."""
    rules = game_named(game)
    if plan.fault is not None and plan.fault not in rules.faults:
        raise ValueError(f"{game} has no fault {plan.fault!r}; it has {', '.join(rules.faults)}")
    room = room or "room-1"
    seated = list(players or _named("player", 4))
    clock = int((start or START).timestamp())
    # The id covers all that shapes the match, so that two runs can share a store.
    shape = repr((seed, plan, room, seated, clock)) + (repr(plan.habits) if plan.habits else "")
    match = match or f"sim-{game}-{sha256(shape.encode()).hexdigest()[:12]}"

    script = rules.simulate(Random(f"{game} {seed}"), plan)
    first, *rest = script.events
    started = {**first, "room": room, "players": seated, "meta": {"simulated": True}}
    planted = None if script.fault_at is None else script.events[script.fault_at]
    events: list[dict[str, Any]] = []
    fault = None
    for seq, (body, delay) in enumerate(_paced([started, *rest], Random(f"pace {seed}")), 1):
        clock += delay
        events.append({"match": match, "seq": seq, **body, "at": f"{_minute(clock // 60)}{clock % 60:02}Z"})
        if body is planted and plan.fault is not None:
            fault = (seq, plan.fault)
    return Simulated(match, events, fault)


def hall(
    seed: int,
    games: Sequence[str] = GAME_NAMES,
    *,
    rooms: int | Sequence[str] = 20,
    players: int | Sequence[str] = 200,
    faulty: float = 0.0,
    start: datetime | None = None,
    deals: int | None = None,
    options: Mapping[str, Any] | None = None,
    fault: str | None = None,
    cast: Cast | None = None,
) -> Iterator[Simulated]:
    """Endless varied matches, in order of their start.

    `rooms` and `players` are ids, or how many to make up. The share `faulty` of the matches has
    one planted fault: `fault` if given, else any. With `deals`, no match is cut short.
    Without a `cast` the bots are all alike, and never cheat.
    """
    random = Random(f"hall {seed}")
    room_ids = _named("room", rooms) if isinstance(rooms, int) else rooms
    player_ids = _named("player", players) if isinstance(players, int) else players
    seating = cast and Seating(cast, player_ids, random)
    moment = start or START
    while True:
        game = random.choice(games)
        possible = game_named(game).faults_under(options)
        planted = (fault or random.choice(possible)) if random.random() < faulty else None
        length, room = deals or random.randint(1, MOST_DEALS), random.choice(room_ids)
        seated, habits = seating.table(game) if seating else (random.sample(player_ids, 4), None)
        plan = Plan(length, options, planted, interruptions=deals is None, habits=habits)
        yield simulate(game, random.getrandbits(48), plan, room=room, players=seated, start=moment)
        moment += timedelta(seconds=random.randint(1, 2 * SECONDS_BETWEEN_MATCHES))


def _paced(bodies: list[dict[str, Any]], random: Random) -> Iterator[tuple[dict[str, Any], int]]:
    """Each event with the seconds since the last one, and the odd note among them."""
    chance = random.random
    # For a seat in a mishap, what to note before its next move.
    recoveries: dict[int, tuple[str, ...]] = {}
    for body in bodies:
        seat = body.get("seat")
        if seat is None:
            yield body, SECONDS_BETWEEN_DEALS if body["type"] == "dealt" else 0
            continue
        notes: tuple[str, ...] = ()
        if seat in recoveries:
            if chance() < 0.4:
                notes = recoveries.pop(seat)
        elif chance() < MISHAP_CHANCE:
            notes, recoveries[seat] = random.choice(MISHAPS)
        for what in notes:
            yield (
                {"type": "noted", "what": what, "seat": seat},
                SECONDS_TO_TIME_OUT if what == "timeout" else 1,
            )
        yield body, 1 + int(6 * chance() ** 3)


@lru_cache(maxsize=64)
def _minute(minutes: int) -> str:
    return datetime.fromtimestamp(minutes * 60, UTC).strftime("%Y-%m-%dT%H:%M:")


def _named(noun: str, count: int) -> list[str]:
    return [f"{noun}-{number}" for number in range(1, count + 1)]
