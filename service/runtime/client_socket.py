"""A client's socket on which every wait has a deadline, and keeps no other request waiting."""

import errno
import logging
import os
import select
import socket
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, TypeVar

Result = TypeVar("Result")

# A client may stop reading for longer than it may stop sending, as one that pipes an export does.
READER_SILENCES = 15
SECONDS_TO_LINGER = 5

log = logging.getLogger("service.api")


class Turns:
    """Lets so many requests run at once, in the order in which they came. A semaphore keeps no order."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: deque[threading.Lock] = deque()
        self._lock = threading.Lock()

    def take(self) -> None:
        with self._lock:
            if self._free:
                self._free -= 1
                return
            called = threading.Lock()
            called.acquire()
            self._waiting.append(called)
        called.acquire()

    def give_back(self) -> None:
        with self._lock:
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._free += 1


class ClientSocket(socket.socket):
    """To gunicorn it is a blocking socket. Underneath it never blocks, so a prompt client costs no wait."""

    def __init__(self, accepted: socket.socket, turns: Turns, silence: float) -> None:
        super().__init__(accepted.family, accepted.type, accepted.proto, accepted.detach())
        super().setblocking(False)
        self._turns = turns
        self._silence = silence
        self._has_turn = self._stalled = self._head_is_next = False
        self._head = b""
        self._head_due: float | None = None

    def await_request(self) -> None:
        """A request's head must come whole in one `silence`. A body need only keep coming."""
        self._head_due = monotonic() + self._silence

    def begin_answer(self) -> None:
        self._take_turn()
        self._head_due, self._head_is_next = None, True

    def end_answer(self) -> None:
        try:
            self._head_is_next = False
            self.sendall(b"")
        finally:
            self._end_turn()

    def setblocking(self, flag: bool) -> None:
        """Its deadlines are its own."""

    def settimeout(self, value: float | None) -> None:
        """Its deadlines are its own."""

    def recv(self, size: int, flags: int = 0) -> bytes:
        return self._when_ready(select.POLLIN, super().recv, size, flags)

    def send(self, data: Any, flags: int = 0) -> int:
        return self._when_ready(select.POLLOUT, super().send, data, flags)

    def sendall(self, data: Any, flags: int = 0) -> None:
        """An answer's head is kept for what follows it, which saves a packet and a call."""
        if self._head_is_next:
            self._head, self._head_is_next = data, False
            return
        left, self._head = self._head + data, b""
        while left and (sent := self._when_ready(select.POLLOUT, super().send, left, flags)) < len(left):
            left = memoryview(left)[sent:]

    def sendfile(self, file: Any, offset: int = 0, count: int | None = None) -> int:
        end = os.fstat(file.fileno()).st_size if count is None else offset + count
        at = offset
        self.sendall(b"")
        while sent := self._when_ready(
            select.POLLOUT, os.sendfile, self.fileno(), file.fileno(), at, end - at
        ):
            at += sent
        return at - offset

    def linger_and_close(self) -> None:
        """Closing on unread bytes would reset the connection, answer and all. Most clients send the whole
        of a body before they read its refusal, so the rest is taken and dropped, for a while.
        """
        deadline = monotonic() + SECONDS_TO_LINGER
        with suppress(OSError):
            self.shutdown(socket.SHUT_WR)
            while not self._stalled and self._wait(select.POLLIN, deadline - monotonic()):
                if not super().recv(1 << 18):
                    break
        self.close()

    def _take_turn(self) -> None:
        self._turns.take()
        self._has_turn = True

    def _end_turn(self) -> None:
        self._has_turn = False
        self._turns.give_back()

    def _when_ready(self, event: int, call: Callable[..., Result], *arguments: Any) -> Result:
        while True:
            try:
                return call(*arguments)
            except BlockingIOError:
                pass
            if event == select.POLLOUT:
                seconds = self._silence * READER_SILENCES
            else:
                seconds = self._head_due - monotonic() if self._head_due else self._silence
            if self._stalled or not self._wait(event, seconds):
                if not self._stalled:
                    log.info(
                        "dropping a client that has gone silent", extra={"client": self.getpeername()[0]}
                    )
                self._stalled = True
                # gunicorn takes this number for a client that left, which is no error of the server's.
                raise TimeoutError(errno.ENOTCONN, "the client has gone silent")

    def _wait(self, event: int, seconds: float) -> bool:
        poll, had_turn = select.poll(), self._has_turn
        poll.register(self, event)
        if had_turn:
            self._end_turn()
        try:
            return seconds > 0 and bool(poll.poll(seconds * 1000))
        finally:
            if had_turn:
                self._take_turn()
