"""What this process's routes share: the pool of connections, the bell and the counters."""

from dataclasses import dataclass

from flask import current_app

from events.store.database import Database
from service.api.metrics import Metrics
from workers.bell import Bell

NAME = "paipu"


@dataclass(frozen=True, slots=True)
class Backend:
    database: Database
    bell: Bell
    metrics: Metrics


def backend() -> Backend:
    found: Backend = current_app.extensions[NAME]
    return found


def database() -> Database:
    return backend().database


def bell() -> Bell:
    return backend().bell
