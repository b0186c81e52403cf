"""The job that closes rooms' periods on their schedules."""

from events.refusals import Conflict
from events.store.database import Connection, Database
from workers.jobs.job import Job
from workers.ledger.closing import close_when_due

# A room with more queued play than this scores is left to the scoring job, and tried again.
SCORING_SECONDS = 5


def rooms_due(connection: Connection) -> list[str]:
    """Drawn by lot, so that rooms that can't be closed now, however many, hold up no other."""
    query = "SELECT room FROM statements_due WHERE due_at <= now() ORDER BY random() LIMIT 16"
    return [room for (room,) in connection.execute(query)]


def close_next_due(database: Database) -> bool:
    """Serve one room whose schedule is due. Periods missed while no worker ran are closed in turn."""
    with database.connection() as connection:
        rooms = rooms_due(connection)
    try:
        if rooms:
            close_when_due(database, rooms[0], SCORING_SECONDS)
    except Conflict:
        return False
    return bool(rooms)


JOB = Job(
    "statements",
    lambda worker: close_next_due(worker.database),
    lambda connection: len(rooms_due(connection)),
    every_seconds=5,
)
