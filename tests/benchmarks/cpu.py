"""The processor time that each part of the service takes."""

from contextlib import contextmanager, suppress

import psutil


@contextmanager
def cpu_seconds(**parts):
    """Gives a dict that is filled on leaving. Each part is some processes, with all their descendants."""
    used, before = {}, {name: _seconds(roots) for name, roots in parts.items()}
    yield used
    used |= {name: _seconds(roots) - before[name] for name, roots in parts.items()}


def _seconds(roots):
    total = 0
    for root in roots:
        for process in root, *root.children(recursive=True):
            # A process that has ended is counted with its parent.
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
    return total
