"""paipu's sessions as the server sees them, and ending those whose process went silent in mid-statement."""

import logging
from dataclasses import dataclass
from time import monotonic

from events.store.connection import NAME_LENGTH, NAME_PREFIX, Connection

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Session:
    pid: int
    name: str
    waits_for_client: bool
    holds_locks: bool
    # It differs whenever the session has got on.
    progress: str


def read_sessions(connection: Connection) -> list[Session]:
    """Those of this database and this role. Behind a pooler, a name's newest session comes last."""
    query = """
        SELECT pid, left(application_name, %s),
               coalesce(starts_with(state, 'idle') OR wait_event IN ('ClientRead', 'ClientWrite'), false),
               backend_xid IS NOT NULL OR pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory'),
               concat_ws(' ', extract(epoch FROM state_change), copy.bytes_processed)
        FROM pg_stat_activity AS activity LEFT JOIN pg_stat_progress_copy AS copy USING (pid)
        WHERE activity.datname = current_database() AND usename = session_user
          AND backend_type = 'client backend' AND starts_with(application_name, %s) AND state <> 'disabled'
        ORDER BY xact_start NULLS FIRST, state_change
    """
    return [Session(*row) for row in connection.execute(query, [NAME_LENGTH, NAME_PREFIX])]


def end_session(connection: Connection, session: Session) -> None:
    query = """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE pid = %s AND starts_with(application_name, %s)
    """
    connection.execute(query, [session.pid, session.name])


class SilentSessions:
    """The server itself ends a transaction that is idle. It would wait for good on a process that froze
    while sending a COPY, or while being sent many rows.
    """

    def __init__(self, silence: float) -> None:
        self._silence = silence
        self._first_seen: dict[Session, float] = {}

    def end_overdue(self, connection: Connection) -> None:
        """Call it several times in each `silence`."""
        silent = [each for each in read_sessions(connection) if each.waits_for_client and each.holds_locks]
        now = monotonic()
        self._first_seen = {session: self._first_seen.get(session, now) for session in silent}
        for session, moment in self._first_seen.items():
            if now - moment >= self._silence:
                log.warning("ending database session %d, which holds locks and has gone silent", session.pid)
                end_session(connection, session)
