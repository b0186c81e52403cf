"""Waking the workers after a commit, without ever holding up or failing the request."""

import threading
import time
from contextlib import suppress

from workers.broker import Caller

# Rings closer together than this become one, so that a busy hall is scored in batches.
PAUSE_SECONDS = 0.25
CALLS_WAITING = 1


class Bell:
    """A ring that is lost only delays work until a sweeper finds it."""

    def __init__(self, broker_url: str | None) -> None:
        self._rung: set[str] = set()
        self._wake = threading.Event()
        if broker_url:
            threading.Thread(
                target=self._pass_on, args=[Caller(broker_url)], name="bell", daemon=True
            ).start()

    def ring(self, task: str = "verify") -> None:
        if task not in self._rung:
            self._rung.add(task)
            self._wake.set()

    def _pass_on(self, caller: Caller) -> None:
        # Connecting imports the broker's client, which would otherwise slow the first seconds of requests.
        with suppress(Exception):
            caller.top_up("verify", 0)
        while self._wake.wait():
            self._wake.clear()
            while self._rung:
                # The workers log a broker that is down; here it would be a line for each request.
                with suppress(Exception):
                    caller.top_up(self._rung.pop(), CALLS_WAITING)
            time.sleep(PAUSE_SECONDS)
