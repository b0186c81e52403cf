"""How the service stands: its health, its backlog, its alerts, and the matches that it can't go on with."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from typing import Any

from events.languages import Language
from events.refusals import Unavailable
from events.store.database import Database
from events.store.health import write_trouble
from events.store.lines import missing_seqs
from events.store.trouble import CAUSES
from projections.alerts import alert
from projections.alerts.alert import KINDS
from projections.alerts.showing import describe
from service.usecases.archive import archive_state
from service.usecases.caller import Caller
from workers.jobs.alerts import watch_lags
from workers.queue import backlog, work
from workers.webhook.outbox import Delivery, delivery

__all__ = ["CAUSES", "KINDS"]

ALERTS_IN_STATUS = 100
MOST_GAPS = 100


def check_health(database: Database) -> None:
    """Refuses, naming the cause, unless the store can take events. It takes no caller, as it needs no key."""
    if trouble := write_trouble(database):
        raise trouble.refusal()


def status(caller: Caller, language: Language, room: str | None = None) -> dict[str, Any]:
    rooms, trouble = caller.key.narrowed(room), write_trouble(caller.database)
    standing, counts, posting = _read_status(caller, rooms)
    waits = counts.oldest_work_seconds, counts.oldest_unsealed_seconds
    with suppress(Unavailable):
        if not trouble and watch_lags(caller.database, [found.raised for found in standing], waits):
            standing, counts, posting = _read_status(caller, rooms)
    with caller.database.connection() as connection:
        archive = archive_state(connection, language) if caller.key.rooms is None else None
    return asdict(counts) | {
        **({"archive": archive} if archive else {}),
        "trouble": trouble and {"cause": trouble.cause, "message": trouble.message.say(language)},
        "alerts": [describe(found, language) for found in standing[:ALERTS_IN_STATUS]],
        "more_alerts": len(standing) > ALERTS_IN_STATUS,
        "webhook": posting and asdict(posting),
    }


def _read_status(
    caller: Caller, rooms: Collection[str] | None
) -> tuple[list[alert.Alert], backlog.Status, Delivery | None]:
    with caller.database.connection() as connection:
        return (
            alert.list_alerts(connection, rooms, standing=True),
            backlog.status(connection, rooms),
            delivery(connection) if caller.key.rooms is None else None,
        )


def list_alerts(
    caller: Caller,
    language: Language,
    *,
    room: str | None = None,
    standing: bool | None = None,
    before: tuple[datetime, str] | None = None,
    limit: int,
) -> list[dict[str, Any]]:
    with caller.database.connection() as connection:
        rooms = caller.key.narrowed(room)
        found = alert.list_alerts(connection, rooms, standing=standing, before=before, limit=limit)
    return [describe(each, language) for each in found]


def waiting_matches(
    caller: Caller, after_no: int, limit: int, room: str | None = None
) -> list[dict[str, Any]]:
    """Each with every stretch of `seq` that it lacks."""
    with caller.database.connection() as connection:
        rows = backlog.waiting(connection, caller.key.narrowed(room), after_no, limit)
        for row in rows:
            gaps = missing_seqs(connection, row["no"], row["missing_seq"], MOST_GAPS + 1)
            row["missing"] = [{"first": first, "last": last} for first, last in gaps[:MOST_GAPS]]
            row["more_missing"] = len(gaps) > MOST_GAPS
    return rows


def set_aside_matches(
    caller: Caller, after_no: int, limit: int, room: str | None = None
) -> list[dict[str, Any]]:
    with caller.database.connection() as connection:
        rows = backlog.set_aside(connection, caller.key.narrowed(room), after_no, limit)
    if caller.key.sees_open_deals:
        return rows
    # An error's own words may quote a hand.
    return [row | {"error": row["error"].partition(":")[0]} for row in rows]


def retry_match(caller: Caller, match: str) -> str:
    """Queue a match for the workers again, and give its id."""
    with caller.database.connection() as connection:
        found = caller.match_with_play(connection, match)
        work.retry(connection, found.no)
    caller.wake("score")
    return found.match
