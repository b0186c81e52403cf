"""Reading a room's statements and their schedule, at a cost that its history doesn't raise."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

import msgspec

from events.languages import Sentence
from events.refusals import NotFound
from events.store.database import Connection
from events.store.decisions import read_last
from projections.ledger.statements.decisions import (
    Heading,
    Statement,
    read_heading,
    read_statement,
    statements_stream,
)
from projections.ledger.statements.periods import Length, first_day, next_first_day

Read = TypeVar("Read")

NO_STATEMENT = Sentence("room {!r} has no statement {}", "房间 {!r} 没有第 {} 号结算单")
_heading = msgspec.json.Decoder(Heading).decode


@dataclass(frozen=True, slots=True)
class Series:
    """Where a room's statements have got to."""

    room: str
    length: Length | None
    automatic: bool
    last: Heading | None
    # How many decisions the stream has.
    size: int


def read_series(connection: Connection, room: str) -> Series:
    size, line = read_last(connection, statements_stream(room))
    latest = read_heading(line) if line else None
    automatic = bool(connection.execute("SELECT FROM statements_due WHERE room = %s", [room]).rowcount)
    last = (
        latest if isinstance(latest, Heading) else next(iter(list_headings(connection, room, None, 1)), None)
    )
    return Series(room, latest.length if latest else None, automatic, last, size)


def list_headings(connection: Connection, room: str, before: int | None, limit: int | None) -> list[Heading]:
    """Newest first."""
    condition = "number < %(before)s::bigint" if before is not None else "true"
    return _read(connection, _heading, room, condition, {"before": before, "limit": limit})


def find_statement(connection: Connection, room: str, number: int) -> Statement:
    values = {"number": number if 0 < number < 2**31 else 0, "limit": 1}
    for statement in _read(connection, read_statement, room, "number = %(number)s", values):
        return statement
    raise NotFound(NO_STATEMENT.fill(room, number))


def statement_of(connection: Connection, room: str, length: Length, first: date) -> Statement | None:
    query = "SELECT number FROM statements WHERE room = %s AND first_day = %s AND length = %s"
    found = connection.execute(query, [room, first, length]).fetchone()
    return find_statement(connection, room, found[0]) if found else None


def period_after(last: Heading, length: Length, zone: ZoneInfo) -> date:
    """The first day of the first period that ends later than a statement did."""
    return first_day(
        length, max(last.until.astimezone(zone).date(), next_first_day(last.length, last.first_day))
    )


def last_ended(length: Length, today: date) -> date:
    """The first day of the last period that has ended."""
    return first_day(length, first_day(length, today) - timedelta(days=1))


def _read(
    connection: Connection,
    decode: Callable[[bytes], Read],
    room: str,
    condition: str,
    values: Mapping[str, int | None],
) -> list[Read]:
    query = f"""
        SELECT (SELECT line FROM decisions WHERE stream = %(stream)s AND decisions.number = decision)
        FROM statements WHERE room = %(room)s AND {condition} ORDER BY number DESC LIMIT %(limit)s
    """
    rows = connection.execute(query, {"room": room, "stream": statements_stream(room), **values}, binary=True)
    return [decode(line) for (line,) in rows]
