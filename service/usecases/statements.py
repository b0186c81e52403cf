"""Closing a room's periods, reading its statements, and setting their schedule."""

from datetime import UTC, date, datetime
from typing import Any

from events.languages import Language
from events.store.decisions import lock_stream
from projections.ledger.statements import showing
from projections.ledger.statements.decisions import Scheduled, Statement, statements_stream
from projections.ledger.statements.periods import LENGTHS, Length
from projections.ledger.statements.series import NO_STATEMENT, find_statement, list_headings, read_series
from projections.matches.names import with_names
from service.usecases.caller import Caller
from service.usecases.rewards import account_rows
from service.usecases.sheets import Sheet
from workers.ledger import closing

__all__ = [
    "COLUMNS",
    "LENGTHS",
    "NO_STATEMENT",
    "Length",
    "close",
    "list_statements",
    "read_statement",
    "set_schedule",
    "statement_sheet",
]

# A new column goes last: programs read sheets by position.
COLUMNS = (*showing.COLUMNS, "name")


def close(
    caller: Caller,
    room: str,
    length: Length | None = None,
    day: date | None = None,
    language: Language = "en",
    seconds: float | None = None,
) -> dict[str, Any]:
    """The room's queued play is scored first; if that takes over `seconds`, nothing is closed."""
    caller.check_room(room)
    statement = closing.close(caller.database, room, length, day, caller.key.id, seconds)
    caller.wake("seal")
    return _shown(caller, statement, language)


def list_statements(
    caller: Caller, room: str, before: int | None = None, limit: int | None = None
) -> dict[str, Any]:
    """The room's `schedule`, and its statements' headings as `items`, newest first."""
    caller.check_room(room)
    with caller.database.connection() as connection:
        series, headings = read_series(connection, room), list_headings(connection, room, before, limit)
    schedule = {"length": series.length, "automatic": series.automatic}
    return {"schedule": schedule, "items": list(map(showing.heading, headings))}


def read_statement(caller: Caller, room: str, number: int, language: Language = "en") -> dict[str, Any]:
    caller.check_room(room)
    with caller.database.connection() as connection:
        statement = find_statement(connection, room, number)
    return _shown(caller, statement, language)


def statement_sheet(caller: Caller, room: str, number: int) -> Sheet:
    shown = read_statement(caller, room, number)
    name = f"statement-{room}-{shown['first_day']}"
    return Sheet(name, ("account", *COLUMNS), account_rows(shown["items"], shown))


def set_schedule(caller: Caller, room: str, length: Length | None, automatic: bool) -> dict[str, Any]:
    caller.check_room(room)
    with caller.database.transaction() as connection:
        lock_stream(connection, statements_stream(room))
        length = length or read_series(connection, room).length or "day"
        decision = Scheduled(key=caller.key.id, length=length, automatic=automatic, due_at=datetime.now(UTC))
        closing.schedule(connection, room, decision)
    caller.wake("statements")
    caller.wake("seal")
    return {"length": length, "automatic": automatic}


def _shown(caller: Caller, statement: Statement, language: Language) -> dict[str, Any]:
    shown = showing.describe(statement, language)
    with caller.database.connection() as connection:
        return shown | {name: with_names(connection, shown[name]) for name in ("items", "awarded")}
