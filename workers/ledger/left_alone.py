"""Listing what a re-scoring leaves alone, in its dry run or once it is approved."""

from collections.abc import Sequence

from events.store.database import Connection
from projections.rescoring.trials import LeftAlone


def list_as_left_alone(connection: Connection, found: Sequence[tuple[int, str, LeftAlone]]) -> None:
    """Each has a match's number and a re-scoring's id. A unit takes the place of the gap that hid it."""
    query = """
        INSERT INTO job_left_alone (match_no, job, seq, reason, message, message_zh)
        VALUES (%s, %s, %s, %s, %s, %s)
        ON CONFLICT (job, match_no, seq) DO UPDATE
        SET reason = excluded.reason, message = excluded.message, message_zh = excluded.message_zh
    """
    if rows := [(no, job, a.seq, a.reason, a.message.say("en"), a.message.zh) for no, job, a in found]:
        connection.cursor().executemany(query, rows)
