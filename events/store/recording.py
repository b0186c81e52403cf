"""Appending decisions to their streams. Only the workers and the service may import this."""

from collections.abc import Sequence

import msgspec

from events.store.database import Connection
from events.store.decisions import Decision, lock_stream
from events.store.shorthand import shortened


def record_all(connection: Connection, decisions: Sequence[tuple[str, int, Decision]]) -> None:
    """Append each decision to its stream, at its number, and queue it for the seal."""
    if not decisions:
        return
    query = """
        WITH recorded AS (
            INSERT INTO decisions (stream, number, line)
            SELECT * FROM unnest(%b::text[], %b::integer[], %b::bytea[])
            RETURNING stream, number
        )
        INSERT INTO unsealed (stream, first, last) SELECT stream, number, number FROM recorded
    """
    streams, numbers, values = zip(*decisions, strict=True)
    connection.execute(query, [list(streams), list(numbers), list(map(_stored, streams, values))])


def record(connection: Connection, stream: str, decision: Decision) -> int:
    """Append to a stream that is not a match's, and give the decision's number."""
    with connection.transaction():
        lock_stream(connection, stream)
        query = "SELECT coalesce(max(number), 0) + 1 FROM decisions WHERE stream = %s"
        [(number,)] = connection.execute(query, [stream])
        record_all(connection, [(stream, number, decision)])
    return int(number)


def _stored(stream: str, decision: Decision) -> bytes:
    """A live match has a decision for each deal. The other streams are short, and SQL reads into some."""
    line = msgspec.json.encode(decision)
    return shortened(line) if stream.startswith("match:") else line
