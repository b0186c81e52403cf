"""A Celery task for each job. Every module of `workers.jobs` that has a `JOB` is one."""

import logging
import pkgutil
from collections.abc import Callable
from importlib import import_module
from time import monotonic

from celery import Celery

from events.refusals import Unavailable
from workers import jobs
from workers.jobs.job import Job, Worker
from workers.ledger.scoring import BATCH, score_next

# A task hands its process back this soon, so that a stop is quick and no kind of work starves another.
TURN_SECONDS = 1.0

log = logging.getLogger(__name__)


def all_jobs() -> list[Job]:
    modules = (
        import_module(f"{jobs.__name__}.{found.name}") for found in pkgutil.iter_modules(jobs.__path__)
    )
    return [module.JOB for module in modules if hasattr(module, "JOB")]


def register(app: Celery, job: Job, worker: Callable[[], Worker]) -> None:
    @app.task(name=job.name)
    def task() -> None:
        take_turn(job, worker())


def take_turn(job: Job, worker: Worker) -> None:
    """Repeat a job's step until it finds nothing or the turn is over; the sweeper calls for the rest."""
    until = monotonic() + TURN_SECONDS
    try:
        while _step(job, worker) and monotonic() < until:
            pass
    except Unavailable as error:
        log.warning("%s", error)


def _step(job: Job, worker: Worker) -> object:
    return (job.behind_scoring and score_next(worker.database) == BATCH) or job.step(worker)
