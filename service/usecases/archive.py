"""Moving old matches into the archive, and saying what it holds."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from events.languages import Language
from events.refusals import Conflict
from events.store.archive import asking, files
from events.store.archive.files import Totals
from events.store.archive.trouble import CAUSES, UNSET
from events.store.archive.writing import demand_archive
from events.store.database import Connection
from projections.ledger.rooms import moment, time_zone
from service.usecases.caller import Caller
from workers.jobs.archive import Outcome, Stage, archive_before

__all__ = ["CAUSES", "Outcome", "Totals"]


def archive_now(
    caller: Caller, before: str, catch_up: Callable[[datetime], None], stage: Stage, jobs: int
) -> Outcome:
    """`catch_up` sees the matches begun by a moment scored and sealed."""
    until = _moment(caller, before)
    demand_archive(caller.database)
    catch_up(until)
    return archive_before(caller.database, until, stage, jobs)


def ask_to_archive(caller: Caller, before: str, language: Language) -> dict[str, Any] | None:
    """Leave it to a worker, and give the archive's state."""
    until = _moment(caller, before)
    with caller.database.connection() as connection:
        asking.ask(connection, until)
        return archive_state(connection, language)


def archive_state(connection: Connection, language: Language) -> dict[str, Any] | None:
    """None for a store that has no archive."""
    settings, held = connection.archive.settings, files.totals(connection)
    if settings is None and not held.files:
        return None
    refusal, asked = files.probe(connection), asking.last_asked(connection)
    return asdict(held) | {
        "after_days": settings and settings.after_days,
        "trouble": refusal
        and {"cause": refusal.trouble.cause, "message": refusal.trouble.message.say(language)},
        "asked": asked and asdict(asked),
    }


def list_files(caller: Caller, after_no: int, limit: int) -> list[dict[str, Any]]:
    with caller.database.connection() as connection:
        found = files.list_files(connection, after_no, limit)
    return [asdict(file) | {"sha256": file.sha256.hex()} for file in found]


def _moment(caller: Caller, before: str) -> datetime:
    with caller.database.connection() as connection:
        found = moment("before", before, time_zone(connection, None))
    if caller.database.archive.settings is None:
        raise Conflict(UNSET.message, cause=UNSET.cause)
    assert found
    return found
