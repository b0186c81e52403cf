"""When to seal, and which queued runs. A leaf costs more disk than an event, so live moves are gathered."""

from itertools import accumulate

from events.store.database import Connection

BATCH_ROWS = 10_000
BATCH_LINES = 200_000
# Once writes pause for this long, everything is sealed.
PAUSE_SECONDS = 0.2
# Until then there is a batch this often. It takes decisions, their matches' events, and bulk runs.
GATHER_SECONDS = 1.5
BULK_LINES = 50
# Other moves wait this long for company, if they are among the queue's first rows.
HOLD_SECONDS = 30
HELD_ROWS = 200_000

PAUSED = """(
    SELECT queued_at < now() - make_interval(secs => %(pause)s)
        OR queued_at > now() + interval '1 second'  -- the clock was set back
    FROM queued_unsealed ORDER BY id DESC LIMIT 1
)"""
FIGURES = {"pause": PAUSE_SECONDS, "gather": GATHER_SECONDS, "bulk": BULK_LINES, "hold": HOLD_SECONDS}


def is_ripe(connection: Connection) -> bool:
    """Whether it is time for another batch."""
    query = f"""
        SELECT {PAUSED} OR last - first + 1 >= %(bulk)s
            OR queued_at < now() - make_interval(secs => %(hold)s + 2 * %(gather)s)
            OR greatest(queued_at, (
                SELECT signed_at FROM checkpoints ORDER BY origin_no DESC, size DESC LIMIT 1
            )) < now() - make_interval(secs => %(gather)s)
        FROM queued_unsealed ORDER BY id LIMIT 1
    """
    row = connection.execute(query, FIGURES).fetchone()
    return bool(row and row[0])


def next_batch(connection: Connection, *, patient: bool) -> tuple[int, ...]:
    """The ids of the oldest rows that have committed, less any that a `patient` sealer holds back.

    One that commits late is in a later batch.
    """
    oldest = "SELECT id, last - first + 1 FROM queued_unsealed ORDER BY id LIMIT %(rows)s"
    ready = """
        WITH queued AS (
            SELECT id, queued_at, last - first + 1 AS lines, stream, coalesce(match_no, (
                SELECT no FROM matches WHERE starts_with(stream, 'match:') AND match = substr(stream, 7)
            )) AS owner
            FROM queued_unsealed ORDER BY id LIMIT %(held)s
        )
        SELECT id, lines FROM (
            SELECT id, lines,
                   bool_or(stream IS NOT NULL) OVER alike
                   OR min(queued_at) OVER alike < now() - make_interval(secs => %(hold)s)
                   OR sum(lines) OVER alike >= %(bulk)s OR count(*) OVER () = %(held)s AS ready
            FROM queued WINDOW alike AS (PARTITION BY owner)
        ) AS judged WHERE ready ORDER BY id LIMIT %(rows)s
    """
    figures = FIGURES | {"rows": BATCH_ROWS, "held": HELD_ROWS}
    [(paused,)] = connection.execute(f"SELECT {PAUSED}", figures)
    rows = connection.execute(ready if patient and not paused else oldest, figures, binary=True).fetchall()
    lines_before = accumulate((lines for _, lines in rows), initial=0)
    return tuple(row[0] for row, before in zip(rows, lines_before, strict=False) if before < BATCH_LINES)
