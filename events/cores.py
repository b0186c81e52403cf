"""How many cores this process may use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil


def usable_cores(root: str = "/") -> int:
    """Those that it may run on, within the CPU quota of its container or service."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *map(ceil, _quotas(root))])


def _quotas(root: str) -> Iterator[float]:
    """In cores, of its control group and each one above that. A container sees its own as the top."""
    groups = []
    with suppress(OSError):
        groups = [line.split(":", 2) for line in _text(root, "proc/self/cgroup").splitlines()]
    for _, controllers, path in groups:
        if not controllers:
            top, files = "sys/fs/cgroup", ["cpu.max"]
        elif "cpu" in controllers.split(","):
            top, files = "sys/fs/cgroup/cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        steps = path.rstrip("/").split("/")
        for depth in range(len(steps)):
            # With no quota there is "max", -1, or no file.
            with suppress(OSError, ValueError):
                texts = [_text(root, top, *steps[: depth + 1], file) for file in files]
                quota, period = map(int, " ".join(texts).split())
                if quota > 0:
                    yield quota / period


def _text(*steps: str) -> str:
    with open(os.path.join(*steps), errors="surrogateescape") as file:
        return file.read()
