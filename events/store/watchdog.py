"""Telling a database that has gone silent from one that is slow, by asking it on a new connection.

TCP's keepalives can't: a frozen server's kernel answers them, and so does a proxy whose far side is gone.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import NoReturn
from weakref import WeakKeyDictionary

import psycopg
from psycopg.errors import ConnectionTimeout

from events.store.connection import Connection
from events.store.deadlines import Deadlines
from events.store.sessions import Session, end_session, read_sessions

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Look:
    ended: float
    greeted: bool = True
    # By name. None if the server answered, but not with that.
    sessions: dict[str, Session] | None = None


class Watchdog:
    """It has no thread: `check` runs in whichever one is waiting."""

    def __init__(self, url: str, deadlines: Deadlines, on_loss: Callable[[], None] = lambda: None) -> None:
        self._url = url
        self._deadlines = deadlines
        self._on_loss = on_loss
        self._pause = deadlines.greeting / 4
        self._looking = threading.Lock()
        self._look = Look(-inf)
        # A wait that the server is not working on, with its session, and when that was first seen.
        self._doubts: WeakKeyDictionary[Connection, tuple[object, float]] = WeakKeyDictionary()

    def connect(self) -> Connection:
        connection = Connection.dial(self._url, self._deadlines)
        connection.on_silence = self.check
        try:
            connection.configure(self._deadlines)
        except BaseException:
            connection.close()
            raise
        return connection

    def check(self, connection: Connection) -> None:
        since = connection.waiting_since
        if monotonic() - since < self._pause:
            return
        look = self._look_after(max(since + self._pause, monotonic() - self._pause))
        if connection.has_news():
            return
        if not look.greeted:
            self._give_up("the database answers no connection, old or new")
        if look.sessions is None:
            return
        session = look.sessions.get(connection.name)
        if session and not session.waits_for_client:
            self._doubts.pop(connection, None)
            return
        # Each side waits for the other, or the session is gone. Two looks must agree, with nothing moved.
        doubt, first_seen = self._doubts.get(connection, (None, inf))
        if doubt != (since, session):
            self._doubts[connection] = (since, session), look.ended
        elif look.ended - first_seen >= self._deadlines.silence / 5:
            if session and session.holds_locks:
                with suppress(psycopg.Error), closing(self._newcomer()) as newcomer:
                    end_session(newcomer, session)
            self._give_up("a connection to the database has gone silent, though new ones work")

    def _give_up(self, reason: str) -> NoReturn:
        log.warning("%s", reason)
        self._on_loss()
        raise ConnectionTimeout(reason)

    def _look_after(self, moment: float) -> Look:
        """Threads that wait at the same time share one look."""
        with self._looking:
            if self._look.ended < moment:
                self._look = self._take_look()
            return self._look

    def _take_look(self) -> Look:
        try:
            with closing(self._newcomer()) as newcomer:
                sessions = {session.name: session for session in read_sessions(newcomer)}
                # A pooler that hides the names would make every session look gone.
                return Look(monotonic(), sessions=sessions if newcomer.name in sessions else None)
        except psycopg.Error as error:
            # A refusal is an answer: the server may just have no connection to spare.
            return Look(monotonic(), greeted=not isinstance(error, ConnectionTimeout))

    def _newcomer(self) -> Connection:
        deadline = monotonic() + self._deadlines.greeting

        def give_up_in_time(_: Connection) -> None:
            if monotonic() > deadline:
                raise ConnectionTimeout("the database doesn't answer")

        newcomer = Connection.dial(self._url, self._deadlines, self._deadlines.greeting)
        newcomer.on_silence = give_up_in_time
        return newcomer
