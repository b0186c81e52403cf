"""The Celery app, and running a worker."""

import gc
import os
import socket
import warnings
from functools import cache
from pathlib import Path

from celery import Celery, signals
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning

from events.store.archive.settings import ArchiveSettings
from events.store.database import Database
from events.store.deadlines import Deadlines
from workers.job_thread import JobThread
from workers.jobs.job import Webhook, Worker
from workers.queue.broker import SETTINGS
from workers.queue.sweeper import Sweeper
from workers.tasks import all_jobs, register

app = Celery("paipu")
app.conf.update(SETTINGS)


def run(
    database_url: str,
    broker_url: str,
    *,
    concurrency: int,
    seal_folder: Path | None,
    webhook: Webhook | None,
    deadlines: Deadlines,
    archive: ArchiveSettings | None,
) -> None:
    """Work until SIGINT or SIGTERM, which let running tasks finish."""
    app.conf.update(broker_url=broker_url)

    def new_worker() -> Worker:
        database = Database(database_url, size=2, patience=5, deadlines=deadlines, archive=archive)
        return Worker(database, seal_folder, webhook)

    @cache
    def worker_in(pid: int) -> Worker:
        return new_worker()

    suited = [job for job in all_jobs() if job.suits(seal_folder, webhook, archive)]
    jobs = [job for job in suited if not job.own_thread]
    for job in jobs:
        # A pool must not cross a fork.
        register(app, job, lambda: worker_in(os.getpid()))
    sweeper = Sweeper(database_url, broker_url, jobs, concurrency, deadlines)
    threads = [sweeper, *(JobThread(job, new_worker, sweeper.stopping) for job in suited if job.own_thread)]

    def start_threads(**_: object) -> None:
        for thread in threads:
            thread.start()

    signals.worker_ready.connect(start_threads, weak=False)
    signals.worker_shutting_down.connect(lambda **_: sweeper.stopping.set(), weak=False)
    # Any receiver keeps Celery from replacing the log handlers that the command set up.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    # Celery warns against root only for the sake of pickle, and these messages are JSON with no arguments.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    # This is about tasks that are acknowledged late, and ours are not.
    warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)
    worker = app.Worker(
        hostname=f"paipu-{os.getpid()}@{socket.gethostname()}",
        concurrency=concurrency,
        queues=[job.name for job in jobs],
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    # A replay makes millions of short-lived objects and next to no cycles.
    gc.freeze()
    gc.set_threshold(200_000)
    worker.start()
