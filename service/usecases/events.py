"""Taking a game server's events, and telling it where to go on after a restart."""

from collections.abc import Callable

from events.model.batch import Batch
from events.store import lines
from events.store.append import Receipt, append_many, append_one
from service.usecases.caller import Caller

__all__ = ["Receipt", "last_seq", "post_events"]

ONE_STORED = Receipt(stored=1)


def post_events(caller: Caller, batch: Batch, confirm_key: Callable[[], None]) -> Receipt:
    """Store all or nothing, and return after a durable commit.

    A live move is one statement, which also checks that the key is in force. Anything else has
    `confirm_key` check that first.
    """
    key = caller.key
    if append_one(caller.database, batch, key.rooms, key.id):
        receipt = ONE_STORED
    else:
        confirm_key()
        receipt = append_many(caller.database, batch, key.rooms)
    if receipt.stored:
        caller.wake("score")
    return receipt


def last_seq(caller: Caller, match: str) -> int:
    with caller.database.connection() as connection:
        return lines.last_seq(connection, caller.match(connection, match).no)
