"""A pool of connections that answers quickly when PostgreSQL is down or silent, and recovers by itself."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary, ref

import psycopg
from psycopg.errors import ConnectionTimeout, ReadOnlySqlTransaction
from psycopg_pool import ConnectionPool, PoolTimeout

from events.store.archive.access import Archive
from events.store.archive.settings import ArchiveSettings
from events.store.connection import SECONDS_TO_CONNECT
from events.store.connection import Connection as Connection
from events.store.deadlines import Deadlines
from events.store.trouble import BUSY, DISK_FULL, READ_ONLY, UNREACHABLE, is_full, trouble_in
from events.store.watchdog import Watchdog

# PostgreSQL keeps a prepared statement's plan however much its tables grow, until they are next analyzed.
# One made for a young store reads whole tables.
PLAN_SECONDS = 2.0
# A snapshot blocks nobody, so its process may be paused for this many times as long as a writer's.
SNAPSHOT_SILENCES = 30


class Database:
    """`patience` is how many seconds a caller waits for a connection before `Unavailable`.

    `disk` is a folder on the server's disk, where that is this machine's: a server that a full disk has
    stopped can't say so itself.
    """

    def __init__(
        self,
        url: str,
        size: int = 4,
        patience: float = 10,
        *,
        deadlines: Deadlines | None = None,
        disk: Path | None = None,
        archive: ArchiveSettings | None = None,
    ) -> None:
        self.url = url
        self.deadlines = deadlines or Deadlines()
        self.disk = disk
        self.archive = Archive(archive)
        self._planned_since: WeakKeyDictionary[Connection, float] = WeakKeyDictionary()
        self._lent: set[Connection] = set()
        self._closed = threading.Event()
        # Why the latest attempt to connect failed, if it did.
        self._failure: psycopg.Error | None = None
        # When each attempt that is still under way began, by its thread.
        self._dialling: dict[int, float] = {}
        self._watchdog = Watchdog(url, self.deadlines, on_loss=self.reconnect)
        connect = self._connect

        class Pooled(Connection):
            @classmethod
            def connect(cls, *_: Any, **__: Any) -> Any:
                return connect()

        self._pool: ConnectionPool[Connection] = ConnectionPool(
            connection_class=Pooled,
            min_size=0,
            max_size=size,
            timeout=patience,
            # The pool's own retries back off for minutes; the next caller starts a fresh attempt sooner.
            reconnect_timeout=1,
            open=True,
        )
        arguments = ref(self), self._closed, self.deadlines.silence / 8
        threading.Thread(target=_keep_alive, args=arguments, name="keepalive", daemon=True).start()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """A connection on which each statement commits by itself."""
        try:
            connection = self._take()
            self._lent.add(connection)
            connection.archive = self.archive
            try:
                self._refresh_plans(connection)
                yield connection
            except psycopg.Error as error:
                # Whatever a dying server said last, the trouble is that it is gone.
                if connection.broken and not trouble_in(error):
                    raise psycopg.OperationalError(str(error)) from error
                raise
            finally:
                connection.fetched = Connection.fetched
                self._lent.discard(connection)
                self._pool.putconn(connection)
        except psycopg.Error as error:
            cause = self._why_none_came() if isinstance(error, PoolTimeout) else error
            trouble = trouble_in(cause) if cause else BUSY
            if trouble is None:
                raise
            if trouble is READ_ONLY:
                # A session stays read-only, or on a standby, after new ones have stopped being so.
                self.reconnect()
            if trouble in (UNREACHABLE, BUSY) and is_full(self.disk):
                trouble = DISK_FULL
            raise trouble.refusal(cause or error) from error

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.connection() as connection, connection.transaction():
            yield connection

    @contextmanager
    def long_transaction(self) -> Iterator[Connection]:
        """For work that lasts as long as the store is big, whatever the server allows other work."""
        with self.transaction() as connection:
            lift_timeouts(connection)
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection whose reads all see one moment."""
        idle = round(self.deadlines.silence * SNAPSHOT_SILENCES * 1000)
        with self.transaction() as connection:
            connection.execute(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
                f"SET LOCAL idle_in_transaction_session_timeout = {idle}"
            )
            try:
                yield connection
            except ReadOnlySqlTransaction as error:
                raise RuntimeError("a snapshot is only for reading") from error

    def reopened(self) -> "Database":
        """The same store, for a child: a pool must not cross a fork."""
        return Database(self.url, deadlines=self.deadlines, disk=self.disk, archive=self.archive.settings)

    def cancel_statements(self) -> None:
        """Ask the server to give up what the other threads are waiting for."""
        for connection in self._lent.copy():
            with suppress(psycopg.Error):
                connection.cancel_safe(timeout=SECONDS_TO_CONNECT)

    def reconnect(self) -> None:
        """Replace every connection: the idle ones now, and the others when they come back."""
        self._pool.drain()

    def close(self) -> None:
        self._closed.set()
        self._pool.close()

    def _connect(self) -> Connection:
        self._dialling[threading.get_ident()] = monotonic()
        try:
            connection = self._watchdog.connect()
        except psycopg.Error as error:
            self._failure = error
            raise
        finally:
            del self._dialling[threading.get_ident()]
        self._failure = None
        return connection

    def _why_none_came(self) -> psycopg.Error | None:
        """None if they were all in use. A caller may give up before an attempt to connect does."""
        long_ago = monotonic() - self._pool.timeout / 2
        if not self._failure and any(began < long_ago for began in self._dialling.copy().values()):
            return ConnectionTimeout("the database doesn't answer")
        return self._failure

    def _take(self) -> Connection:
        # While the server is silent one caller waits for it, and a queue of others is not kept waiting too.
        if isinstance(self._failure, ConnectionTimeout):
            counts = self._pool.get_stats()
            if counts["requests_waiting"] and not counts["pool_available"]:
                raise PoolTimeout
        connection = self._pool.getconn()
        if connection.has_news():
            # The server hung up, and most likely on its idle neighbours too.
            self.reconnect()
            self._pool.putconn(connection)
            connection = self._pool.getconn()
        return connection

    def _refresh_plans(self, connection: Connection) -> None:
        now = monotonic()
        stale = now - self._planned_since.setdefault(connection, now) >= PLAN_SECONDS
        if stale and connection.prepare_threshold is not None:
            connection.execute("DISCARD PLANS")
            self._planned_since[connection] = now

    def _keep_transactions_alive(self, quiet: float) -> None:
        for connection in self._lent.copy():
            if monotonic() - connection.waiting_since > quiet:
                connection.keep_transaction_alive()


def lift_timeouts(connection: Connection) -> None:
    """For the rest of this transaction. It still ends if its process goes silent."""
    names = ["statement_timeout", "lock_timeout"]
    if connection.info.server_version >= 170000:
        names.append("transaction_timeout")
    connection.execute("; ".join(f"SET LOCAL {name} = 0" for name in names))


def _keep_alive(owner: ref[Database], closed: threading.Event, pause: float) -> None:
    """The server ends a silent transaction. Only a process that is frozen or cut off falls silent."""
    while not closed.wait(pause) and (database := owner()):
        database._keep_transactions_alive(pause)
        del database
