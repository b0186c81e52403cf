"""A progress bar on standard error, for work that takes long enough to need one."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

SECONDS_BEFORE_SHOWN = 1.0
SECONDS_BETWEEN_LOG_LINES = 10.0


class Progress:
    """Call it with the amount newly done. A terminal gets a bar; a log gets a line now and then."""

    def __init__(self, description: str, total: int | None, unit: str) -> None:
        self.description = description
        self.total = total
        self.unit = unit
        self.done = 0
        self._on_terminal = sys.stderr.isatty()
        self._started = time.monotonic()
        self._due = self._started + (SECONDS_BEFORE_SHOWN if self._on_terminal else SECONDS_BETWEEN_LOG_LINES)
        self._bar: Any = None

    def __call__(self, amount: int = 1) -> None:
        self.done += amount
        if self._bar is not None:
            self._bar.total = self.total
            self._bar.update(amount)
        elif time.monotonic() >= self._due:
            self._show()

    def reach(self, done: int, total: int | None = None) -> None:
        """Set the amount done so far, and the total if that has changed."""
        if total is not None:
            self.total = total
        self(done - self.done)

    def say(self, line: str) -> None:
        """Print a line on standard error without tearing the bar."""
        self.clear()
        print(line, file=sys.stderr)

    def clear(self) -> None:
        """Take the bar off the screen until the next step, so that something else can be printed."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _show(self) -> None:
        from tqdm import tqdm

        unit = self.unit if self.unit == "B" else f" {self.unit}"
        look: dict[str, Any] = {"total": self.total, "unit": unit, "unit_scale": self.unit == "B"}
        if self._on_terminal:
            self._bar = tqdm(
                desc=self.description, initial=self.done, leave=False, dynamic_ncols=True, **look
            )
            return
        now = time.monotonic()
        self._due = now + SECONDS_BETWEEN_LOG_LINES
        self.say(
            tqdm.format_meter(
                self.done, elapsed=now - self._started, prefix=self.description, ncols=0, **look
            )
        )


@contextmanager
def progress(description: str, total: int | None = None, unit: str = "B") -> Iterator[Progress]:
    """`unit` is "B" for bytes, or a plural such as "matches"."""
    shown = Progress(description, total, unit)
    try:
        yield shown
    finally:
        shown.close()
