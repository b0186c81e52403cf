"""The Celery app, and running a worker."""

import gc
import logging
import os
import socket
import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from time import monotonic

from celery import Celery, signals
from celery.exceptions import SecurityWarning

from events.refusals import Unavailable
from events.store.database import Database
from workers.broker import SETTINGS
from workers.sweeper import Sweeper

# Each module has a task of its own name, and a `CHORE`.
TASK_MODULES = ("verify", "seal", "rescore", "statements")
# A task hands its process back this soon, so that a stop is quick and no kind of work starves another.
TURN_SECONDS = 1.0

app = Celery("paipu")
app.conf.update(SETTINGS)
log = logging.getLogger(__name__)


def database() -> Database:
    """This process's pool."""
    return _database_of(os.getpid())


def seal_folder() -> Path:
    """Where the signing key is, in the one worker that has it."""
    return Path(app.conf["paipu_seal_folder"])


def take_turn(step: Callable[[], int]) -> None:
    """Repeat a step until it finds nothing to do or the turn is over; the sweeper calls for the rest."""
    until = monotonic() + TURN_SECONDS
    try:
        while step() and monotonic() < until:
            pass
    except Unavailable as error:
        log.warning("%s", error)


def run(database_url: str, broker_url: str, *, concurrency: int, seal_folder: Path | None) -> None:
    """Work until SIGINT or SIGTERM, which let running tasks finish."""
    app.conf.update(broker_url=broker_url, paipu_database_url=database_url, paipu_seal_folder=seal_folder)
    tasks = [task for task in TASK_MODULES if task != "seal" or seal_folder]
    chores = [import_module(f"workers.{task}").CHORE for task in tasks]
    sweeper = Sweeper(database_url, broker_url, chores, concurrency)
    signals.worker_ready.connect(lambda **_: sweeper.start(), weak=False)
    signals.worker_shutting_down.connect(lambda **_: sweeper.stopping.set(), weak=False)
    # Any receiver keeps Celery from replacing the log handlers that the command set up.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    # Celery warns against root only for the sake of pickle, and these messages are JSON with no arguments.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    worker = app.Worker(
        hostname=f"paipu-{os.getpid()}@{socket.gethostname()}",
        concurrency=concurrency,
        queues=tasks,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    # A replay makes millions of short-lived objects and next to no cycles.
    gc.freeze()
    gc.set_threshold(200_000)
    worker.start()


@cache
def _database_of(pid: int) -> Database:
    return Database(app.conf["paipu_database_url"], size=2, patience=5)
