"""Every limit on a request, and the count that holds each key to its rate."""

import threading
from time import monotonic

# A body of events, as sent and once unpacked, and how many lines or array items it may have.
MAX_EVENTS_BYTES = 32 << 20
MAX_EVENTS_IN_BODY = 500_000
# A file for the readers, as sent and once unpacked. Larger ones are for `paipu import`.
MAX_UPLOAD_BYTES = 256 << 20
MAX_UPLOAD_UNPACKED = 1 << 30
MAX_UPLOAD_FILES = 100
# Any other body.
MAX_JSON_BYTES = 4 << 20
DEFAULT_PAGE = 100
MAX_PAGE = 1_000
MAX_ROOMS_IN_KEY = 1_000


class RateLimit:
    """A bucket for each key, which holds one second's requests and refills evenly."""

    def __init__(self, per_second: int) -> None:
        self.per_second = per_second
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def admits(self, key_id: str) -> bool:
        rate = self.per_second
        if not rate:
            return True
        with self._lock:
            now = monotonic()
            left, then = self._buckets.get(key_id, (rate, now))
            left = min(rate, left + (now - then) * rate)
            self._buckets[key_id] = (left - 1 if left >= 1 else left), now
        return left >= 1
