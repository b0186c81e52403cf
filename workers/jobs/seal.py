"""Sealing new events and decisions."""

import logging
from functools import lru_cache
from time import monotonic

from events.refusals import Conflict
from events.seal.agreement import KeyElsewhere
from events.seal.due_runs import is_ripe
from events.seal.sealer import seal_next
from events.seal.stored import latest_checkpoint
from events.store.database import Connection
from workers.jobs.job import Job, Worker

SECONDS_BETWEEN_COMPLAINTS = 60

log = logging.getLogger(__name__)


def _step(worker: Worker) -> int:
    period = int(monotonic() // SECONDS_BETWEEN_COMPLAINTS)
    try:
        return _seal_if_due(worker)
    except KeyElsewhere as error:
        _complain(logging.WARNING, f"leaving the seal to the worker that has its key: {error}", period)
    except (Conflict, OSError) as error:
        _complain(logging.ERROR, f"sealing has stopped: {error}; run `paipu check`", period)
    return 0


def _due(connection: Connection) -> int:
    # An empty store has a checkpoint too.
    return is_ripe(connection) or latest_checkpoint(connection) is None


def _seal_if_due(worker: Worker) -> int:
    assert worker.seal_folder
    with worker.database.connection() as connection:
        due = _due(connection)
    return seal_next(worker.database, worker.seal_folder, patient=True) if due else 0


@lru_cache(maxsize=1)
def _complain(level: int, message: str, period: int) -> None:
    """Once in each period, however often the task runs."""
    log.log(level, "%s", message)


JOB = Job("seal", _step, _due, needs_signing_key=True)
