"""The tables that follow from a room's stream of statements, and its prizes in the feed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from events.store.database import Connection
from events.store.rows import Row
from events.store.stream_tables import StreamTable
from projections.ledger.feed_source import FeedSource, Item
from projections.ledger.statements.decisions import Scheduled, Statement, read_decision, read_heading
from projections.ledger.sums import RoomSums, Sums

# Statements, each with its number in the stream.
Closed = Iterable[tuple[int, Statement]]


def statement_rows(closed: Closed) -> list[Row]:
    return [(s.room, s.number, at, s.length, s.first_day, s.until, s.at, bool(s.plan)) for at, s in closed]


def prize_rows(closed: Closed) -> list[Row]:
    return [(a.room, at, a.player, a.game, a.at, a.points) for at, s in closed for a in s.awards()]


def taken_rows(closed: Closed) -> list[Row]:
    taken: RoomSums = defaultdict(Sums)
    room = None
    for _, statement in closed:
        room = statement.room
        for player, game, sums in (*statement.opening, *(statement.parts or ())):
            taken[player, game] = taken[player, game].plus(sums)
    return [(room, *account, *sums) for account, sums in taken.items()]


def _table(name: str, columns: tuple[str, ...], rows: Callable[[Closed], list[Row]]) -> StreamTable:
    def rows_of(_: str, lines: list[bytes]) -> list[Row]:
        decisions = enumerate(map(read_decision, lines), 1)
        return rows((number, closed) for number, closed in decisions if isinstance(closed, Statement))

    return StreamTable(name, ("room", *columns), "statements", rows_of)


def _schedule_row(stream: str, lines: list[bytes]) -> Row | None:
    decisions = list(map(read_heading, lines))
    automatic = [decision.automatic for decision in decisions if isinstance(decision, Scheduled)]
    return (stream.partition(":")[2], decisions[-1].due_at) if any(automatic[-1:]) else None


def _prize_items(_: Connection, __: str, ___: int, line: bytes) -> Iterator[Item]:
    if isinstance(closed := read_decision(line), Statement):
        for award in closed.awards():
            yield from award.feed_items()


STATEMENTS = _table(
    "statements",
    ("number", "decision", "length", "first_day", "until", "closed_at", "has_plan"),
    statement_rows,
)
PRIZES = _table("prizes", ("decision", "player", "game", "at", "points"), prize_rows)
TAKEN = _table("taken", ("player", "game", *Sums._fields), taken_rows)
SCHEDULES = StreamTable("statements_due", ("room", "due_at"), "statements", _schedule_row)
FEED = FeedSource("statements", "entry", _prize_items)
