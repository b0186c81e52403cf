"""An alert, as a fold of its two steps."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple, get_args

import msgspec

from events.store.database import Connection
from events.store.decisions import Decision, read_streams
from events.store.rows import Row
from events.store.stream_tables import StreamTable
from projections.alerts.rates import Jump

Kind = Literal["finding_rate", "set_aside", "abandoned", "scoring_lag", "seal_lag"]
KINDS: tuple[Kind, ...] = get_args(Kind)
STREAM_KIND = "alert"


class Subject(msgspec.Struct, frozen=True, omit_defaults=True):
    """What an alert is about. One subject has at most one alert standing."""

    kind: Kind
    room: str | None = None
    server: str | None = None
    code: str | None = None


class _Step(Decision, frozen=True, kw_only=True):
    id: str
    subject: Subject


class Raised(_Step, frozen=True, kw_only=True, tag="alert_raised"):
    # Matches set aside or abandoned, or seconds of lag.
    count: int | None = None
    jump: Jump | None = None


class Cleared(_Step, frozen=True, kw_only=True, tag="alert_cleared"):
    # The newest match by then. It and those before it can't raise the alert again.
    through_no: int


read_step = msgspec.json.Decoder(Raised | Cleared).decode


class Alert(NamedTuple):
    raised: Raised
    cleared: Cleared | None = None


def stream_of(alert_id: str) -> str:
    return f"{STREAM_KIND}:{alert_id}"


def _fold(lines: list[bytes]) -> Alert:
    cleared = msgspec.json.decode(lines[1], type=Cleared) if lines[1:] else None
    return Alert(msgspec.json.decode(lines[0], type=Raised), cleared)


def _row(stream: str, lines: list[bytes]) -> Row:
    raised, cleared = _fold(lines)
    ended = (cleared.at, cleared.through_no) if cleared else (None, None)
    return raised.id, *msgspec.structs.astuple(raised.subject), raised.at, *ended


ALERTS = StreamTable(
    "alerts",
    ("id", "kind", "room", "server", "code", "raised_at", "cleared_at", "through_no"),
    STREAM_KIND,
    _row,
)


def list_alerts(
    connection: Connection,
    rooms: Collection[str] | None = None,
    *,
    standing: bool | None = None,
    before: tuple[datetime, str] | None = None,
    limit: int | None = None,
) -> list[Alert]:
    """Newest first. A key that is limited to rooms sees their alerts, and the lags, which slow every room."""
    conditions = {
        "(room = ANY(%(rooms)s) OR kind IN ('scoring_lag', 'seal_lag'))": rooms is not None,
        "cleared_at IS NULL": standing,
        "cleared_at IS NOT NULL": standing is False,
        "(raised_at, id) < (%(at)s, %(id)s)": before,
    }
    where = " AND ".join(condition for condition, holds in conditions.items() if holds) or "true"
    query = f"SELECT id FROM alerts WHERE {where} ORDER BY raised_at DESC, id DESC LIMIT %(limit)s"
    at, alert_id = before or (None, None)
    rows = connection.execute(query, {"rooms": list(rooms or ()), "at": at, "id": alert_id, "limit": limit})
    streams = read_streams(connection, [stream_of(found) for (found,) in rows])
    return list(map(_fold, streams.values()))


def last_cleared(connection: Connection, subject: Subject) -> int:
    """The `through_no` of this subject's latest alert, or 0."""
    query = """
        SELECT coalesce(max(through_no), 0) FROM alerts
        WHERE kind = %s AND (room, server, code) IS NOT DISTINCT FROM (%s::text, %s::text, %s::text)
    """
    [(through_no,)] = connection.execute(query, msgspec.structs.astuple(subject))
    return int(through_no)
