"""The task that works through re-scorings' dry runs."""

from projections.rescoring.dry_run import lots_due, rescore_next
from projections.scoring import BATCH, score_next
from workers.app import app, database, take_turn
from workers.sweeper import Chore


@app.task(name="rescore")
def rescore() -> None:
    take_turn(_live_play_first)


def _live_play_first() -> int:
    if score_next(database()) == BATCH:
        return BATCH
    return rescore_next(database())


CHORE = Chore("rescore", lambda connection: lots_due(connection, 64))
