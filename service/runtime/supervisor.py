"""A thread that keeps the service's processes running, and stops them in order."""

import logging
import socket
import threading
import time
from collections.abc import Sequence
from typing import Self

from events.refusals import Refusal
from service.runtime import settings
from service.runtime.embedded.child import Child
from service.runtime.embedded.lease import Lease

log = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.1


class Supervisor:
    def __init__(self, children: Sequence[Child], leases: Sequence[Lease], listener: socket.socket) -> None:
        self._children = children
        self._leases = leases
        self._listener = listener
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="supervisor", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()

    def failure(self) -> str | None:
        """Why the API or the worker can't start, if one of them keeps failing to."""
        return next(filter(None, (child.failure() for child in self._children)), None)

    def _watch(self) -> None:
        kept: list[Child | Lease] = [*self._leases, *self._children]
        while not self._stopping.is_set():
            for each in kept:
                try:
                    each.keep_running()
                except (Refusal, OSError) as error:
                    # A full disk or a shortage of memory may pass, so nothing is given up for good.
                    log.error("%s", error)
                    self._stopping.wait(1)
            self._stopping.wait(SECONDS_BETWEEN_LOOKS)
        # Held until now, it queued callers while the API restarted. From here on they must be refused.
        self._listener.close()
        deadline = time.monotonic() + settings.SECONDS_TO_FINISH + 2
        for child in self._children:
            child.ask_to_stop()
        for child in self._children:
            child.finish(deadline)
