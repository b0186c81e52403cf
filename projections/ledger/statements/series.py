"""A room's statements and their schedule, as a fold of one stream."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal

import msgspec

from events.refusals import NotFound
from events.store.database import Connection
from events.store.decisions import Decision, read_streams
from events.store.rows import Row
from events.store.stream_tables import StreamTable

Length = Literal["day", "week", "month"]
LENGTHS: tuple[Length, ...] = ("day", "week", "month")
# The schedule waits this long after a period's end, for the last deals' events to come in.
GRACE = timedelta(minutes=10)


class Share(msgspec.Struct, frozen=True):
    """A player's line. `points` includes `carried`, which is from entries timed before the period."""

    player: str
    points: int
    carried: int
    matches: int
    deals: int
    wins: int
    quits: int
    top_winner: int


class Scheduled(Decision, frozen=True, kw_only=True, tag="statements_scheduled"):
    length: Length
    automatic: bool
    # When the schedule should next look at the room.
    due_at: datetime


class Statement(Decision, frozen=True, kw_only=True, tag="statement_closed"):
    room: str
    number: int
    length: Length
    first_day: date
    time_zone: str
    since: datetime
    until: datetime
    house: int
    items: list[Share]
    due_at: datetime


_decision = msgspec.json.Decoder(Scheduled | Statement).decode


@dataclass(slots=True)
class Series:
    room: str
    length: Length | None = None
    automatic: bool = False
    due_at: datetime | None = None
    statements: list[Statement] = field(default_factory=list)
    # How many decisions the stream has.
    size: int = 0

    @classmethod
    def folded(cls, stream: str, lines: list[bytes]) -> "Series":
        series = cls(stream.partition(":")[2], size=len(lines))
        for decision in map(_decision, lines):
            series.length, series.due_at = decision.length, decision.due_at
            if isinstance(decision, Scheduled):
                series.automatic = decision.automatic
            else:
                series.statements.append(decision)
        return series

    @property
    def stream(self) -> str:
        return f"statements:{self.room}"

    def numbered(self, number: int) -> Statement:
        if not 1 <= number <= len(self.statements):
            raise NotFound(f"room {self.room!r} has no statement {number}")
        return self.statements[number - 1]

    def row(self) -> Row | None:
        return (self.room, self.due_at) if self.automatic else None


SCHEDULES = StreamTable(
    "statements_due",
    ("room", "due_at"),
    "statements",
    lambda stream, lines: Series.folded(stream, lines).row(),
)


def read_series(connection: Connection, room: str) -> Series:
    [(stream, lines)] = read_streams(connection, [f"statements:{room}"]).items()
    return Series.folded(stream, lines)


def first_day(length: Length, day: date) -> date:
    """The first day of the period that holds `day`. A week begins on Monday."""
    if length == "month":
        return day.replace(day=1)
    return day - timedelta(days=day.weekday() if length == "week" else 0)


def next_first_day(length: Length, day: date) -> date:
    days = {"day": 1, "week": 7, "month": 31}[length]
    return first_day(length, first_day(length, day) + timedelta(days=days))
