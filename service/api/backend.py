"""What this process's routes share: the pool of connections, the waker and the counters."""

from dataclasses import dataclass

from flask import current_app

from events.store.database import Database
from service.api.gate import request_key
from service.api.metrics import Metrics
from service.usecases.caller import Caller
from workers.queue.waker import Waker

NAME = "paipu"


@dataclass(frozen=True, slots=True)
class Backend:
    database: Database
    waker: Waker
    metrics: Metrics


def backend() -> Backend:
    found: Backend = current_app.extensions[NAME]
    return found


def caller() -> Caller:
    """Who made this request, for a use case."""
    served = backend()
    return Caller(request_key(), served.database, served.waker.wake)
