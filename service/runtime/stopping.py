"""Turning a stop signal into an orderly exit."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

# `timeout` and other wrappers deliver one signal twice: to the process, and to its group.
SECONDS_OF_ECHO = 1.0


@contextmanager
def stop_on_signals() -> Iterator[None]:
    """The first signal unwinds the main thread and exits with 0. A second ends the process at once."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)

    first: float | None = None

    def stop(number: int, _: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            raise SystemExit(0)
        if time.monotonic() - first > SECONDS_OF_ECHO:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    before = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
