"""A `paipu serve` that reaches its PostgreSQL and its broker through relays, so that each can fail."""

import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

from events.refusals import Refusal
from service.runtime.embedded.broker import Broker
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.lease import leased
from service.runtime.embedded.postgres import Postgres
from tests.faults.parts import PGBOUNCER, Disk, pgbouncer
from tests.faults.relay import Relay, socket_of
from tests.running import Service


@dataclass
class Stage:
    service: Service
    silence: int
    disk: Disk
    servers: DataFolder
    # These go past the relays.
    database_url: str
    broker_url: str
    # None without PgBouncer.
    pooled_url: str | None
    to_database: Relay
    to_broker: Relay

    def pid(self, part):
        if part not in ("postgres", "broker"):
            return self.service.pid(part)
        with suppress(FileNotFoundError, ValueError):
            return int((self.servers.run / f"{part}.pid").read_text())
        return None


@contextmanager
def staged(folder, silence, processes=2):
    with ExitStack() as stack:
        folder.mkdir()
        disk = stack.enter_context(closing(Disk(folder / "disk")))
        servers = DataFolder(disk.path / "servers")
        servers.create()
        leases = [stack.enter_context(leased(kind(servers))) for kind in (Postgres, Broker)]
        database_url, broker_url = (lease.wait_until_ready() for lease in leases)
        stack.enter_context(_kept_running(leases))
        pooled_url = stack.enter_context(pgbouncer(database_url)) if PGBOUNCER else None
        to_database = stack.enter_context(closing(Relay(socket_of(database_url))))
        to_broker = stack.enter_context(closing(Relay(str(leases[1].server.socket_path))))
        env = {
            "PAIPU_DATABASE_URL": to_database.database_url(database_url),
            "PAIPU_BROKER_URL": f"redis://127.0.0.1:{to_broker.port}/0",
            "PAIPU_SILENCE_SECONDS": silence,
        }
        service = Service(folder / "data", f"--workers={processes}", f"--api-workers={processes}", env=env)
        stack.callback(lambda: service.process and service.stop())
        service.start()
        yield Stage(
            service, silence, disk, servers, database_url, broker_url, pooled_url, to_database, to_broker
        )


@contextmanager
def _kept_running(leases):
    """As `serve` does for its own servers: a keeper gives up on a full disk."""
    stopping = threading.Event()

    def keep():
        while not stopping.wait(0.5):
            for lease in leases:
                with suppress(Refusal, OSError):
                    lease.keep_running()

    (thread := threading.Thread(target=keep)).start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
