"""When to seal, and which queued runs. A leaf costs more disk than an event, so live moves are gathered."""

from itertools import accumulate
from typing import NamedTuple

from events.seal.batches import LEAF_LINES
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
# If their match is still moving then, they wait on for the end of its deal, this long in all at most.
DEAL_SECONDS = 300
HELD_ROWS = 200_000

PAUSED = """(
    SELECT queued_at < now() - make_interval(secs => %(pause)s)
        OR queued_at > now() + interval '1 second'  -- the clock was set back
    FROM queued_unsealed ORDER BY id DESC LIMIT 1
)"""
FIGURES = {"pause": PAUSE_SECONDS, "gather": GATHER_SECONDS, "bulk": BULK_LINES, "hold": HOLD_SECONDS}


class Waiting(NamedTuple):
    """The queued rows of one match, or of all other streams."""

    ids: list[int]
    lines: list[int]
    ready: bool


def is_ripe(connection: Connection) -> bool:
    """Whether it is time for another batch."""
    query = f"""
        SELECT {PAUSED} OR (last - first + 1 >= %(bulk)s AND held_since IS NULL)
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

    One that commits late is in a later batch. What is held back any longer is joined into one row.
    """
    [(paused,)] = connection.execute(f"SELECT {PAUSED}", FIGURES)
    if patient and not paused:
        overdue = _ready_or_long_held(connection)
        _join(connection, [each.ids for each in overdue if not each.ready])
        rows = sorted(row for each in overdue if each.ready for row in zip(each.ids, each.lines, strict=True))
    else:
        oldest = "SELECT id, last - first + 1 FROM queued_unsealed ORDER BY id LIMIT %s"
        rows = connection.execute(oldest, [BATCH_ROWS], binary=True).fetchall()
    lines_before = accumulate((lines for _, lines in rows), initial=0)
    first = zip(rows[:BATCH_ROWS], lines_before, strict=False)
    return tuple(row[0] for row, before in first if before < BATCH_LINES)


def hurry(connection: Connection, match_no: int) -> None:
    """Have a match's queued moves in the next batch. It locks only one row, so it can't deadlock."""
    newest = "SELECT id FROM queued_unsealed WHERE match_no = %s ORDER BY id DESC LIMIT 1"
    while row := connection.execute(newest, [match_no]).fetchone():
        if connection.execute("UPDATE unsealed SET held_since = '-infinity' WHERE id = %s", row).rowcount:
            return


def _ready_or_long_held(connection: Connection) -> list[Waiting]:
    query = """
        WITH queued AS (
            SELECT *, last - first + 1 AS lines, coalesce(match_no, (
                SELECT no FROM matches WHERE starts_with(stream, 'match:') AND match = substr(stream, 7)
            )) AS owner
            FROM queued_unsealed ORDER BY id LIMIT %(held)s
        )
        SELECT ids, lines, ready OR (long_held AND cannot_wait) FROM (
            SELECT array_agg(id) AS ids, array_agg(lines) AS lines,
                   bool_or(stream IS NOT NULL OR (lines >= %(bulk)s AND held_since IS NULL))
                   OR min(coalesce(held_since, queued_at)) < now() - make_interval(secs => %(deal)s)
                   OR sum(lines) >= %(leaf)s OR (SELECT count(*) FROM queued) = %(held)s AS ready,
                   min(queued_at) < now() - make_interval(secs => %(hold)s) AS long_held,
                   -- It has fallen quiet, or its runs have a gap and can't be one row.
                   max(queued_at) < now() - make_interval(secs => %(hold)s)
                   OR sum(lines) <> max(last) - min(first) + 1 AS cannot_wait
            FROM queued GROUP BY owner
        ) AS judged WHERE ready OR long_held
    """
    figures = FIGURES | {"deal": DEAL_SECONDS, "leaf": LEAF_LINES, "held": HELD_ROWS}
    return [Waiting(*row) for row in connection.execute(query, figures, binary=True)]


def _join(connection: Connection, matches: list[list[int]]) -> None:
    """Put each match's rows into its newest. So the queue stays short, and its age is the sealer's lag."""
    query = """
        WITH removed AS (
            DELETE FROM unsealed WHERE id = ANY(%(older)b::bigint[])
            RETURNING match_no, first, last, coalesce(held_since, queued_at) AS since
        )
        UPDATE unsealed
        SET first = least(first, start), last = greatest(last, stop), held_since = least(held_since, since)
        FROM (
            SELECT match_no AS no, min(first) AS start, max(last) AS stop, min(since) AS since
            FROM removed GROUP BY 1
        ) AS joined WHERE id = ANY(%(newest)b::bigint[]) AND match_no = no
    """
    if matches:
        older = [row for ids in matches for row in sorted(ids)[:-1]]
        connection.execute(query, {"older": older, "newest": list(map(max, matches))})
