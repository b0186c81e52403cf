"""The task that replays matches and posts their points."""

from math import ceil

from events.store.database import Connection
from events.store.work import is_overdue, unclaimed_work
from projections.scoring import BATCH, score_next
from workers.app import app, database, take_turn
from workers.bell import PAUSE_SECONDS
from workers.sweeper import Chore


@app.task(name="verify")
def verify() -> None:
    take_turn(_score_and_look)


def _score_and_look() -> bool:
    """Whether to go straight on. Fresh work is left to gather, since each pass has a fixed cost."""
    scored = score_next(database())
    if scored in (0, BATCH):
        return bool(scored)
    with database().connection() as connection:
        return is_overdue(connection, PAUSE_SECONDS)


def _batches_due(connection: Connection) -> int:
    return ceil(unclaimed_work(connection, 8 * BATCH) / BATCH)


CHORE = Chore("verify", _batches_due, every_seconds=0.4)
