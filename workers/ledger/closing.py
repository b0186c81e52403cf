"""Closing a room's periods into statements, and paying their prizes."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from itertools import islice
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from events.languages import Sentence
from events.model.limits import FIRST_YEAR
from events.refusals import Conflict, Invalid, NotFound
from events.store.database import Connection, Database
from events.store.decisions import lock_stream, read_last
from events.store.recording import record, record_all
from events.store.rows import add_to
from projections.ledger.prizes import Plan, read_plan
from projections.ledger.rooms import midnight, room_exists, time_zone
from projections.ledger.statements.decisions import Scheduled, Statement, Unscored, statements_stream
from projections.ledger.statements.drawing_up import drawn_up
from projections.ledger.statements.periods import GRACE, LENGTH_WORDS, Length, first_day, next_first_day
from projections.ledger.statements.series import Series, last_ended, period_after, read_series, statement_of
from projections.ledger.statements.tables import (
    PRIZES,
    STATEMENTS,
    TAKEN,
    prize_rows,
    statement_rows,
    taken_rows,
)
from workers.ledger.accounts import pay
from workers.ledger.up_to_date import HeldUp, bring_room_up_to_date

PERIODS_PER_STEP = 50
MOST_NAMED = 100

NO_ROOM = Sentence("there is no room {!r}: nobody has played in it", "没有房间 {!r}：从未有人在此对局")
OTHER_LENGTH = Sentence("room {!r} has a statement for each {}, not each {}", "房间 {!r} 按{}结算，而非按{}")
TOO_EARLY = Sentence("day: {} is before {}", "day：{} 早于 {} 年")
NOT_ENDED = Sentence("the {0} of {1} has not ended yet in {2}", "按 {2} 时区，{1} 所在的结算期尚未结束")
PASSED = Sentence(
    "statement {0} of room {1!r} already reaches past {2}", "房间 {1!r} 的第 {0} 号结算单已结算到 {2} 之后"
)


def close(
    database: Database,
    room: str,
    length: Length | None,
    day: date | None,
    key: str | None,
    seconds: float | None = None,
) -> Statement:
    """Close the period that holds `day`, else the last that has ended, and first any still open before it.

    Closing it again gives the same. It is refused if scoring the room's queued play takes over `seconds`.
    """
    while True:
        with database.snapshot() as connection:
            series, zone = read_series(connection, room), time_zone(connection, room)
            if length and series.length not in (None, length):
                raise Conflict(
                    OTHER_LENGTH.fill(room, LENGTH_WORDS[series.length or length], LENGTH_WORDS[length])
                )
            length = length or series.length or "day"
            day = _period_to_close(length, day, zone)
            if earlier := statement_of(connection, room, length, day):
                return earlier
            if not (series.last or room_exists(connection, room)):
                raise NotFound(NO_ROOM.fill(room), room=room)
            if series.last and day < period_after(series.last, length, zone):
                raise Conflict(PASSED.fill(series.last.number, room, day))
        _close_through(database, series, length, day, zone, key, seconds)


def close_when_due(database: Database, room: str, seconds: float) -> None:
    """Close what the room's schedule calls for, or else note when it next will."""
    with database.snapshot() as connection:
        series, zone = read_series(connection, room), time_zone(connection, room)
        exists = series.last or room_exists(connection, room)
    if not series.automatic:
        return
    length, now = series.length or "day", datetime.now(UTC)
    ripe = last_ended(length, (now - GRACE).astimezone(zone).date())
    if series.last:
        first = period_after(series.last, length, zone)
    else:
        first = last_ended(length, now.astimezone(zone).date())
    if exists and first <= ripe:
        _close_through(database, series, length, ripe, zone, None, seconds)
        return
    due_at = midnight(next_first_day(length, max(first, next_first_day(length, ripe))), zone) + GRACE
    with database.transaction() as connection:
        if _is_unchanged(connection, series):
            schedule(connection, room, Scheduled(length=length, automatic=True, due_at=due_at))


def schedule(connection: Connection, room: str, decision: Scheduled) -> None:
    """The caller is in a transaction."""
    record(connection, statements_stream(room), decision)
    connection.execute("DELETE FROM statements_due WHERE room = %s", [room])
    if decision.automatic:
        connection.execute("INSERT INTO statements_due VALUES (%s, %s)", [room, decision.due_at])


def _period_to_close(length: Length, day: date | None, zone: ZoneInfo) -> date:
    today = datetime.now(zone).date()
    if day and day.year < FIRST_YEAR:
        raise Invalid(TOO_EARLY.fill(day, FIRST_YEAR), field="day")
    if day and day >= first_day(length, today):
        raise Conflict(NOT_ENDED.fill(length, day, zone.key))
    return first_day(length, day) if day else last_ended(length, today)


def _close_through(
    database: Database,
    series: Series,
    length: Length,
    last: date,
    zone: ZoneInfo,
    key: str | None,
    seconds: float | None,
) -> None:
    """Close the next few periods, up to that of `last`; or none, if somebody else has got there first."""
    room, first = series.room, period_after(series.last, length, zone) if series.last else last
    held_up = bring_room_up_to_date(database, room, midnight(next_first_day(length, last), zone), seconds)
    statements = []
    with database.snapshot() as connection:
        plan = read_plan(connection, room)
        for statement in islice(
            drawn_up(connection, series, length, first, zone, plan, key), PERIODS_PER_STEP
        ):
            statements.append(_naming(statement, held_up))
            if statement.first_day >= last:
                break
    with database.transaction() as connection:
        if _is_unchanged(connection, series) and _holds(connection, room, plan, zone):
            _append(connection, series, statements)


def _naming(statement: Statement, held_up: Sequence[HeldUp]) -> Statement:
    own = [held for held in held_up if held.began < statement.until]
    named = (Unscored(held.match, held.missing_seq, held.error is not None) for held in own[:MOST_NAMED])
    return replace(statement, unscored=len(own), held_up=tuple(named))


def _is_unchanged(connection: Connection, series: Series) -> bool:
    """Take the series' lock, and see that nobody has added to it since it was read."""
    stream = statements_stream(series.room)
    lock_stream(connection, stream)
    return read_last(connection, stream)[0] == series.size


def _holds(connection: Connection, room: str, plan: Plan | None, zone: ZoneInfo) -> bool:
    return (read_plan(connection, room), time_zone(connection, room).key) == (plan, zone.key)


def _append(connection: Connection, series: Series, statements: list[Statement]) -> None:
    closed = list(enumerate(statements, series.size + 1))
    record_all(connection, [(statements_stream(series.room), *numbered) for numbered in closed])
    STATEMENTS.insert(connection, statement_rows(closed))
    PRIZES.insert(connection, prize_rows(closed))
    add_to(connection, TAKEN.table, TAKEN.columns[:3], TAKEN.columns[3:], taken_rows(closed))
    due = "UPDATE statements_due SET due_at = %s WHERE room = %s"
    connection.execute(due, [statements[-1].due_at, series.room])
    pay(connection, (award for statement in statements for award in statement.awards()))
