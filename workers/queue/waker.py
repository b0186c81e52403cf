"""Waking the workers after a commit, without ever holding up or failing the request."""

import threading
import time
from contextlib import suppress

from workers.queue.broker import Publisher
from workers.queue.work import GATHER_SECONDS

CALLS_WAITING = 1


class Waker:
    """A call that is lost only delays work until a sweeper finds it."""

    def __init__(self, broker_url: str | None) -> None:
        self._wanted: set[str] = set()
        self._called = threading.Event()
        if broker_url:
            threading.Thread(
                target=self._pass_on, args=[Publisher(broker_url)], name="waker", daemon=True
            ).start()

    def wake(self, job: str) -> None:
        if job not in self._wanted:
            self._wanted.add(job)
            self._called.set()

    def _pass_on(self, publisher: Publisher) -> None:
        # Connecting imports the broker's client, which would otherwise slow the first seconds of requests.
        with suppress(Exception):
            publisher.top_up("score", 0)
        while self._called.wait():
            self._called.clear()
            while self._wanted:
                # The workers log a broker that is down; here it would be a line for each request.
                with suppress(Exception):
                    publisher.top_up(self._wanted.pop(), CALLS_WAITING)
            time.sleep(GATHER_SECONDS)
