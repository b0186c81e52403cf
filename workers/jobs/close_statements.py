"""Closing a room's period into a statement, by hand or on its schedule."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from events.model.limits import FIRST_YEAR
from events.refusals import Conflict, Invalid
from events.store.database import Connection, Database
from events.store.decisions import lock_stream, record
from projections.ledger.rewards import rewards
from projections.ledger.rooms import Period, midnight, time_zone
from projections.ledger.statements.series import (
    GRACE,
    SCHEDULES,
    Length,
    Scheduled,
    Series,
    Share,
    Statement,
    first_day,
    next_first_day,
    read_series,
)
from workers.jobs.job import Job

COUNTS = ("matches", "deals", "wins", "quits", "top_winner")


def schedule(
    database: Database, room: str, length: Length | None, automatic: bool, key: str | None
) -> Series:
    with database.transaction() as connection:
        stream = Series(room).stream
        lock_stream(connection, stream)
        length = length or read_series(connection, room).length or "day"
        record(
            connection,
            stream,
            Scheduled(key=key, length=length, automatic=automatic, due_at=datetime.now(UTC)),
        )
        SCHEDULES.refresh(connection, stream)
        return read_series(connection, room)


def close(
    database: Database, room: str, length: Length | None, day: date | None, key: str | None
) -> Statement:
    """Close the period that holds `day`, else the last that has ended. Closing it again gives the same."""
    while True:
        with database.snapshot() as connection:
            series, zone = read_series(connection, room), time_zone(connection, room)
            if length and series.length not in (None, length):
                raise Conflict(f"room {room!r} has a statement for each {series.length}, not each {length}")
            length = length or series.length or "day"
            first = _period_to_close(length, day, zone)
            for earlier in series.statements:
                if (earlier.length, earlier.first_day) == (length, first):
                    return earlier
            statement = _drawn_up(connection, series, length, first, zone, key)
        if _append(database, series, statement):
            return statement


def rooms_due(connection: Connection) -> list[str]:
    query = "SELECT room FROM statements_due WHERE due_at <= now() ORDER BY due_at LIMIT 16"
    return [room for (room,) in connection.execute(query)]


def close_next_due(database: Database) -> int:
    """Close one period that its schedule calls for. Periods missed while no worker ran follow in turn."""
    with database.snapshot() as connection:
        if not (rooms := rooms_due(connection)):
            return 0
        room = random.choice(rooms)
        series, zone = read_series(connection, room), time_zone(connection, room)
        length = series.length or "day"
        if series.statements:
            first = _after(series.statements[-1], length, zone)
        else:
            first = _period_to_close(length, None, zone)
        due_at = midnight(next_first_day(length, first), zone) + GRACE
        decision: Scheduled | Statement
        if due_at > datetime.now(UTC):
            decision = Scheduled(length=length, automatic=series.automatic, due_at=due_at)
        else:
            decision = _drawn_up(connection, series, length, first, zone, None)
    _append(database, series, decision)
    return 1


def _period_to_close(length: Length, day: date | None, zone: ZoneInfo) -> date:
    running = first_day(length, datetime.now(zone).date())
    if day and day.year < FIRST_YEAR:
        raise Invalid(f"day: {day} is before {FIRST_YEAR}", field="day")
    if day and day >= running:
        raise Conflict(f"the {length} of {day} has not ended yet in {zone.key}")
    return first_day(length, day or running - timedelta(days=1))


def _after(last: Statement, length: Length, zone: ZoneInfo) -> date:
    """The first day of the first period that ends later than a statement did."""
    day = max(last.until.astimezone(zone).date(), next_first_day(last.length, last.first_day))
    return first_day(length, day)


def _drawn_up(
    connection: Connection, series: Series, length: Length, first: date, zone: ZoneInfo, key: str | None
) -> Statement:
    """Entries are never removed, so what no statement took is all before the end, less what they took."""
    following = next_first_day(length, first)
    since, until = midnight(first, zone), midnight(following, zone)
    if series.statements:
        last = series.statements[-1]
        if until <= last.until:
            raise Conflict(f"statement {last.number} of room {series.room!r} already reaches past {first}")
        since = max(since, last.until)
    ever = rewards(connection, series.room, Period(None, until))
    untaken = Counter({str(item["player"]): int(item["points"]) for item in ever.items})
    for earlier in series.statements:
        untaken.subtract({share.player: share.points for share in earlier.items})
    inside = {
        str(item["player"]): item for item in rewards(connection, series.room, Period(since, until)).items
    }
    items = []
    for player in sorted(player for player, points in untaken.items() if points or player in inside):
        own, *counts = (int(inside.get(player, {}).get(name, 0)) for name in ("points", *COUNTS))
        items.append(Share(player, untaken[player], untaken[player] - own, *counts))
    return Statement(
        key=key,
        room=series.room,
        number=len(series.statements) + 1,
        length=length,
        first_day=first,
        time_zone=zone.key,
        since=since,
        until=until,
        house=ever.house - sum(earlier.house for earlier in series.statements),
        items=items,
        due_at=midnight(next_first_day(length, following), zone) + GRACE,
    )


def _append(database: Database, series: Series, decision: Scheduled | Statement) -> bool:
    """False if somebody else has added to the series since it was read."""
    with database.transaction() as connection:
        lock_stream(connection, series.stream)
        [(size,)] = connection.execute("SELECT count(*) FROM decisions WHERE stream = %s", [series.stream])
        if size == series.size:
            record(connection, series.stream, decision)
            SCHEDULES.refresh(connection, series.stream)
        return bool(size == series.size)


JOB = Job(
    "statements",
    lambda worker: close_next_due(worker.database),
    lambda connection: len(rooms_due(connection)),
    every_seconds=5,
)
