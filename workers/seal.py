"""The task that seals new events and decisions."""

import logging
from functools import lru_cache
from time import monotonic

from events.refusals import Conflict
from events.seal.gathering import is_ripe
from events.seal.sealer import seal_next
from events.seal.standing import KeyElsewhere
from events.seal.stored import latest_checkpoint
from events.store.database import Connection
from workers.app import app, database, seal_folder, take_turn
from workers.sweeper import Chore

SECONDS_BETWEEN_COMPLAINTS = 60

log = logging.getLogger(__name__)


@app.task(name="seal")
def seal() -> None:
    period = int(monotonic() // SECONDS_BETWEEN_COMPLAINTS)
    try:
        take_turn(_seal_if_due)
    except KeyElsewhere as error:
        _complain(logging.WARNING, f"leaving the seal to the worker that has its key: {error}", period)
    except (Conflict, OSError) as error:
        _complain(logging.ERROR, f"sealing has stopped: {error}; run `paipu check`", period)


def _due(connection: Connection) -> int:
    # An empty store has a checkpoint too.
    return is_ripe(connection) or latest_checkpoint(connection) is None


def _seal_if_due() -> int:
    with database().connection() as connection:
        due = _due(connection)
    return seal_next(database(), seal_folder(), patient=True) if due else 0


@lru_cache(maxsize=1)
def _complain(level: int, message: str, period: int) -> None:
    """Once in each period, however often the task runs."""
    log.log(level, "%s", message)


CHORE = Chore("seal", _due)
