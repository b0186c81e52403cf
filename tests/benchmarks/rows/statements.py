"""Closing and listing the statements of a room with a long history, beside one with a tenth of it."""

import json
import time
from contextlib import ExitStack, closing
from datetime import date, timedelta
from statistics import median

from events.store.database import Database
from service.usecases.prizes import set_plan
from service.usecases.statements import close
from tests.benchmarks.results import Result
from tests.benchmarks.rig import sql
from tests.records import matches_of, operator, send_and_score

HISTORIES = (6, 60)
FIRST_DAY = date(2024, 1, 1)
CLOSINGS_PER_ROUND = 5
READS_PER_CLOSING = 20
EVENTS_PER_MATCH_A_DAY = 20_000
ROUTE = "/v1/rooms/r/statements"


def measure(rig):
    matches = matches_of(
        min(max(rig.events // EVENTS_PER_MATCH_A_DAY, 1), 50), rooms=["r"], players=40, deals=2
    )
    closings = rig.rounds * CLOSINGS_PER_ROUND
    with ExitStack() as held:
        rooms = []
        for days in HISTORIES:
            url = held.enter_context(rig.database())
            database = held.enter_context(closing(Database(url)))
            set_plan(operator(database), "r", "points", [100, 50, 20])
            for day in range(days):
                send_and_score(database, _played_on(matches, day))
                close(operator(database), "r", day=FIRST_DAY + timedelta(day))
            sql(url, "VACUUM ANALYZE")
            rooms.append((database, held.enter_context(rig.api(url)), days))
        times = [[_next_day(matches, turn, *room) for room in rooms] for turn in range(closings)]
    for place, (name, work) in enumerate(
        [("closing", "closing a day"), ("statements", "the latest statement")]
    ):
        short, long = (median(pair[place] for pair in side) for side in zip(*times, strict=True))
        work, beside = f"median of {work}, after {HISTORIES[1]} days", f"after {HISTORIES[0]}"
        yield Result(f"reads.{name}", work, long, "ms", beside, short, at_most=1.5)


def _played_on(matches, day):
    at = f"{FIRST_DAY + timedelta(day)}T04:00:00Z"
    return [event | {"match": f"{event['match']}/{day}", "at": at} for events in matches for event in events]


def _next_day(matches, turn, database, connect, days):
    """Milliseconds to close one more day, and to list the latest statement and read it."""
    send_and_score(database, _played_on(matches, days + turn))
    body = json.dumps({"day": str(FIRST_DAY + timedelta(days + turn))}).encode()
    with connect() as client:
        client.get(ROUTE, limit=1)
        began = time.perf_counter()
        number = json.loads(client.post(ROUTE, body))["number"]
        closed = (time.perf_counter() - began) * 1000
        reads = (
            client.time_get(ROUTE, limit=1) + client.time_get(f"{ROUTE}/{number}")
            for _ in range(READS_PER_CLOSING)
        )
        return closed, median(reads)
