"""The job that scores the matches that have new events."""

from math import ceil

from events.store.database import Connection
from workers.jobs.job import Job, Worker
from workers.ledger.scoring import BATCH, score_next
from workers.queue import work


def _step(worker: Worker) -> bool:
    """Whether to go straight on. Fresh work is left to gather, since each pass has a fixed cost."""
    scored = score_next(worker.database)
    if scored in (0, BATCH):
        return bool(scored)
    with worker.database.connection() as connection:
        return work.is_overdue(connection, work.GATHER_SECONDS)


def _batches_due(connection: Connection) -> int:
    return ceil(work.unclaimed_work(connection, 8 * BATCH) / BATCH)


JOB = Job("score", _step, _batches_due, every_seconds=0.4)
