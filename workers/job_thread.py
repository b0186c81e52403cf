"""A thread for a job that waits on something outside, so that it takes no process from scoring."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing

from events.refusals import Unavailable
from workers.jobs.job import Job, Worker

log = logging.getLogger(__name__)


class JobThread(threading.Thread):
    """A step that is under way when the worker exits dies there, as any step may."""

    def __init__(self, job: Job, worker: Callable[[], Worker], stopping: threading.Event) -> None:
        super().__init__(name=job.name, daemon=True)
        self._job = job
        self._worker = worker
        self._stopping = stopping

    def run(self) -> None:
        worker, failing = self._worker(), False
        with closing(worker.database):
            while not self._stopping.wait(self._job.every_seconds):
                try:
                    self._take_turn(worker)
                    failing = False
                except Exception as error:
                    if not failing:
                        unexpected = not isinstance(error, Unavailable)
                        log.warning("%s has stopped for now: %s", self.name, error, exc_info=unexpected)
                    failing = True

    def _take_turn(self, worker: Worker) -> None:
        with worker.database.connection() as connection:
            due = self._job.due(connection)
        while due and not self._stopping.is_set() and self._job.step(worker):
            pass
