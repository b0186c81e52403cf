"""File locks. The kernel drops one when its last holder dies, so none is ever stale."""

import fcntl
import os
from pathlib import Path
from typing import Self


class Lock:
    """An open lock file. A child that is passed `fd` holds the lock too, for as long as it lives."""

    def __init__(self, path: Path) -> None:
        self.fd = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)

    def take(self, *, shared: bool = False, wait: bool = False) -> bool:
        kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        try:
            fcntl.flock(self.fd, kind if wait else kind | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def release(self) -> None:
        """Let go for every process that shares the descriptor, which closing it does not."""
        fcntl.flock(self.fd, fcntl.LOCK_UN)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self.fd)


def is_held(path: Path) -> bool:
    """Whether some process holds the lock for itself alone."""
    if not path.exists():
        return False
    with Lock(path) as lock:
        return not lock.take(shared=True)


def is_shared(path: Path) -> bool:
    """Whether some process holds a share of the lock."""
    if not path.exists():
        return False
    with Lock(path) as lock:
        return not lock.take() and lock.take(shared=True)
