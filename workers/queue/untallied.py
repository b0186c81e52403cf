"""The matches whose closed deals may have no tally yet."""

from collections.abc import Sequence
from dataclasses import replace

from events.model.types import MatchEnded, PlayerQuit
from events.store.database import Connection
from events.store.matches import set_aside_among
from events.store.selection import Selection
from projections.replay.sections import DEALT_TYPES, Replay

CLOSING_TYPES = DEALT_TYPES | {MatchEnded, PlayerQuit}
# Tallying has a lock of its own for each match, so that scoring never waits for it.
LOCK = "hashtextextended('tally:' || match_no, 0)"
HEAD = 200


def may_close_a_deal(replay: Replay, scored_through: int) -> bool:
    """Whether the events that a replay has newly played could have closed a deal."""
    settlements = replay.table.settlements
    if settlements and settlements[-1].seq > scored_through:
        return True
    return any(event.seq > scored_through and type(event) in CLOSING_TYPES for event in replay.events)


def queue(connection: Connection, numbers: Sequence[int]) -> None:
    if numbers:
        connection.execute("INSERT INTO untallied (match_no) SELECT unnest(%s::bigint[])", [list(numbers)])


def queue_set_aside(connection: Connection, numbers: Sequence[int]) -> None:
    """For the transaction that takes them back, since tallying gave up on them while they were set aside."""
    queue(connection, sorted(set_aside_among(connection, numbers)))


def claim(connection: Connection, limit: int) -> list[int]:
    """Lock the matches that have waited longest and that nobody else is tallying."""
    query = f"""
        WITH head AS MATERIALIZED (SELECT match_no FROM untallied WHERE NOT failed ORDER BY id LIMIT {HEAD})
        SELECT match_no FROM head WHERE pg_try_advisory_xact_lock({LOCK}) LIMIT %s
    """
    return sorted({no for (no,) in connection.execute(query, [limit])})


def lock(connection: Connection, numbers: Sequence[int]) -> None:
    query = f"SELECT pg_advisory_xact_lock({LOCK}) FROM unnest(%s::bigint[]) AS match_no"
    connection.execute(query, [sorted(numbers)])


def rows_of(connection: Connection, numbers: Sequence[int]) -> dict[int, list[int]]:
    """Read before the events are, so these rows are the only ones that may be deleted."""
    query = "SELECT match_no, array_agg(id) FROM untallied WHERE match_no = ANY(%s::bigint[]) GROUP BY 1"
    return dict(connection.execute(query, [list(numbers)]).fetchall())


def finish(connection: Connection, ids: Sequence[int], failed: Sequence[int]) -> None:
    """Delete these rows, and leave one for each match that failed."""
    connection.execute("DELETE FROM untallied WHERE id = ANY(%s::bigint[])", [list(ids)])
    if failed:
        query = "INSERT INTO untallied (match_no, failed) SELECT unnest(%s::bigint[]), true"
        connection.execute(query, [list(failed)])


def is_due(connection: Connection) -> bool:
    query = "SELECT true FROM untallied WHERE NOT failed ORDER BY id LIMIT 1"
    return connection.execute(query).fetchone() is not None


def waiting(connection: Connection, selection: Selection, limit: int) -> list[int]:
    """Some of the selected matches that could be tallied now, whoever plays in them."""
    condition, values = replace(selection, player=None).where()
    query = f"""
        SELECT no FROM untallied JOIN matches ON no = match_no
        WHERE NOT failed AND {condition} LIMIT %(limit)s
    """
    return sorted({no for (no,) in connection.execute(query, values | {"limit": limit})})


def behind(connection: Connection, selection: Selection) -> int:
    """How many of the selected matches are still to be scored or tallied, or can't be."""
    condition, values = replace(selection, player=None).where()
    query = f"""
        SELECT count(*) FROM matches WHERE {condition} AND no IN (
            SELECT match_no FROM untallied UNION ALL SELECT match_no FROM work
            UNION ALL SELECT match_no FROM progress WHERE error IS NOT NULL
        )
    """
    [(count,)] = connection.execute(query, values)
    return int(count)
