"""Timing whole processes, and trials taken in turn."""

import math
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

ROOT = Path(__file__).resolve().parents[2]
CORES = len(os.sched_getaffinity(0))
SECONDS_BETWEEN_WEIGHINGS = 0.05


@dataclass(frozen=True)
class Finished:
    seconds: float
    # Only if it was weighed.
    peak_bytes: int | None
    # Empty if it went to a file.
    output: str


def environment(settings):
    """Nobody's own store is ever named in it. Bytecode is kept, as it is in an installed package."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PAIPU_") and name != "PYTHONDONTWRITEBYTECODE"
    }
    return kept | {name: str(value) for name, value in settings.items()}


def peer(name):
    return [sys.executable, "-m", f"tests.benchmarks.peers.{name}"]


def run(command, settings=None, *, cores=CORES, to=None, exits=(0,), weigh=False):
    """Run a command to its end. Its output goes `to` a file, if one is named.

    Weighing takes processor time from the command, so it is not for one whose time counts.
    """
    launcher = [sys.executable, "-I", "-S", Path(__file__).with_name("launcher.py")]
    with (
        tempfile.NamedTemporaryFile("r") as report,
        open(to or os.devnull, "wb") as file,
        ThreadPoolExecutor(1) as scales,
        subprocess.Popen(
            [*launcher, report.name, str(cores), *map(str, command)],
            env=environment(settings or {}),
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=file if to else subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process,
    ):
        together = weigh and scales.submit(_peak_of_descendants, process)
        output, errors = process.communicate()
        assert process.returncode in exits, f"{command} exited with {process.returncode}:\n{output}\n{errors}"
        seconds, alone = report.read().split()
    return Finished(float(seconds), max(int(alone), together.result()) if weigh else None, output or "")


def peak_bytes(process):
    """A running process's peak resident size, as the kernel counts it; 0 once it has ended."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text()):
            return int(found[1]) * 1024
    return 0


def _peak_of_descendants(launcher):
    """The most that the peaks of those alive together add up to. Pages that forks share count in each."""
    most = 0
    with suppress(psutil.NoSuchProcess):
        while launcher.returncode is None:
            most = max(most, sum(map(peak_bytes, psutil.Process(launcher.pid).children(recursive=True))))
            time.sleep(SECONDS_BETWEEN_WEIGHINGS)
    return most


def medians(rounds, *trials):
    """Each trial's median. They take turns, so that a slow minute on the machine falls on all alike."""
    figures = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(column) for column in zip(*figures, strict=True)]


def percentile(figures, share):
    """By nearest rank."""
    return sorted(figures)[math.ceil(len(figures) * share / 100) - 1]
