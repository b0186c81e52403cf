"""Prometheus metrics: counters that all of one server's processes add to, and gauges read from the store."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from events.store.append import Receipt
from events.store.database import Database
from service.api.store_gauges import FindingCounts, StoreGauges
from service.runtime import settings

FOLDER_PREFIX = "paipu-metrics-"
SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


@contextmanager
def shared_by_forks() -> Iterator[None]:
    """Processes forked inside this count in files of one folder, so any of them can give the sum."""
    _clear_leftovers()
    owner = os.getpid()
    folder = tempfile.mkdtemp(prefix=f"{FOLDER_PREFIX}{owner}-")
    settings.set_metrics_folder(folder)
    # The library chose its kind of value when it was imported.
    values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        # A forked process leaves through here too.
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)


def _clear_leftovers() -> None:
    """Remove the folders of servers that were killed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{FOLDER_PREFIX}*-*"):
        owner = folder.name.removeprefix(FOLDER_PREFIX).partition("-")[0]
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(folder, ignore_errors=True)


class Metrics:
    def __init__(self) -> None:
        self._own = own = CollectorRegistry()
        labels = ("method", "route")
        self._requests = Counter("paipu_requests", "Requests answered.", (*labels, "status"), registry=own)
        self._seconds = Histogram(
            "paipu_request_seconds", "Time until the answer began.", labels, registry=own, buckets=SECONDS
        )
        self._stored = Counter("paipu_events_stored", "New events taken over HTTP.", registry=own)
        self._repeated = Counter("paipu_events_repeated", "Repeated events sent over HTTP.", registry=own)
        self._findings = FindingCounts()
        # Looking labels up costs more than counting does.
        self._series: dict[tuple[str, str, int], tuple[Counter, Histogram]] = {}

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        series = self._series.get((method, route, status))
        if series is None:
            series = self._requests.labels(method, route, status), self._seconds.labels(method, route)
            self._series[method, route, status] = series
        series[0].inc()
        series[1].observe(seconds)

    def count_events(self, receipt: Receipt) -> None:
        self._stored.inc(receipt.stored)
        if receipt.repeated:
            self._repeated.inc(receipt.repeated)

    def exposition(self, database: Database) -> bytes:
        shared = settings.metrics_folder()
        counters = MultiProcessCollector(None) if shared else self._own  # type: ignore[no-untyped-call]
        return generate_latest(counters) + generate_latest(StoreGauges(database, self._findings))
