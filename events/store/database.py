"""A pool of connections that answers quickly when PostgreSQL is down, and recovers by itself."""

import select
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeAlias
from weakref import WeakKeyDictionary

import psycopg
from psycopg.errors import ProgramLimitExceeded
from psycopg.rows import TupleRow
from psycopg_pool import ConnectionPool

from events.refusals import Unavailable

Connection: TypeAlias = psycopg.Connection[TupleRow]

# A write is acknowledged only once it is durable, whatever the server's default.
SESSION = """
    SELECT set_config('TimeZone', 'UTC', false),
           set_config('jit', 'off', false),
           set_config('default_transaction_isolation', 'read committed', false),
           set_config('synchronous_commit',
                      coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), false)
"""
# PostgreSQL keeps a prepared statement's plan however much its tables grow, until they are next analyzed.
# One made for a young store reads whole tables.
PLAN_SECONDS = 2.0


class Database:
    """`patience` is how many seconds a caller waits for a connection before `Unavailable`."""

    def __init__(self, url: str, size: int = 4, patience: float = 10) -> None:
        self.url = url
        self._planned_since: WeakKeyDictionary[Connection, float] = WeakKeyDictionary()
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            min_size=0,
            max_size=size,
            timeout=patience,
            # The pool's own retries back off for minutes; the next caller starts a fresh attempt sooner.
            reconnect_timeout=1,
            kwargs={"autocommit": True, "connect_timeout": 5, "client_encoding": "utf8"},
            configure=_configure,
            check=self._check,
            open=True,
        )

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """A connection on which each statement commits by itself."""
        try:
            connection = self._pool.getconn()
            try:
                yield connection
            finally:
                self._pool.putconn(connection)
        except ProgramLimitExceeded:
            raise
        except psycopg.OperationalError as error:
            cause = str(error).partition("\n")[0]
            raise Unavailable(f"the database is not available ({cause}); try again") from error

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.connection() as connection, connection.transaction():
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection whose reads all see one moment."""
        with self.transaction() as connection:
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield connection

    def close(self) -> None:
        self._pool.close()

    def _check(self, connection: Connection) -> None:
        # An idle connection has nothing to read unless the server hung up, so this costs no round trip.
        poll = select.poll()
        poll.register(connection.fileno(), select.POLLIN)
        if poll.poll(0):
            # Its idle neighbours are as dead, and the pool would pause after each.
            self._pool.check()
            ConnectionPool.check_connection(connection)
        now = monotonic()
        if now - self._planned_since.setdefault(connection, now) >= PLAN_SECONDS:
            connection.execute("DISCARD PLANS")
            self._planned_since[connection] = now


def _configure(connection: Connection) -> None:
    connection.execute(SESSION)
