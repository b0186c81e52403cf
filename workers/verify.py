"""The task that replays matches and posts their points."""

from math import ceil

from events.store.database import Connection
from events.store.work import unclaimed_work
from projections.scoring import BATCH, score_next
from workers.app import app, database, take_turn
from workers.sweeper import Chore


@app.task(name="verify")
def verify() -> None:
    # After a short batch, what comes next is left to gather: a pass costs much the same for one event.
    take_turn(lambda: score_next(database()) == BATCH)


def _batches_due(connection: Connection) -> int:
    return ceil(unclaimed_work(connection, 8 * BATCH) / BATCH)


CHORE = Chore("verify", _batches_due, every_seconds=0.4)
