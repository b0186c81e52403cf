"""Freeing the requests that wait on a database which has stopped answering without hanging up."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from psycopg.errors import ConnectionTimeout

from events.store.database import Connection, Database

SECONDS_BEFORE_DOUBT = 1
SECONDS_TO_GREET = 4

log = logging.getLogger("service.api")


class WatchedDatabase(Database):
    """A frozen server, or a lost network, would otherwise hold each request's thread for good.

    A slow statement is no sign of that, so it is cut only if the server doesn't greet a newcomer either.
    """

    def __init__(self, url: str, size: int, patience: float) -> None:
        super().__init__(url, size, patience)
        self._lent_at: dict[Connection, float] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        with super().connection() as connection:
            with self._lock:
                self._lent_at[connection] = time.monotonic()
            try:
                yield connection
            finally:
                with self._lock:
                    del self._lent_at[connection]

    def close(self) -> None:
        self._closed.set()
        super().close()

    def _watch(self) -> None:
        while not self._closed.wait(SECONDS_BEFORE_DOUBT):
            with self._lock:
                doubted = time.monotonic() - SECONDS_BEFORE_DOUBT
                slow = {lent: at for lent, at in self._lent_at.items() if at < doubted}
            if slow and self._is_silent():
                with self._lock:
                    # One that came back meanwhile shows that the server does answer.
                    if slow.items() <= self._lent_at.items():
                        log.warning("the database doesn't answer; giving up the requests that wait on it")
                        for connection in self._lent_at:
                            _hang_up(connection)

    def _is_silent(self) -> bool:
        """A refusal is an answer: the server may just have no connection to spare."""
        try:
            psycopg.connect(self.url, connect_timeout=SECONDS_TO_GREET).close()
        except psycopg.Error as error:
            return isinstance(error, ConnectionTimeout)
        return False


def _hang_up(connection: Connection) -> None:
    """Unlike closing, this is safe while another thread waits on the connection, and wakes it."""
    with suppress(OSError, psycopg.Error), socket.socket(fileno=os.dup(connection.fileno())) as line:
        line.shutdown(socket.SHUT_RDWR)
