"""Dropping the play of old matches: the dry run, approving or cancelling it, and reading the result."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from operator import itemgetter
from typing import Any, get_args

from events.languages import Language, Sentence
from events.refusals import Conflict, Forbidden, Invalid
from events.store.database import Connection
from events.store.decisions import lock_stream
from projections.expiry import results
from projections.expiry.expiry import (
    Approved,
    Cancelled,
    Expiry,
    Started,
    Status,
    expiry_stream,
    find_expiry,
    latest_expiries,
)
from projections.expiry.keeping import REASON_WORDS as REASON_WORDS
from projections.expiry.showing import describe
from projections.ledger.rooms import moment, room_exists, time_zone
from service.usecases.caller import Caller
from service.usecases.histories import with_key_labels
from service.usecases.sheets import Sheet, every_row
from workers.jobs.expire import expire_next, take_step

STATUSES: tuple[Status, ...] = get_args(Status)
COLUMNS = results.COLUMNS
# A request works on its expiry for so long, and leaves the rest to the workers.
REQUEST_SECONDS = 1.0
PAUSE_SECONDS = 0.1

NO_ROOM = Sentence("room: there is no room {!r}", "room：没有房间 {!r}")
ALL_ROOMS = Sentence(
    "delete_inherited: this needs a key for all rooms", "delete_inherited：需要不限房间的密钥"
)
NO_RESULT = Sentence("the dry run of expiry {} is not over", "到期清除 {} 的试算没有完成")

Shown = dict[str, Any]


def start_expiry(caller: Caller, before: str, room: str | None = None, delete_inherited: bool = False) -> str:
    """Start a dry run over the matches last played before a time, or a date in the room's zone."""
    if room is not None:
        caller.check_room(room)
    _guard_inherited(caller, delete_inherited)
    expiry_id, rooms = secrets.token_hex(6), caller.key.narrowed(room)
    with caller.database.transaction() as connection:
        if room is not None and not room_exists(connection, room):
            raise Invalid(NO_ROOM.fill(room), field="room")
        until = moment("before", before, time_zone(connection, room))
        assert until
        started = Started(
            key=caller.key.id,
            before=until,
            rooms=None if rooms is None else sorted(rooms),
            delete_inherited=delete_inherited,
        )
        take_step(connection, expiry_id, started)
    return expiry_id


def approve(caller: Caller, expiry_id: str) -> None:
    """Let go what the dry run showed. Approving it again changes nothing."""
    with _held(caller, expiry_id) as (connection, expiry):
        if expiry.status not in ("dropping", "finished"):
            _guard_inherited(caller, expiry.started.delete_inherited)
            expiry.must_be("ready")
            take_step(connection, expiry_id, Approved(key=caller.key.id))


def cancel(caller: Caller, expiry_id: str) -> Shown:
    """Stop it. What it has dropped stays dropped."""
    with _held(caller, expiry_id) as (connection, expiry):
        expiry.must_be("running", "ready", "dropping")
        so_far = results.outcome_of(connection, expiry) if expiry.status == "dropping" else None
        take_step(connection, expiry_id, Cancelled(key=caller.key.id, outcome=so_far))
    caller.wake("seal")
    return read_expiry(caller, expiry_id)


def carry_on(
    caller: Caller,
    expiry_id: str,
    seconds: float | None = None,
    progress: Callable[[int, int | None], None] | None = None,
) -> Shown:
    """Work beside the workers until its dry run or its dropping is over, or for about `seconds`."""
    began = time.monotonic()
    while (shown := read_expiry(caller, expiry_id))["done"] is not None:
        if seconds is not None and time.monotonic() - began >= seconds:
            caller.wake("expire")
            break
        if progress:
            progress(shown["done"], shown["dry_run"] and shown["dry_run"]["matches"])
        if not expire_next(caller.database, expiry_id):
            time.sleep(PAUSE_SECONDS)
    caller.wake("seal")
    return shown


def read_expiry(caller: Caller, expiry_id: str) -> Shown:
    with caller.database.snapshot() as connection:
        return _shown(connection, find_expiry(connection, expiry_id, caller.key.rooms))


def list_expiries(caller: Caller, before: tuple[datetime, str] | None, limit: int) -> list[Shown]:
    """Newest first."""
    with caller.database.snapshot() as connection:
        listed = latest_expiries(connection, caller.key.rooms, before, limit)
        return [_shown(connection, expiry) for expiry in listed]


def list_matches(
    caller: Caller, expiry_id: str, kept: bool | None, after_no: int, limit: int, language: Language = "en"
) -> list[Shown]:
    """Only of a dry run that came to its end: a part would pass for the whole."""
    with caller.database.connection() as connection:
        expiry = find_expiry(connection, expiry_id, caller.key.rooms)
        if expiry.dry_run is None:
            raise Conflict(NO_RESULT.fill(expiry_id), state=expiry.status)
        return results.list_matches(connection, expiry_id, kept, after_no, limit, language)


def matches_sheet(caller: Caller, expiry_id: str, kept: bool | None, language: Language = "en") -> Sheet:
    def read(after_no: int | None, limit: int) -> list[Shown]:
        return list_matches(caller, expiry_id, kept, after_no or 0, limit, language)

    # A refusal comes now, and not with the first row.
    read(0, 0)
    return Sheet(f"expiry-{expiry_id}", COLUMNS, every_row(read, itemgetter("no")))


def _guard_inherited(caller: Caller, delete_inherited: bool) -> None:
    """Those files are of every room, whichever rooms the expiry names."""
    if delete_inherited and caller.key.rooms is not None:
        raise Forbidden(ALL_ROOMS, field="delete_inherited")


@contextmanager
def _held(caller: Caller, expiry_id: str) -> Iterator[tuple[Connection, Expiry]]:
    with caller.database.transaction() as connection:
        lock_stream(connection, expiry_stream(find_expiry(connection, expiry_id, caller.key.rooms).id))
        yield connection, find_expiry(connection, expiry_id)


def _shown(connection: Connection, expiry: Expiry) -> Shown:
    shown = describe(connection, expiry)
    return shown | {"steps": with_key_labels(connection, shown["steps"])}
