"""Packing the matches that are over or long idle, behind live scoring."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from weakref import WeakKeyDictionary

from psycopg.errors import LockNotAvailable

from events.store.database import Connection, Database
from events.store.packing import pack_matches
from workers.jobs.job import Job, Worker
from workers.queue import unpacked

# The index of a table up to this size is made anew in a small part of a second.
SMALL_TABLE_BYTES = 32 << 20
SPARE_INDEX_BYTES = 1 << 20

# How far each process's pass has got, so that matches that can't be packed now hold up no others.
_passed: WeakKeyDictionary[Database, int] = WeakKeyDictionary()


def pack_next(database: Database) -> bool:
    """Pack a few matches; false at the end of a pass. It may die at any line, and run again."""
    with database.connection() as connection:
        lot = unpacked.quiet_lot(connection, _passed.pop(database, 0))
        if not lot:
            _shrink_index(connection)
            return False
        ready = set(lot) - unpacked.still_queued(connection, lot)
    _passed[database] = lot[-1]
    if ready:
        pack_matches(database, ready)
    return True


def pack_before(database: Database, before: datetime, progress: Callable[[int], object] | None = None) -> int:
    """Pack every match whose events' times end before this moment, and say how many had rows."""
    after = packed = 0
    while True:
        with database.connection() as connection:
            lot = unpacked.any_lot(connection, after)
        if not lot:
            return packed
        done = len(pack_matches(database, lot, before))
        after, packed = lot[-1], packed + done
        if progress:
            progress(done)


def _is_index_oversized(connection: Connection) -> bool:
    """As it is once a store from before packs has been packed: vacuuming shortens a table, but no index."""
    query = """
        SELECT pg_relation_size(oid) < %s AND pg_indexes_size(oid) > pg_relation_size(oid) + %s
               AND pg_has_role(relowner, 'USAGE')
        FROM pg_class WHERE oid = 'events'::regclass
    """
    return connection.execute(query, [SMALL_TABLE_BYTES, SPARE_INDEX_BYTES]).fetchone() == (True,)


def _shrink_index(connection: Connection) -> None:
    if _is_index_oversized(connection):
        # Waiting for the lock would make every writer wait too.
        with suppress(LockNotAvailable), connection.transaction():
            connection.execute("LOCK TABLE events NOWAIT; REINDEX TABLE events")


def _step(worker: Worker) -> bool:
    return pack_next(worker.database)


def _due(connection: Connection) -> int:
    return bool(unpacked.quiet_lot(connection, 0, 1)) or _is_index_oversized(connection)


JOB = Job("pack", _step, _due, every_seconds=2, behind_scoring=True)
