"""Killing the processes of a family that have been stopped for long, so that they are replaced."""

import logging
from contextlib import suppress
from math import inf
from time import monotonic

import psutil

log = logging.getLogger(__name__)


class FrozenProcesses:
    """The kernel says which are stopped, so a process that is only slow is never taken for one."""

    def __init__(self, silence: float) -> None:
        self._seconds = silence / 2
        self._looked_at = -inf
        self._first_seen: dict[tuple[psutil.Process, int], float] = {}

    def kill_overdue(self, head: int) -> None:
        """Call it as often as you like, with the id of the family's first process."""
        if (now := monotonic()) - self._looked_at < self._seconds / 4:
            return
        self._looked_at = now
        self._first_seen = {each: self._first_seen.get(each, now) for each in _stopped(head)}
        for (process, _), moment in self._first_seen.items():
            if now - moment >= self._seconds:
                log.warning("process %d is frozen, and is killed so that it can be replaced", process.pid)
                with suppress(psutil.Error):
                    process.kill()


def _stopped(head: int) -> list[tuple[psutil.Process, int]]:
    """Each with its count of context switches, which moves if it has run between two looks."""
    stopped = []
    with suppress(psutil.Error):
        first = psutil.Process(head)
        for process in [first, *first.children(recursive=True)]:
            with suppress(psutil.Error):
                if process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
                    stopped.append((process, process.num_ctx_switches().voluntary))
    return stopped
