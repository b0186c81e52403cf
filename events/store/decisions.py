"""The service's own events, in append-only streams."""

from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec

from events.store.database import Connection
from events.store.shorthand import in_full


class Decision(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """Stored as JSON and kept for good, so a later version may add optional fields but change none."""

    at: datetime = msgspec.field(default_factory=lambda: datetime.now(UTC))
    # The id of the key that asked for it; None for a worker's own.
    key: str | None = None


def lock_stream(connection: Connection, stream: str) -> None:
    """Hold a stream until the transaction ends. A match's stream is held by `lock_matches` instead."""
    connection.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [stream])


def try_lock_stream(connection: Connection, stream: str) -> bool:
    """The same, unless another has it or waits for it."""
    query = "SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))"
    return connection.execute(query, [stream]).fetchone() == (True,)


def read_streams(connection: Connection, streams: Iterable[str]) -> dict[str, list[bytes]]:
    """Each stream's lines, in order; the first is number 1."""
    found: dict[str, list[bytes]] = {stream: [] for stream in streams}
    query = "SELECT stream, line FROM decisions WHERE stream = ANY(%s) ORDER BY stream, number"
    for stream, line in connection.execute(query, [list(found)], binary=True):
        found[stream].append(in_full(line))
    return found


def read_last(connection: Connection, stream: str) -> tuple[int, bytes | None]:
    """How many decisions a stream has, and the line of the last."""
    query = "SELECT number, line FROM decisions WHERE stream = %s ORDER BY number DESC LIMIT 1"
    row = connection.execute(query, [stream], binary=True).fetchone()
    return (row[0], in_full(row[1])) if row else (0, None)


def read_numbered(connection: Connection, places: Iterable[tuple[str, int]]) -> dict[tuple[str, int], bytes]:
    """The line at each of these streams and numbers."""
    query = """
        SELECT wanted.*, (SELECT line FROM decisions WHERE stream = wanted.stream AND number = wanted.number)
        FROM unnest(%b::text[], %b::integer[]) AS wanted (stream, number)
    """
    wanted = set(places)
    values = [[stream for stream, _ in wanted], [number for _, number in wanted]]
    rows = connection.execute(query, values, binary=True)
    return {(stream, number): line and in_full(line) for stream, number, line in rows}
