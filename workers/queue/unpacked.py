"""Finding the matches whose rows can be packed. The rows themselves are the queue."""

from collections.abc import Collection
from datetime import timedelta

from events.store.database import Connection
from events.store.packing import LONGEST_PACKED

# A finished match's last `settled` may be a little late.
ENDED_FOR = timedelta(seconds=30)
IDLE_FOR = timedelta(hours=1)
MATCHES_PER_LOT = 50
EVENTS_PER_LOT = 20_000

# For a row of `packs`: whether its match was over or idle by %(before)s, going by its events' times.
# A date that is still to come makes no match in play idle.
OVER_BY = f"""(
    packs.last_at < %(before)s AND (
        packs.last_at <= least(%(before)s, now()) - interval '{IDLE_FOR.total_seconds()} seconds'
        OR coalesce((SELECT ended FROM summaries WHERE summaries.match_no = packs.match_no), false)
    )
)"""

_QUIET = """
    last <= %(longest)s AND coalesce(
        (SELECT heard_at FROM progress WHERE match_no = in_rows.no),
        (SELECT received_at FROM matches WHERE no = in_rows.no)
    ) < now() - CASE WHEN (SELECT ended FROM summaries WHERE match_no = in_rows.no)
                     THEN %(ended)s ELSE %(idle)s END
"""


def quiet_lot(connection: Connection, after: int, most: int = MATCHES_PER_LOT) -> list[int]:
    """The next matches in rows, by number, that are over or long idle."""
    return _lot(connection, _QUIET, after, most)


def any_lot(connection: Connection, after: int) -> list[int]:
    """The next matches in rows, by number."""
    return _lot(connection, "true", after, MATCHES_PER_LOT)


def still_queued(connection: Connection, numbers: Collection[int]) -> set[int]:
    """Those with events to score or seal. They were heard of just now, whatever `progress` says."""
    query = """
        SELECT match_no FROM queued_work WHERE match_no = ANY(%(numbers)s::bigint[])
        UNION SELECT match_no FROM queued_unsealed WHERE match_no = ANY(%(numbers)s::bigint[])
    """
    return {no for (no,) in connection.execute(query, {"numbers": list(numbers)})}


def _lot(connection: Connection, condition: str, after: int, most: int) -> list[int]:
    # It steps through the index from one match to the next, and stops when the lot is full.
    query = f"""
        WITH RECURSIVE numbers (no) AS (
            SELECT min(match_no) FROM events WHERE match_no > %(after)s
            UNION ALL
            SELECT (SELECT min(match_no) FROM events WHERE match_no > no) FROM numbers WHERE no IS NOT NULL
        )
        SELECT no, last FROM (
            SELECT no, (SELECT max(seq) FROM events WHERE match_no = no) AS last FROM numbers OFFSET 0
        ) AS in_rows
        WHERE no IS NOT NULL AND {condition} LIMIT %(most)s
    """
    values = {"after": after, "most": most, "longest": LONGEST_PACKED, "ended": ENDED_FOR, "idle": IDLE_FOR}
    lot: list[int] = []
    events = 0
    for no, last in connection.execute(query, values):
        if events >= EVENTS_PER_LOT:
            break
        lot.append(no)
        events += last
    return lot
