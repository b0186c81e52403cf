"""The two roles, API and worker, each run alone in this process until it is told to stop."""

import logging
import os
import socket
import sys
import time
from contextlib import closing
from pathlib import Path

from events.refusals import Invalid, Unavailable
from events.store.database import Database
from events.store.deadlines import Deadlines
from events.store.migrations import migrate
from service.runtime import logs, settings
from service.runtime.embedded.addresses import own_disk
from service.runtime.embedded.folder import DataFolder
from service.runtime.listener import claim_port, local_url
from service.runtime.stopping import stop_on_signals

log = logging.getLogger(__name__)

LONGEST_PAUSE = 5.0


def run_api(data: Path | None, host: str, port: int, workers: int, inherited_fd: int | None) -> None:
    """Under `serve` the port is inherited, and the database and the first key are ready."""
    from service.api import metrics
    from service.runtime.web_server import WebServer

    _begin()
    database_url, broker_url = _database_url("api"), settings.outside_broker_url()
    if inherited_fd is not None:
        listener = socket.socket(fileno=inherited_fd)
    else:
        listener = claim_port(host, port)
        with stop_on_signals():
            migrate_when_up(database_url)
            _install_first_key(database_url, DataFolder(settings.data_folder(data)))
        log.info("the API starts", extra={"url": local_url(listener)})
    if broker_url is None:
        log.warning("PAIPU_BROKER_URL is not set, so workers will find new events only when they sweep")
    with metrics.shared_by_forks():
        WebServer(listener, database_url, broker_url, workers, own_disk(data, database_url)).run()


def run_worker(data: Path | None, concurrency: int, seal: bool) -> None:
    from workers.app import run

    _begin()
    database_url, broker_url = _database_url("worker"), settings.outside_broker_url()
    if broker_url is None:
        raise Invalid("paipu worker needs PAIPU_BROKER_URL. On one machine, paipu serve runs everything.")
    folder = DataFolder(settings.data_folder(data))
    if seal:
        folder.create()
    with stop_on_signals():
        migrate_when_up(database_url)
    # Celery announces its shutdown on standard output, past the log and not in JSON.
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
    run(
        database_url,
        broker_url,
        concurrency=concurrency,
        seal_folder=folder.seal if seal else None,
        webhook=settings.webhook(),
        deadlines=Deadlines.for_worker(settings.silence_seconds()),
        archive=settings.archive(),
    )


def _begin() -> None:
    settings.check_all()
    settings.forget_celery_variables()
    logs.configure()


def migrate_when_up(database_url: str) -> None:
    pause = 0.2
    while True:
        try:
            return migrate(database_url, Deadlines.for_command(settings.silence_seconds()))
        except Unavailable as error:
            log.warning("waiting for the database: %s", error)
            time.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE)


def _install_first_key(database_url: str, folder: DataFolder) -> None:
    from service.access import first_key

    if not settings.admin_key():
        folder.create()
    with closing(Database(database_url, size=1)) as database:
        first_key.install(database, folder.path)


def _database_url(role: str) -> str:
    url = settings.outside_database_url()
    if url is None:
        raise Invalid(f"paipu {role} needs PAIPU_DATABASE_URL. On one machine, paipu serve runs everything.")
    return url
