"""How far behind the workers are, and the matches that they can't go on with."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from events.store.database import Connection
from workers.queue.unarchived import waiting_for_archive

IN_ROOMS = "(%(rooms)s::text[] IS NULL OR (SELECT room FROM matches WHERE no = match_no) = ANY(%(rooms)s))"


@dataclass(frozen=True, slots=True)
class Status:
    backlog: int
    waiting: int
    set_aside: int
    oldest_work_seconds: float
    oldest_unsealed_seconds: float
    # Matches with a late event to score, which the archive can't give now. They are no part of `backlog`.
    waiting_for_archive: int = 0


def status(connection: Connection, rooms: Collection[str] | None = None) -> Status:
    """`backlog` counts matches with replay, posting or sealing left, and other streams left to seal."""
    # One statement: work that turns into sealing between two would be missed by both.
    query = f"""
        WITH left_to_do AS (
            SELECT match_no, NULL AS stream FROM queued_work WHERE match_no <> ALL(%(unread)s::bigint[])
            UNION
            SELECT coalesce(match_no, no), CASE WHEN no IS NULL THEN stream END
            FROM (SELECT DISTINCT match_no, stream FROM queued_unsealed) AS streams
            LEFT JOIN LATERAL (
                SELECT no FROM matches
                WHERE starts_with(stream, 'match:') AND match = substr(stream, 7) LIMIT 1
            ) AS named ON true
        )
        SELECT (SELECT count(*) FROM left_to_do WHERE {IN_ROOMS}),
               (SELECT count(*) FROM summaries WHERE missing_seq IS NOT NULL AND {IN_ROOMS}),
               (SELECT count(*) FROM progress WHERE error IS NOT NULL AND {IN_ROOMS}),
               (SELECT count(*) FROM unnest(%(unread)s::bigint[]) AS match_no WHERE {IN_ROOMS})
    """
    values = {"rooms": _listed(rooms), "unread": waiting_for_archive(connection)}
    [(backlog, waiting, set_aside, unread)] = connection.execute(query, values)
    scoring, sealing = oldest_waits(connection)
    return Status(backlog, waiting, set_aside, scoring, sealing, unread)


def oldest_waits(connection: Connection) -> tuple[float, float]:
    """The seconds that the oldest work has waited for scoring, and the oldest run for the seal."""
    query = """
        SELECT (SELECT extract(epoch FROM now() - queued_at) FROM queued_work ORDER BY id LIMIT 1),
               (SELECT extract(epoch FROM now() - queued_at) FROM queued_unsealed ORDER BY id LIMIT 1)
    """
    [(scoring, seal)] = connection.execute(query)
    return max(float(scoring or 0), 0), max(float(seal or 0), 0)


def waiting(
    connection: Connection, rooms: Collection[str] | None, after_no: int, limit: int
) -> list[dict[str, Any]]:
    """Matches whose replay stopped at a gap, each with `no`, `match`, `room` and `missing_seq`."""
    return _held_up(connection, "summaries", "missing_seq", rooms, after_no, limit)


def set_aside(
    connection: Connection, rooms: Collection[str] | None, after_no: int, limit: int
) -> list[dict[str, Any]]:
    """Matches that made a worker fail, each with `no`, `match`, `room` and `error`."""
    return _held_up(connection, "progress", "error", rooms, after_no, limit)


def _held_up(
    connection: Connection, table: str, cause: str, rooms: Collection[str] | None, after_no: int, limit: int
) -> list[dict[str, Any]]:
    query = f"""
        SELECT no, match, room, {cause} FROM {table} JOIN matches ON no = match_no
        WHERE {cause} IS NOT NULL AND match_no > %(after)s
          AND (%(rooms)s::text[] IS NULL OR room = ANY(%(rooms)s))
        ORDER BY match_no LIMIT %(limit)s
    """
    rows = connection.execute(query, {"rooms": _listed(rooms), "after": after_no, "limit": limit})
    return [dict(zip(("no", "match", "room", cause), row, strict=True)) for row in rows]


def _listed(rooms: Collection[str] | None) -> list[str] | None:
    return None if rooms is None else list(rooms)


def outcomes(connection: Connection, matches: Sequence[str]) -> Counter[str]:
    """How many of these matches have each verdict, or are `set_aside`."""
    query = """
        SELECT CASE WHEN error IS NOT NULL THEN 'set_aside'
                    WHEN verdict IS NULL OR no = ANY(%s::bigint[]) THEN 'incomplete' ELSE verdict END,
               count(*)
        FROM matches JOIN progress ON progress.match_no = no LEFT JOIN summaries ON summaries.match_no = no
        WHERE match = ANY(%s) GROUP BY 1
    """
    counts: Counter[str] = Counter()
    unread = waiting_for_archive(connection)
    for start in range(0, len(matches), 1000):
        counts.update(
            dict(connection.execute(query, [unread, list(matches[start : start + 1000])]).fetchall())
        )
    return counts
