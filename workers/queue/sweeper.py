"""Finding work that PostgreSQL holds and that no message announces."""

import logging
import threading
from collections.abc import Sequence
from time import monotonic

from events.store.database import Database
from workers.jobs.job import Job
from workers.queue.broker import Publisher

SWEEP_SECONDS = 0.2

log = logging.getLogger(__name__)


class Sweeper(threading.Thread):
    """Every worker runs one, so there is no scheduler to keep alive."""

    def __init__(self, database_url: str, broker_url: str, jobs: Sequence[Job], concurrency: int) -> None:
        super().__init__(name="sweeper", daemon=True)
        self.stopping = threading.Event()
        self._urls = database_url, broker_url
        self._jobs = jobs
        self._concurrency = concurrency

    def run(self) -> None:
        database, publisher = Database(self._urls[0], size=1, patience=2), Publisher(self._urls[1])
        next_look = dict.fromkeys(self._jobs, 0.0)
        failing: set[Job] = set()
        while not self.stopping.wait(SWEEP_SECONDS):
            for job in [job for job, moment in next_look.items() if moment <= monotonic()]:
                next_look[job] = monotonic() + job.every_seconds - SWEEP_SECONDS
                try:
                    with database.connection() as connection:
                        due = job.due(connection)
                    if due:
                        publisher.top_up(job.name, min(due, self._concurrency))
                    failing.discard(job)
                except Exception as error:
                    if job not in failing:
                        log.warning("can't sweep for %s: %s", job.name, error)
                    failing.add(job)
        database.close()
