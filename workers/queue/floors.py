"""Raising each queue's floor: the id below which it has no row, and never will."""

import logging
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from events.store.database import Connection

QUEUES = ("work", "unsealed")
# Each raise leaves a dead row of its own, so it waits until there is this much to skip.
LEAST_RISE = 200

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Moment:
    last_id: int
    # The transactions that might still commit a row with an id up to that one.
    writers: frozenset[str]
    # When the server started: behind a pooler, a connection outlives a failover.
    server: str


class Floors:
    """A row may commit long after it took its id, so a floor is never simply the lowest id in sight.

    A writer locks the table before it takes an id, and keeps the lock until its rows can be seen. Once the
    writers of one moment are gone, every id handed out by then is in sight or gone for good.
    """

    def __init__(self) -> None:
        # By connection, since a server that crashed may hand the same ids out again.
        self._earlier: WeakKeyDictionary[Connection, dict[str, Moment]] = WeakKeyDictionary()

    def raise_all(self, connection: Connection) -> None:
        moments = self._earlier.setdefault(connection, {})
        for queue in QUEUES:
            with connection.transaction():
                now, earlier = _moment(connection, queue), moments.get(queue)
                if earlier and earlier.server == now.server:
                    if earlier.writers & now.writers:
                        continue
                    _raise(connection, queue, min(earlier.last_id, now.last_id) + 1)
                moments[queue] = now


def drop_wrong_floors(connection: Connection) -> None:
    """A floor holds only while its sequence never goes back. A move by logical replication starts every
    sequence anew, and so does a script that sets each by its table's rows, since a queue is often empty.

    This walks the dead rows that the floors spare everyone else, so it is for now and then.
    """
    for queue in QUEUES:
        query = f"SELECT FROM queue_floors WHERE queue = %s AND floor > (SELECT min(id) FROM {queue})"
        if connection.execute(query, [queue]).rowcount:
            connection.execute("DELETE FROM queue_floors WHERE queue = %s", [queue])
            log.warning("the ids of `%s` have gone back, so it is read from its start again", queue)


def _moment(connection: Connection, queue: str) -> Moment:
    query = """
        SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence(%s, 'id')), 0),
               pg_postmaster_start_time()::text
    """
    [(last_id, server)] = connection.execute(query, [queue])
    query = """
        SELECT virtualtransaction FROM pg_locks WHERE relation = %s::regclass AND mode = 'RowExclusiveLock'
    """
    return Moment(last_id, frozenset(writer for (writer,) in connection.execute(query, [queue])), server)


def _raise(connection: Connection, queue: str, highest: int) -> None:
    query = f"""
        INSERT INTO queue_floors
        SELECT %(queue)s, reached
        FROM least(%(highest)s::bigint, (SELECT min(id) FROM queued_{queue})) AS reached
        WHERE reached >= coalesce((SELECT floor FROM queue_floors WHERE queue = %(queue)s), 0) + %(rise)s
        ON CONFLICT (queue) DO UPDATE SET floor = greatest(queue_floors.floor, excluded.floor)
    """
    connection.execute(query, {"queue": queue, "highest": highest, "rise": LEAST_RISE})
