"""Seeing a command's writes through, whether or not any worker is running."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from events.refusals import Unavailable
from events.store.database import Database
from service.cli.progress import progress
from service.runtime import settings
from service.runtime.embedded.addresses import broker_url
from workers.queue import work
from workers.queue.floors import drop_wrong_floors

PAUSE_SECONDS = 0.05
# Each takes a connection, and they queue for the same players' accounts.
MOST_SCORERS = 8


def wait_until_scored(database: Database, jobs: int = 1) -> None:
    """Return once all the work queued by now is done. Up to `jobs` processes take batches as workers do."""
    from events.processes import forked
    from workers.ledger.scoring import BATCH, score_next

    with database.connection() as connection:
        drop_wrong_floors(connection)
        last = work.last_work(connection)
        total = work.work_left(connection, last)

    def score(through: Database) -> Iterator[int]:
        """Gives the work left after each batch."""
        left = total
        while left:
            if not score_next(through):
                time.sleep(PAUSE_SECONDS)
            with through.connection() as connection:
                left = work.work_left(connection, last)
            yield left

    def score_beside(*_: object) -> list[int]:
        with closing(database.reopened()) as own:
            return list(score(own))[-1:]

    others = min(jobs, MOST_SCORERS, total // BATCH) - 1
    with forked(others, score_beside) as children, progress("Scoring", total, "matches") as advance:
        for left in score(database):
            advance.reach(total - left)
        # One may be in a batch of later work. One that failed or was killed has left its own to the rest.
        for child in children:
            with suppress(ChildProcessError, Unavailable):
                list(child)


def seal_if_alone(database: Database, data: Path | None) -> None:
    """Seal what is left, if the store is this folder's own and no `serve` is there to do it."""
    from events.seal.sealer import seal_next

    if not (settings.outside_database_url() or broker_url(data)):
        while seal_next(database, settings.data_folder(data) / "seal"):
            pass
