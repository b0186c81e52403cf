"""Finding work that PostgreSQL holds and that no message announces."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic

from events.store.database import Connection, Database
from workers.broker import Caller

SWEEP_SECONDS = 0.2

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Chore:
    """A task, and how many calls of it could find work now. Its queue has the task's name."""

    task: str
    due: Callable[[Connection], int]
    every_seconds: float = SWEEP_SECONDS


class Sweeper(threading.Thread):
    """Every worker runs one, so there is no scheduler to keep alive."""

    def __init__(self, database_url: str, broker_url: str, chores: Sequence[Chore], concurrency: int) -> None:
        super().__init__(name="sweeper", daemon=True)
        self.stopping = threading.Event()
        self._urls = database_url, broker_url
        self._chores = chores
        self._concurrency = concurrency

    def run(self) -> None:
        database, caller = Database(self._urls[0], size=1, patience=2), Caller(self._urls[1])
        next_look = dict.fromkeys(self._chores, 0.0)
        failing: set[Chore] = set()
        while not self.stopping.wait(SWEEP_SECONDS):
            for chore in [chore for chore, moment in next_look.items() if moment <= monotonic()]:
                next_look[chore] = monotonic() + chore.every_seconds - SWEEP_SECONDS
                try:
                    with database.connection() as connection:
                        due = chore.due(connection)
                    if due:
                        caller.top_up(chore.task, min(due, self._concurrency))
                    failing.discard(chore)
                except Exception as error:
                    if chore not in failing:
                        log.warning("can't sweep for %s: %s", chore.task, error)
                    failing.add(chore)
        database.close()
