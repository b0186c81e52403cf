"""The rooms that have matches set aside, or abandoned inside a deal."""

from collections.abc import Iterator
from datetime import timedelta

from events.store.database import Connection
from events.store.expired import IS_EXPIRED
from projections.alerts.alert import Subject

ABANDONED_AFTER = timedelta(minutes=30)
# A match that never goes on would otherwise keep its room's alert standing for ever.
FORGOTTEN_AFTER = timedelta(days=1)
MATCHES_READ = 5000


def stalled(connection: Connection) -> Iterator[tuple[Subject, int]]:
    """Each with its count of matches."""
    set_aside = """
        SELECT room, count(*) FROM progress JOIN matches ON no = match_no
        WHERE error IS NOT NULL GROUP BY room
    """
    # A deal is open if no unit follows its `dealt`. A match that has work left is late, not abandoned.
    abandoned = f"""
        SELECT room, count(*) FROM unnest(ARRAY['incomplete', 'faulty']) AS wanted (verdict), LATERAL (
            SELECT match_no, ended, deals, missing_seq FROM summaries
            WHERE verdict = wanted.verdict AND started_at < now() - %(after)s
            ORDER BY started_at DESC LIMIT %(matches)s
        ) AS latest JOIN matches ON no = match_no JOIN progress USING (match_no)
        WHERE NOT ended AND error IS NULL AND (deals > 0 OR missing_seq IS NOT NULL)
          AND now() - coalesce(heard_at, received_at) BETWEEN %(after)s AND %(forgotten)s
          AND (missing_seq IS NOT NULL OR NOT EXISTS (
              SELECT FROM units WHERE match_no = no AND seq > (SELECT max(seq) FROM deals WHERE match_no = no)
          ))
          AND no NOT IN (SELECT match_no FROM queued_work) AND NOT {IS_EXPIRED}
        GROUP BY room
    """
    values = {"after": ABANDONED_AFTER, "forgotten": FORGOTTEN_AFTER, "matches": MATCHES_READ}
    for room, count in connection.execute(set_aside).fetchall():
        yield Subject("set_aside", room), count
    for room, count in connection.execute(abandoned, values).fetchall():
        yield Subject("abandoned", room), count
