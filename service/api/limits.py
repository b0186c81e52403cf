"""Every limit on a request, and the count that holds each key to its rate."""

import os
import threading
from time import monotonic

from events.refusals import Invalid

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
DEFAULT_RATE = 10_000


def requests_per_second() -> int:
    """What one key may ask of one API process; 0 is no limit."""
    rate = os.environ.get("PAIPU_RATE_LIMIT") or str(DEFAULT_RATE)
    if not (rate.isascii() and rate.isdigit() and len(rate) < 10):
        raise Invalid(f"PAIPU_RATE_LIMIT must be a number of requests a second, or 0 for none, not {rate!r}")
    return int(rate)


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
