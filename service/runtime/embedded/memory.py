"""How much memory this process may use: the machine's, or less under a container's or a unit's limit."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_bytes(root: Path = Path("/")) -> int:
    return min([os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *_limits(root)])


def _limits(root: Path) -> Iterator[int]:
    """Those of the process's cgroup and of each above it. In a container only the topmost can be seen."""
    listing = root / "proc/self/cgroup"
    for line in listing.read_text().splitlines() if listing.exists() else ():
        _, controllers, group = line.split(":", 2)
        if not controllers:
            mount, names = "sys/fs/cgroup", ["memory.max", "memory.high"]
        elif "memory" in controllers.split(","):
            mount, names = "sys/fs/cgroup/memory", ["memory.limit_in_bytes"]
        else:
            continue
        own = Path(group.lstrip("/"))
        for file in (root / mount / folder / name for folder in (own, *own.parents) for name in names):
            # One with no limit says "max".
            with suppress(OSError, ValueError):
                yield int(file.read_text())
