"""The whole service on one machine: PostgreSQL, the broker, the API and the workers."""

import http.client
import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from events.model.malformed import printable
from events.refusals import Unavailable
from events.seal.check_tree import check_kept
from events.seal.sealer import open_seal
from events.store.database import Database
from events.store.migrations import migrate
from service.access import first_key
from service.runtime import logs, settings
from service.runtime.embedded import presence
from service.runtime.embedded.broker import Broker
from service.runtime.embedded.child import Child, clear_orphans
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.lease import leased
from service.runtime.embedded.postgres import Postgres
from service.runtime.listener import claim_port, local_url
from service.runtime.stopping import stop_on_signals
from service.runtime.supervisor import Supervisor
from workers.frozen import FrozenProcesses

log = logging.getLogger(__name__)

SECONDS_TO_START = 300


@dataclass(frozen=True)
class Running:
    url: str
    key: str
    data: Path
    database_url: str
    broker_url: str
    log: Path | None
    supervisor: Supervisor

    def greeting(self) -> str:
        key = settings.ADMIN_KEY if settings.admin_key() else self.data / first_key.KEY_FILE
        lines = [
            f"paipu is serving at {self.url}",
            f"  operator key  in {key}",
            f"  data          {self.data}",
            f"  log           {self.log or 'standard error'}",
            "Press Ctrl-C to stop.",
        ]
        return "\n".join(map(printable, lines))

    def wait(self) -> NoReturn:
        """Serve until a signal comes. A part that keeps failing is the one thing that breaks the silence."""
        while not (failure := self.supervisor.failure()):
            time.sleep(1)
        if self.log:
            print(*map(printable, failure.split("\n")), sep="\n", file=sys.stderr)
        while True:
            time.sleep(3600)


@contextmanager
def serving(
    data: Path | None,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    workers: int | None = None,
    api_workers: int | None = None,
    log_to_stderr: bool = False,
    prepare: Callable[[str], None] | None = None,
) -> Iterator[Running]:
    """Entered once the service is healthy. Inside, SIGINT or SIGTERM stops everything and exits with 0.

    `prepare` is given the migrated database's URL before the API and the workers start.
    """
    folder = DataFolder(settings.data_folder(data))
    outside_database, outside_broker = settings.outside_database_url(), settings.outside_broker_url()
    settings.check_all()
    folder.create()
    log_file = None if log_to_stderr else folder.log("paipu")
    logs.configure(log_file)
    with stop_on_signals(), presence.claimed(folder), ExitStack() as stack:
        for role in ("api", "worker"):
            clear_orphans(folder, role)
        listener = stack.enter_context(claim_port(host, port))
        url = local_url(listener)

        postgres, broker = Postgres(folder), Broker(folder)
        database_url, broker_url = outside_database or postgres.url, outside_broker or broker.url
        presence.announce(folder, presence.Presence(url, database_url, broker_url, not outside_database))

        needed = [
            server
            for server, outside in [(postgres, outside_database), (broker, outside_broker)]
            if not outside
        ]
        leases = [stack.enter_context(leased(server)) for server in needed]
        for lease in leases:
            lease.wait_until_ready()
        migrate(database_url)
        if prepare:
            prepare(database_url)
        with closing(Database(database_url, size=1)) as database:
            key = first_key.install(database, folder.path)
            open_seal(database, folder.seal)
            _warn_if_unable_to_seal(database, folder)

        env = settings.for_roles(database_url, broker_url)

        def child(name: str, *flags: str, fds: tuple[int, ...] = ()) -> Child:
            command = [sys.executable, "-P", "-m", "service", name, f"--data={folder.path}", *flags]
            watch = FrozenProcesses(settings.silence_seconds()).kill_overdue
            return Child(name, folder, command, log_file, options={"env": env}, fds=fds, watch=watch)

        fd, default = listener.fileno(), settings.default_processes()
        api = child("api", f"--workers={api_workers or default}", f"--inherited-fd={fd}", fds=(fd,))
        worker = child("worker", f"--concurrency={workers or default}", "--seal")
        supervisor = stack.enter_context(Supervisor([api, worker], leases, listener))
        _wait_until_healthy(url, supervisor)
        log.info("serving", extra={"url": url})
        stack.callback(log.info, "stopping")
        yield Running(url, key, folder.path, database_url, broker_url, log_file, supervisor)


def _warn_if_unable_to_seal(database: Database, folder: DataFolder) -> None:
    """All else would work, so nobody might notice until they need evidence."""
    faults = check_kept(database, folder.seal)
    if faults == []:
        return
    cause = faults[0].message if faults else f"{folder.seal} doesn't have the key that seals this store"
    warning = (
        f"Warning: this service can't seal, and new evidence and the feed wait for that: {cause}. "
        "Give each store its own --data, or see `paipu checkpoint restart --help`."
    )
    print(printable(warning), file=sys.stderr)


def _wait_until_healthy(url: str, supervisor: Supervisor) -> None:
    deadline = time.monotonic() + SECONDS_TO_START
    while not _is_healthy(url):
        if failure := supervisor.failure():
            raise Unavailable(failure)
        if time.monotonic() > deadline:
            raise Unavailable(
                f"{url}/healthz didn't answer 200 within {SECONDS_TO_START} seconds. See the log."
            )
        time.sleep(0.05)


def _is_healthy(url: str) -> bool:
    try:
        with closing(http.client.HTTPConnection(url.removeprefix("http://"), timeout=2)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
