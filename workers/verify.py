"""The task that replays matches and posts their points."""

from events.store.work import unclaimed_work
from projections.scoring import BATCH, score_next
from workers.app import app, database, take_turn
from workers.sweeper import Chore


@app.task(name="verify")
def verify() -> None:
    take_turn(lambda: score_next(database()))


CHORE = Chore("verify", lambda connection: -(-unclaimed_work(connection, 8 * BATCH) // BATCH))
