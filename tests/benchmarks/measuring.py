"""Timing whole processes, and trials taken in turn."""

import math
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]
CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak_bytes: int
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


def run(command, settings=None, *, cores=CORES, to=None, exits=(0,)):
    """Run a command to its end. Its output goes `to` a file, if one is named."""
    launcher = [sys.executable, "-I", "-S", Path(__file__).with_name("launcher.py")]
    with tempfile.NamedTemporaryFile("r") as report, open(to or os.devnull, "wb") as file:
        done = subprocess.run(
            [*launcher, report.name, str(cores), *map(str, command)],
            env=environment(settings or {}),
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=file if to else subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        assert done.returncode in exits, f"{command} exited with {done.returncode}:\n{done.stderr}"
        seconds, peak = report.read().split()
    return Finished(float(seconds), int(peak), done.stdout or "")


def medians(rounds, *trials):
    """Each trial's median. They take turns, so that a slow minute on the machine falls on all alike."""
    figures = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(column) for column in zip(*figures, strict=True)]


def percentile(figures, share):
    """By nearest rank."""
    return sorted(figures)[math.ceil(len(figures) * share / 100) - 1]
