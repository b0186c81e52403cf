"""What the workers were last asked to archive, by an operator or by the schedule."""

from dataclasses import dataclass
from datetime import datetime

from events.store.database import Connection

# A run that lasts longer is only joined by a worker that waits for its lock.
LEASE_SECONDS = 10
RETRY_SECONDS = 300
# A run waits for scoring and sealing to pass the moment of asking, but for no longer than this.
PATIENCE_SECONDS = 600

_DUE = f"""
    finished_at IS NULL AND due_at <= now() AND greatest(least(
        (SELECT queued_at FROM queued_work ORDER BY id LIMIT 1),
        (SELECT queued_at FROM queued_unsealed ORDER BY id LIMIT 1), now()
    ), now() - interval '{PATIENCE_SECONDS} seconds') >= asked_at
"""


@dataclass(frozen=True, slots=True)
class Asked:
    before: datetime
    asked_at: datetime
    finished_at: datetime | None
    # Matches that were due, and stayed in the database.
    left: int
    # The cause for which the last try failed. It will be tried again.
    error: str | None


def ask(connection: Connection, before: datetime, *, urgent: bool = True) -> None:
    """An earlier date takes nothing from a run that is still to finish. The schedule leaves one alone."""
    query = """
        INSERT INTO archiving AS old (before) VALUES (%s) ON CONFLICT (one) DO UPDATE SET
            before = greatest(excluded.before, CASE WHEN old.finished_at IS NULL THEN old.before END),
            asked_at = now(), due_at = now(), finished_at = NULL, stayed = 0, error = NULL
        WHERE %s OR old.finished_at IS NOT NULL
    """
    connection.execute(query, [before, urgent])


def last_asked(connection: Connection) -> Asked | None:
    row = connection.execute("SELECT before, asked_at, finished_at, stayed, error FROM archiving").fetchone()
    return Asked(*row) if row else None


def claim(connection: Connection) -> Asked | None:
    query = f"""
        UPDATE archiving SET due_at = now() + interval '{LEASE_SECONDS} seconds' WHERE {_DUE}
        RETURNING before, asked_at, finished_at, stayed, error
    """
    row = connection.execute(query).fetchone()
    return Asked(*row) if row else None


def finish(connection: Connection, asked: Asked, left: int) -> None:
    """Unless more was asked meanwhile."""
    query = "UPDATE archiving SET finished_at = now(), stayed = %s, error = NULL WHERE asked_at = %s"
    connection.execute(query, [left, asked.asked_at])


def fail(connection: Connection, asked: Asked, cause: str) -> None:
    query = f"""
        UPDATE archiving SET due_at = now() + interval '{RETRY_SECONDS} seconds', error = %s
        WHERE asked_at = %s AND finished_at IS NULL
    """
    connection.execute(query, [cause, asked.asked_at])
