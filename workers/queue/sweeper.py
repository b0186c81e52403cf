"""Finding work that PostgreSQL holds and that no message announces, and clearing what would hold it up."""

import logging
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from time import monotonic

from events.store.database import Connection, Database
from events.store.deadlines import Deadlines
from events.store.sessions import SilentSessions
from workers.frozen import FrozenProcesses
from workers.jobs.job import Job
from workers.queue.broker import Publisher
from workers.queue.floors import Floors, drop_wrong_floors

SWEEP_SECONDS = 0.2
FLOOR_SECONDS = 1.0
UNDER_FLOOR_SECONDS = 30.0

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Chore:
    purpose: str
    every_seconds: float
    do: Callable[[Connection], None]
    next_at: float = 0.0
    failing: bool = False


class Sweeper(threading.Thread):
    """Every worker runs one, so there is no scheduler to keep alive."""

    def __init__(
        self, database_url: str, broker_url: str, jobs: Sequence[Job], concurrency: int, deadlines: Deadlines
    ) -> None:
        super().__init__(name="sweeper", daemon=True)
        self.stopping = threading.Event()
        self._urls = database_url, broker_url
        self._jobs = jobs
        self._concurrency = concurrency
        self._deadlines = deadlines

    def run(self) -> None:
        silence, publisher = self._deadlines.silence, Publisher(self._urls[1])
        frozen = FrozenProcesses(silence)
        chores = [
            *(
                Chore(f"sweep for {job.name}", job.every_seconds, partial(self._call, publisher, job))
                for job in self._jobs
            ),
            Chore("look under the queues' floors", UNDER_FLOOR_SECONDS, drop_wrong_floors),
            Chore("raise the queues' floors", FLOOR_SECONDS, Floors().raise_all),
            Chore("look for silent sessions", silence / 10, SilentSessions(silence).end_overdue),
        ]
        with closing(Database(self._urls[0], size=1, patience=2, deadlines=self._deadlines)) as database:
            while not self.stopping.wait(SWEEP_SECONDS):
                for chore in chores:
                    frozen.kill_overdue(os.getpid())
                    if chore.next_at <= monotonic() and not self.stopping.is_set():
                        _attempt(chore, database)

    def _call(self, publisher: Publisher, job: Job, connection: Connection) -> None:
        if due := job.due(connection):
            publisher.top_up(job.name, min(due, self._concurrency))


def _attempt(chore: Chore, database: Database) -> None:
    chore.next_at = monotonic() + chore.every_seconds - SWEEP_SECONDS
    try:
        with database.connection() as connection:
            chore.do(connection)
        chore.failing = False
    except Exception as error:
        if not chore.failing:
            log.warning("can't %s: %s", chore.purpose, error)
        chore.failing = True
