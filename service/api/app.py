"""Wiring the Flask app: its servers, its routes, and what every request passes through."""

import pkgutil
from importlib import import_module
from pathlib import Path

from flask import Flask

from events.store.database import Database
from events.store.deadlines import Deadlines
from service.api import backend, limits, problems, routes
from service.api.answers import FastJson
from service.api.gate import Gate
from service.api.intake import Intake
from service.api.metrics import Metrics
from service.api.openapi import Described
from service.api.paths import match_raw_paths
from service.api.routing import Routes
from service.api.tracing import Traced
from service.runtime import settings
from workers.queue.waker import Waker

# One for each request that runs at once, and two more for an import's writers.
CONNECTIONS = 10
SECONDS_FOR_A_CONNECTION = 2


def create_app(database_url: str, broker_url: str | None, disk: Path | None = None) -> Flask:
    """The API on a migrated database. With no broker, workers find new events only when they sweep."""
    app = Flask(__name__, static_folder=None)
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.json = FastJson(app)
    match_raw_paths(app)

    api = Described(app)
    for module in pkgutil.iter_modules(routes.__path__):
        blueprint = import_module(f"{routes.__name__}.{module.name}").routes
        (api if isinstance(blueprint, Routes) else app).register_blueprint(blueprint)
    problems.register(app)

    deadlines = Deadlines.for_api(settings.silence_seconds())
    database = Database(
        database_url,
        CONNECTIONS,
        SECONDS_FOR_A_CONNECTION,
        deadlines=deadlines,
        disk=disk,
        archive=settings.archive(),
    )
    gate, metrics = Gate(app, database, limits.RateLimit(settings.requests_per_second())), Metrics()
    app.before_request(gate.admit)
    served = app.extensions[backend.NAME] = backend.Backend(database, Waker(broker_url), metrics)
    app.wsgi_app = Traced(Intake(app, gate, served), metrics)  # type: ignore[method-assign]
    return app
