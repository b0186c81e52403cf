"""The re-scorings and inferences that wait for the archive, so that the others get their turns."""

import logging

from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database

PAUSE_SECONDS = 3

# The ids that workers pass over just now.
POSTPONED = f"(SELECT job FROM postponed WHERE failed_at > now() - interval '{PAUSE_SECONDS} seconds')"

log = logging.getLogger(__name__)


def postpone(database: Database, job: str, error: ArchiveTrouble) -> None:
    query = """
        INSERT INTO postponed (job, cause) VALUES (%s, %s)
        ON CONFLICT (job) DO UPDATE SET cause = excluded.cause, failed_at = now()
    """
    log.warning("work waits: %s", error, extra={"job": job})
    with database.connection() as connection:
        connection.execute(query, [job, error.trouble.cause])


def resume(connection: Connection, job: str) -> None:
    connection.execute("DELETE FROM postponed WHERE job = %s", [job])


def waits_for(connection: Connection, job: str) -> str | None:
    """The cause for which its last try failed."""
    [(cause,)] = connection.execute("SELECT (SELECT cause FROM postponed WHERE job = %s)", [job])
    return str(cause) if cause else None
