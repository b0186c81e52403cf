"""The machine, and the software on it, that a run's figures belong to."""

import platform
import re
from importlib.metadata import version
from pathlib import Path

import psutil

from tests.benchmarks.measuring import CORES
from tests.benchmarks.rig import sql

SETTINGS = ("fsync", "synchronous_commit", "full_page_writes", "shared_buffers")


def describe(rig):
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    [(server,)] = sql(rig.postgres, "SHOW server_version")
    settings = (f"`{name}={sql(rig.postgres, f'SHOW {name}')[0][0]}`" for name in SETTINGS)
    return {
        "processor": f"{named[1] if named else platform.machine()}, {CORES} cores for everything",
        "memory": f"{psutil.virtual_memory().total / 2**30:.0f} GiB",
        "system": f"{platform.system()} {platform.release()}",
        "PostgreSQL": f"{server.split()[0]}, {', '.join(settings)}",
        "Python": f"{platform.python_implementation()} {platform.python_version()}",
        "packages": ", ".join(f"{name} {version(name)}" for name in ("psycopg", "flask", "eventsourcing")),
    }
