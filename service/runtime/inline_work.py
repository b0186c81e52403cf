"""Seeing a command's writes through, whether or not any worker is running."""

import time
from pathlib import Path

from events.store.database import Database
from service.cli.progress import progress
from service.runtime import settings
from service.runtime.embedded.addresses import broker_url
from workers.queue import work
from workers.queue.floors import drop_wrong_floors

PAUSE_SECONDS = 0.05


def wait_until_scored(database: Database) -> None:
    """Return once all the work queued by now is done. This process takes batches as any worker does."""
    from workers.ledger.scoring import score_next

    with database.connection() as connection:
        drop_wrong_floors(connection)
        last = work.last_work(connection)
        total = left = work.work_left(connection, last)
    with progress("Scoring", total, "matches") as advance:
        while left:
            if not score_next(database):
                time.sleep(PAUSE_SECONDS)
            with database.connection() as connection:
                left = work.work_left(connection, last)
            advance.reach(total - left)


def seal_if_alone(database: Database, data: Path | None) -> None:
    """Seal what is left, if the store is this folder's own and no `serve` is there to do it."""
    from events.seal.sealer import seal_next

    if not (settings.outside_database_url() or broker_url(data)):
        while seal_next(database, settings.data_folder(data) / "seal"):
            pass
